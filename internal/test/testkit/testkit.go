// Package testkit starts real servers and processes for tests. Nothing in it
// skips: a test that cannot have its server fails.
package testkit

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var atExit struct {
	sync.Mutex
	cleanups []func()
}

func onExit(cleanup func()) {
	atExit.Lock()
	defer atExit.Unlock()
	atExit.cleanups = append(atExit.cleanups, cleanup)
}

// Main wraps a package's tests, so that what they share is stopped afterwards.
type Main struct {
	M interface{ Run() int }
}

// Run runs the tests, or a NATS server if [StartNATSProcess] started this process.
func (m Main) Run() int {
	if os.Getenv(natsVariable) != "" {
		serveNATS()
	}
	ClearEnvironment()
	// These tests mostly wait for servers, so more of them than there are cores can run at once.
	_ = flag.Set("test.parallel", strconv.Itoa(max(8, runtime.GOMAXPROCS(0)))) // the command line is read later, and wins
	defer func() {
		for _, cleanup := range slices.Backward(atExit.cleanups) {
			cleanup()
		}
	}()
	return m.M.Run()
}

// ClearEnvironment keeps the tests away from the servers that a shell names.
func ClearEnvironment() {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		for _, prefix := range []string{"NATS_", "DATABASE_URL", "PG", "MAZEQ_"} {
			if strings.HasPrefix(name, prefix) && !strings.HasPrefix(name, "MAZEQ_POSTGRES_") {
				_ = os.Unsetenv(name) // the name is valid
			}
		}
	}
}

// Check ends the test if err is not nil.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Dir is TempDir for a folder that Postgres can enter when the tests run as root.
func Dir(tb testing.TB) string {
	tb.Helper()
	dir, err := newDir()
	Check(tb, err)
	tb.Cleanup(func() { Check(tb, os.RemoveAll(dir)) })
	return dir
}

func newDir() (string, error) {
	dir, err := os.MkdirTemp("", "mazeq-test-")
	if err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o755)
}

// Root returns the folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "../../../..")
}

// WriteFile writes a file in dir and returns its path.
func WriteFile(tb testing.TB, dir, name, content string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	Check(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	Check(tb, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// Patience is how long a test waits for anything. It is no measure of speed.
const Patience = 2 * time.Minute

// Eventually polls until a condition holds.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting until %s", what)
		}
	}
}

// A Log is a buffer that is safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Await waits until the log holds some text.
func (l *Log) Await(tb testing.TB, text string) {
	tb.Helper()
	Eventually(tb, fmt.Sprintf("the output says %q", text), func() bool { return strings.Contains(l.String(), text) })
}
