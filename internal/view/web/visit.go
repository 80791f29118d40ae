package web

import (
	"context"
	"errors"
	"html/template"
	"net/http"
	"net/url"
	"time"

	"github.com/mazeq/mazeq/internal/db"
)

// A visit is one request for a page. Its context ends when the user leaves,
// which cancels the query in hand.
type visit struct {
	ctx   context.Context
	query url.Values
	w     http.ResponseWriter
	db    *db.DB
}

func (s *Site) handle(page func(*visit) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := &visit{r.Context(), r.URL.Query(), w, s.db}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if err := page(v); err != nil {
			v.refuse(v.explain(err))
		}
	}
}

// show writes a template. If that fails, the status has been sent, so the cause
// can only follow as text.
func (v *visit) show(name string, data any) {
	if err := templates().ExecuteTemplate(v.w, name, data); err != nil {
		template.HTMLEscape(v.w, []byte("The page could not be finished: "+err.Error()))
	}
}

// A slow part of a page is called for by its template, after the words that say
// that it is being worked on.
type slow[T any] func() outcome[T]

type outcome[T any] struct {
	Value   T
	Problem *problem
}

// later returns a slow part, which sends the page so far before it starts.
func later[T any](v *visit, work func() (T, error)) slow[T] {
	return func() outcome[T] {
		_ = http.NewResponseController(v.w).Flush() // if the user has left, work ends at once
		value, err := work()
		if err != nil {
			return outcome[T]{Problem: v.explain(err)}
		}
		return outcome[T]{Value: value}
	}
}

// A problem is an error as a page tells it.
type problem struct {
	page
	Cause   string
	Passing bool // it may go away by itself
	status  int
}

// A badAddress is an error in what a page was asked for.
type badAddress string

func (b badAddress) Error() string { return string(b) }

var errNoPage = errors.New("there is no such page")

func (v *visit) explain(err error) *problem {
	_, bad := errors.AsType[badAddress](err)
	_, noBatch := errors.AsType[db.NoSuchBatch](err)
	switch {
	case bad || db.RefusedData(err):
		return &problem{page: page{Title: "That cannot be shown"}, Cause: err.Error(), status: http.StatusBadRequest}
	case noBatch || errors.Is(err, db.ErrNoResult) || errors.Is(err, errNoPage):
		return &problem{page: page{Title: "Not found"}, Cause: err.Error(), status: http.StatusNotFound}
	}
	ctx, cancel := context.WithTimeout(v.ctx, 3*time.Second)
	defer cancel()
	title := "The results cannot be read"
	if down := v.db.Ping(ctx); down != nil {
		title, err = "Postgres is not answering", down
	}
	return &problem{page{Title: title}, v.db.Explain(ctx, err).Error(), true, http.StatusServiceUnavailable}
}

func (v *visit) showAgainSoon() { v.w.Header().Set("Refresh", "3") }

func (v *visit) refuse(p *problem) {
	if p.Passing {
		v.showAgainSoon()
	}
	v.w.WriteHeader(p.status)
	v.show("problem", p)
}

// live wraps a part that a page asks for again and again. A problem takes the
// part's place until it is over.
func live(part func(*visit) error) func(*visit) error {
	return func(v *visit) error {
		if err := part(v); err != nil {
			v.show("mishap", v.explain(err))
		}
		return nil
	}
}
