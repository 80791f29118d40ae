package pgserver

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDownloadFailures(t *testing.T) {
	for want, reply := range map[string]http.HandlerFunc{
		"HTTP 404":         http.NotFound,
		"SHA-256 mismatch": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "not Postgres") },
		"unexpected EOF":   func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "1000") },
	} {
		mirror := httptest.NewServer(reply)
		defer mirror.Close()
		var notices string
		s := Server{Downloads: t.TempDir(), Mirror: mirror.URL, Notice: func(text string) { notices += text }}
		_, err := s.download(t.Context(), 0)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "install it with: "+installCommand()) {
			t.Errorf("got %v, want %q and how to install", err, want)
		}
		if kept, _ := filepath.Glob(filepath.Join(s.Downloads, "*", "*")); len(kept) > 0 || !strings.Contains(notices, "being downloaded") {
			t.Errorf("%s: kept %q, and said %q", want, kept, notices)
		}
	}
}

func TestDownloadsAreShared(t *testing.T) {
	dir := t.TempDir()
	want := map[string]os.FileMode{"program": 0o755, "data": 0o644}
	for name, mode := range want {
		if err := os.WriteFile(filepath.Join(dir, name), nil, mode&0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := shareWithAll(dir); err != nil {
		t.Fatal(err)
	}
	for name, mode := range want {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode() != mode {
			t.Errorf("%s: %v, %v; want %v", name, info.Mode(), err, mode)
		}
	}
}
