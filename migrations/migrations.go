// Package migrations holds mazeq's schema as plain SQL files in goose's format.
//
// Store.Migrate in package store applies them. To use your own tooling, create
// the schema mazeq first, and keep goose's table in mazeq.schema_version.
package migrations

import "embed"

// FS has the files at its root. A released file never changes.
//
//go:embed *.sql
var FS embed.FS
