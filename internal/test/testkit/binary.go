package testkit

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// Release is the commit that users have. Nothing that works with it may break.
const Release = "a905e49"

// Releases are all that there have been. What each stored must open whole.
var Releases = []string{"9bfe20f", Release}

// Build compiles the real mazeq with some build tags, and returns its path.
func Build(dir, tags string) (string, error) {
	return build(dir, Root(), "CGO_ENABLED=0 go build -tags '"+tags+"'")
}

// BuildRelease compiles the released mazeq from the checkout's history, and returns its path.
func BuildRelease(dir, tags string) (string, error) { return BuildCommit(dir, Release, tags) }

// BuildCommit is BuildRelease for any commit.
func BuildCommit(dir, commit, tags string) (string, error) {
	source := filepath.Join(dir, "source")
	if err := script(Root(), `mkdir "$0" && git archive `+commit+` | tar -x -C "$0"`, source); err != nil {
		return "", err
	}
	return build(dir, source, "CGO_ENABLED=0 go build -trimpath -buildvcs=false -tags '"+tags+"'") // the same in any folder, and so cached
}

func build(dir, source, goBuild string) (string, error) {
	path := filepath.Join(dir, "mazeq")
	return path, script(source, goBuild+` -o "$0" ./cmd/mazeq`, path)
}

func script(dir, text, argument string) error {
	cmd := exec.CommandContext(context.Background(), "sh", "-c", text, argument)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", text, err, out)
	}
	return nil
}

// dependOnSource lists the checkout's folders. go test notes that, and will not
// reuse a result once a file in them has changed. It cannot see what go build reads.
func dependOnSource() error {
	return filepath.WalkDir(Root(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
}

// builtOnce returns a function that gives the path of a binary which the package's tests share.
func builtOnce(build func(dir string) (string, error)) func(testing.TB) string {
	built := sync.OnceValues(func() (string, error) {
		dir, err := newDir()
		if err != nil {
			return "", err
		}
		onExit(func() { _ = os.RemoveAll(dir) })
		if err := dependOnSource(); err != nil {
			return "", err
		}
		return build(dir)
	})
	return func(tb testing.TB) string {
		tb.Helper()
		path, err := built()
		Check(tb, err)
		return path
	}
}

// The builds of mazeq. Each is made on first use, once for the package's tests.
var (
	// Binary is today's. It is built as the tests were, so that little must be compiled again.
	Binary = builtOnce(func(dir string) (string, error) { return build(dir, Root(), "go build") })
	// RaceDetecting needs a C compiler, so it is for tests with the tag release.
	RaceDetecting = builtOnce(func(dir string) (string, error) { return build(dir, Root(), "CGO_ENABLED=1 go build -race") })
)

const binaryVariable = "TESTKIT_BINARY="

// Using returns an Env that runs another build of mazeq than Binary.
func (e Env) Using(binary string) Env {
	return slices.Concat(Env{binaryVariable + binary}, e)
}
