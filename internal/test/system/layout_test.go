package system

import (
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

const module = "github.com/mazeq/mazeq"

// layers has every package, or a folder that it is in. A package imports only
// from the lines below its own, and from its own folder.
var layers = []string{
	"cmd/mazeq internal/test/system internal/test/testkit",
	"internal/view/web",
	"internal/view/report internal/view/picture",
	"client",
	"worker",
	"internal/control",
	"internal/job/runner store",
	"internal/db",
	"internal/db/column internal/db/postgres",
	"internal/queue",
	"internal/input",
	"internal/job/group",
	"internal/job",
	"internal/local",
	"internal/local/pgserver internal/retry internal/version migrations",
	"internal/gen internal/test/oracle",
	"solver",
	"solver/internal/diagnosis solver/internal/grade solver/internal/repair",
	"solver/internal/search solver/internal/draft",
	"solver/internal/kept solver/internal/general solver/internal/plain solver/internal/layers solver/internal/corners solver/internal/push",
	"solver/internal/board solver/internal/reach",
	"solver/internal/wave",
	"solver/internal/budget solver/internal/buckets solver/internal/lanes internal/maze/answer",
	"internal/maze/play",
	"internal/maze/rays",
	"internal/maze/grid",
}

// clients says which packages may talk to each server.
var clients = map[string]string{
	"github.com/jackc/pgx/v5":              "internal/db internal/db/postgres internal/local internal/test/testkit",
	"github.com/jackc/pgx/v5/pgconn":       "internal/db internal/db/postgres internal/local/pgserver",
	"github.com/jackc/pgx/v5/pgxpool":      "internal/db internal/db/postgres",
	"database/sql":                         "internal/db",
	"github.com/nats-io/nats.go/jetstream": "internal/queue internal/test/testkit",
}

// place returns the line of layers that a package is on, and its entry there.
func place(path string) (line int, entry string) {
	for i, layer := range layers {
		for name := range strings.FieldsSeq(layer) {
			if strings.HasPrefix(path+"/", name+"/") && len(name) > len(entry) {
				line, entry = i, name
			}
		}
	}
	return line, entry
}

func TestImportsPointDown(t *testing.T) {
	t.Parallel()
	listing := testkit.Shell(t, testkit.Root(), nil, `go list -f '{{.ImportPath}} {{join .Imports " "}}' ./...`)
	for row := range strings.Lines(listing) {
		paths := strings.Fields(row)
		importer := strings.TrimPrefix(paths[0], module+"/")
		line, entry := place(importer)
		if entry == "" || entry == "solver" && importer != entry {
			t.Errorf("%s has no place in layers", importer)
			continue
		}
		for _, path := range paths[1:] {
			if allowed, limited := clients[path]; limited && !slices.Contains(strings.Fields(allowed), entry) {
				t.Errorf("%s imports %s, which is for: %s", importer, path, allowed)
			}
			imported, isOurs := strings.CutPrefix(path, module+"/")
			if otherLine, other := place(imported); isOurs && other != "" && other != entry && otherLine <= line {
				t.Errorf("%s imports %s, which is not below it", importer, imported)
			}
		}
	}
}
