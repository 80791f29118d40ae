//go:build ci

package pgserver

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A bundle stands in for one of the publisher's. Each of its programs is the same script.
type bundle struct {
	path    string // on a mirror
	archive []byte
}

func newBundle(t *testing.T, major int, script string) bundle {
	t.Helper()
	cpu := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]
	name := fmt.Sprintf("postgresql-%s-%s-unknown-linux-gnu", downloads[major], cpu)
	files := fstest.MapFS{}
	for _, program := range []string{"postgres", "initdb", "pg_ctl", "psql", "createdb"} {
		files[name+"/bin/"+program] = &fstest.MapFile{Data: []byte("#!/bin/sh\n" + script), Mode: 0o755}
	}
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	tarred := tar.NewWriter(zipped)
	check(t, errors.Join(tarred.AddFS(files), tarred.Close(), zipped.Close()))
	return bundle{fmt.Sprintf("/%s/%s.tar.gz", downloads[major], name), archive.Bytes()}
}

const pinnedVariable = "BUNDLES_ARE_PINNED"

// rerunPinned runs the test again, in a copy of this program that has the
// bundles' checksums in place of the publisher's. Nothing else can change them.
func rerunPinned(t *testing.T, bundles ...bundle) {
	t.Helper()
	program, err := os.ReadFile(os.Args[0])
	check(t, err)
	for _, b := range bundles {
		pin := regexp.MustCompile(regexp.QuoteMeta(filepath.Base(b.path)) + `": {\s+"sha256": "`).FindIndex(program)
		copy(program[pin[1]:], fmt.Sprintf("%x", sha256.Sum256(b.archive)))
	}
	path := filepath.Join(t.TempDir(), "pinned")
	check(t, os.WriteFile(path, program, 0o755))
	t.Setenv(pinnedVariable, "1")
	out, err := exec.CommandContext(t.Context(), path, "-test.v", "-test.run", t.Name()).CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("--- PASS")) {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestDownloadFromAMirror(t *testing.T) {
	bin, err := new(Server).programs(t.Context(), 0, account{})
	check(t, err)
	sound := newBundle(t, 18, `exec `+bin+`/${0##*/} "$@"`)
	unfit := newBundle(t, 17, "echo 'version GLIBC_2.36 not found' >&2; exit 1")
	if os.Getenv(pinnedVariable) == "" {
		rerunPinned(t, sound, unfit)
		return
	}

	var requests atomic.Int32
	routes := http.NewServeMux()
	for _, b := range []bundle{sound, unfit} {
		routes.HandleFunc(b.path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(len(b.archive)))
			sent := b.archive
			if requests.Add(1) == 1 {
				sent = sent[:100]
			}
			_, _ = w.Write(sent) // the client reports what is missing
		})
	}
	mirror := httptest.NewServer(routes)
	defer mirror.Close()
	dir, err := os.MkdirTemp("", "mazeq-test-")
	check(t, errors.Join(err, os.Chmod(dir, 0o755)))
	defer os.RemoveAll(dir)
	port := httptest.NewUnstartedServer(nil).Listener
	check(t, port.Close())

	hideInstalled(t)
	var notices string
	s := Server{
		Dir: dir + "/data", Port: port.Addr().(*net.TCPAddr).Port, Password: "secret",
		Downloads: dir + "/downloads", Mirror: mirror.URL, Notice: func(text string) { notices += text },
	}
	check(t, s.Start(t.Context()))
	s.Stop()
	if !strings.HasPrefix(s.Bin, s.Downloads) || !strings.Contains(notices, "trying the download again, since it broke off after 100 B") {
		t.Errorf("it ran %s, and said %q", s.Bin, notices)
	}

	s.Bin = ""
	if _, err := s.programs(t.Context(), 0, account{}); err != nil || requests.Load() != 2 {
		t.Errorf("a second use gave %v, after %d requests in all", err, requests.Load())
	}
	if _, err := s.programs(t.Context(), 17, account{}); err == nil || !strings.Contains(err.Error(), "GLIBC_2.36 not found") {
		t.Errorf("a build that cannot run gave %v", err)
	}
}
