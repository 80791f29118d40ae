package web

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

// A visit is one request for a page. Its context ends when the user leaves,
// which cancels the query in hand.
type visit struct {
	ctx   context.Context
	query url.Values
	seen  string // the version of a part that the page has already
	w     http.ResponseWriter
	db    *db.DB
}

func (s *Site) handle(page func(*visit) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := &visit{r.Context(), r.URL.Query(), r.Header.Get("If-None-Match"), w, s.db}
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
	Cause  string
	Again  string // the address to try, if it may go away by itself
	status int
}

// A badAddress is an error in what a page was asked for.
type badAddress string

func (b badAddress) Error() string { return string(b) }

var errNoPage = errors.New("there is no such page")

func (v *visit) explain(err error) *problem {
	if typed := fmt.Sprint(v.query); db.RefusedData(err) && job.Storable(typed) != typed {
		err = badAddress("the address is at fault: " + errNoText.Error())
	}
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
	return &problem{page{Title: title}, v.db.Explain(ctx, err).Error(), v.again(), http.StatusServiceUnavailable}
}

// again is the address of this page. It has no fragment, with which a browser would only scroll.
func (v *visit) again() string { return address("", v.query) }

func (v *visit) refuse(p *problem) {
	if p.Again != "" {
		v.w.Header().Set("Refresh", "3; url="+p.Again)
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
