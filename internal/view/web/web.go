// Package web shows results in a browser: as pages that it serves, and as a
// report in one file. Both come from the same templates, which are embedded with
// all else that they need. It only reads, and only what the reader's role may.
//
// Each page has a Go file that gathers its data and a template that lays it out.
// Names of batches and ids may hold any text, so an address has them in its
// query and never in its path.
package web

import (
	"net/http"
	"runtime"

	"golang.org/x/sync/semaphore"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
)

// A Site is the pages over one database.
type Site struct {
	db    *db.DB
	queue *queue.Queue // or nil

	// drawing has a place for each CPU. A picture of the largest maze takes some
	// hundreds of megabytes, and a gallery asks for many at once.
	drawing *semaphore.Weighted

	quickRows int64
}

// New returns the site of a database. With a queue, which may be nil, it also
// shows the jobs that are waiting.
func New(database *db.DB, q *queue.Queue) *Site {
	return &Site{db: database, queue: q, drawing: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))), quickRows: quickRows}
}

// Handler serves the pages, to be wrapped in [RequireToken]. With localOnly, it
// refuses a request that is addressed to any host but this machine.
func (s *Site) Handler(localOnly bool) http.Handler {
	mux := http.NewServeMux()
	for path, page := range map[string]func(*visit) error{
		"/{$}":      s.overview,
		"/activity": live(s.activity),
		"/batch":    s.batch,
		"/results":  live(s.results),
		"/jobs":     s.jobs,
		"/maze":     s.maze,
		"/mended":   s.mended,
		"/thumb":    s.thumbnail,
		"/compare":  s.compare,
		"/change":   s.change,
		"/":         func(*visit) error { return errNoPage },
	} {
		mux.Handle("GET "+path, s.handle(page))
	}
	mux.Handle("GET /assets/{file}", http.FileServerFS(files))
	return guard(mux, localOnly)
}
