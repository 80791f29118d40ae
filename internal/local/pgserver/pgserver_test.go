package pgserver

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// hideInstalled makes the machine one that has no Postgres.
func hideInstalled(t *testing.T) {
	t.Helper()
	places := installPlaces
	installPlaces = nil
	t.Cleanup(func() { installPlaces = places })
	t.Setenv("PATH", "")
}

func TestDownloadFailures(t *testing.T) {
	hideInstalled(t)
	for want, reply := range map[string]http.HandlerFunc{
		"HTTP 404":         http.NotFound,
		"SHA-256 mismatch": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "not Postgres") },
		"unexpected EOF":   func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "1000") },
	} {
		mirror := httptest.NewServer(reply)
		defer mirror.Close()
		var notices string
		s := Server{Downloads: t.TempDir(), Mirror: mirror.URL, Notice: func(text string) { notices += text }}
		_, err := s.programs(t.Context(), 0, account{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), installHint().Error()) {
			t.Errorf("got %v, want %q and how to install", err, want)
		}
		if kept, _ := filepath.Glob(filepath.Join(s.Downloads, "*", "*")); len(kept) > 0 || !strings.Contains(notices, "being downloaded") {
			t.Errorf("%s: kept %q, and said %q", want, kept, notices)
		}
	}
}

func TestADownloadSaysHowFarItIsAndEndsOnSilence(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "9000")
		fmt.Fprint(w, strings.Repeat("x", 5000))
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}))
	defer mirror.Close()
	var lastNotice string
	client := http.Client{Transport: watchedTransport{longestSilence: 2 * time.Second, notice: func(text string) { lastNotice = text }}}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, mirror.URL, nil)
	reply, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	_, err = io.ReadAll(reply.Body)
	if !errors.Is(err, errBrokeOff) || !strings.Contains(err.Error(), "nothing came for 2s") || lastNotice != "downloaded 5.0 kB of 9.0 kB" {
		t.Errorf("got %v, after %q", err, lastNotice)
	}
}

func TestAnOldPostgresIsRefused(t *testing.T) {
	s := Server{Bin: t.TempDir()}
	if err := os.WriteFile(s.Bin+"/postgres", []byte("#!/bin/sh\necho 'postgres (PostgreSQL) 14.9'"), 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := s.programs(t.Context(), 0, account{}); err == nil || !strings.Contains(err.Error(), "has version 14") {
		t.Errorf("got %v", err)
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
