//go:build !linux

package web

import "net/http"

// accountOf is empty, as for a visitor from another machine: only Linux is asked whose a socket is.
func accountOf(*http.Request) string { return "" }
