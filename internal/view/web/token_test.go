//go:build ci

package web

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

func TestBrowserKeepsTheTokenOutOfSight(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	var serving atomic.Value
	restart := func() { serving.Store(RequireToken("s3cret", f.site.Handler(true))) }
	restart()
	f.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serving.Load().(http.Handler).ServeHTTP(w, r) }))
	t.Cleanup(f.server.Close)

	b := f.browse()
	b.open("batch?name=audit&token=s3cret")
	b.awaitText("8 results")
	b.await(`location.search === "?name=audit" && !document.documentElement.outerHTML.includes("s3cret") && document.cookie === ""`)
	b.await(`navigation.entries().every((entry) => !entry.url.includes("s3cret"))`)
	b.open("")
	b.awaitText("later")
	b.wantNoComplaints()

	restart()
	b.awaitText("Open the address that mazeq serve printed")
}
