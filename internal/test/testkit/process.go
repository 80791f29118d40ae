package testkit

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// An Env is the variables, as NAME=value, with which to run mazeq.
type Env []string

// Servers returns the Env for two servers.
func Servers(natsURL, databaseURL string) Env {
	return Env{"NATS_URL=" + natsURL, "DATABASE_URL=" + databaseURL}
}

// Command returns mazeq, not yet started.
func (e Env) Command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.CommandContext(context.Background(), e.binary(tb), args...)
	cmd.Env = append(os.Environ(), e...)
	return cmd
}

func (e Env) binary(tb testing.TB) string {
	for _, variable := range e {
		if path, found := strings.CutPrefix(variable, binaryVariable); found {
			return path
		}
	}
	return Binary(tb)
}

// Start starts mazeq.
func (e Env) Start(tb testing.TB, args ...string) *Process {
	tb.Helper()
	return Start(tb, e.Command(tb, args...))
}

// Run runs mazeq, wants it to succeed, and returns its standard output.
func (e Env) Run(tb testing.TB, args ...string) string {
	tb.Helper()
	p := e.Start(tb, args...)
	p.Want(tb, 0, "")
	return p.Stdout.String()
}

// A Process is a running program. It is killed when its test ends.
type Process struct {
	Cmd            *exec.Cmd
	Stdout, Stderr *Log
	done           chan struct{}
}

// Start starts a command.
func Start(tb testing.TB, cmd *exec.Cmd) *Process {
	tb.Helper()
	p := &Process{Cmd: cmd, Stdout: new(Log), Stderr: new(Log), done: make(chan struct{})}
	if cmd.Stderr = p.Stderr; cmd.Stdout == nil {
		cmd.Stdout = p.Stdout
	}
	Check(tb, cmd.Start())
	go func() { defer close(p.done); _ = cmd.Wait() }() // ProcessState has the outcome
	tb.Cleanup(p.Kill)
	return p
}

func (p *Process) awaitPort(tb testing.TB, port int) {
	tb.Helper()
	Eventually(tb, p.Cmd.Path+" listens", func() bool {
		select {
		case <-p.done:
			tb.Fatalf("%v ended:\n%s", p.Cmd.Args, p.Stderr)
		default:
		}
		conn, err := new(net.Dialer).DialContext(tb.Context(), "tcp", fmt.Sprint("127.0.0.1:", port))
		return err == nil && conn.Close() == nil
	})
}

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(signal syscall.Signal) { _ = p.Cmd.Process.Signal(signal) }

// Kill is kill -9, and waits for the end.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.done
}

// Done is closed once the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Want waits for the process to end with a status, having written some text to standard error.
func (p *Process) Want(tb testing.TB, status int, text string) {
	tb.Helper()
	select {
	case <-p.done:
	case <-time.After(5 * Patience):
		tb.Fatalf("%v did not end:\n%s", p.Cmd.Args, p.Stderr)
	}
	if got := p.Cmd.ProcessState.ExitCode(); got != status || !strings.Contains(p.Stderr.String(), text) {
		tb.Fatalf("%v ended with %d, want %d and %q:\n%s%s", p.Cmd.Args, got, status, text, p.Stdout, p.Stderr)
	}
}

// Get asks a loopback server for a path. The status is 0 if nothing answers.
func Get(tb testing.TB, address, path string) (status int, body string) {
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, "http://"+address+path, nil)
	Check(tb, err)
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, ""
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body) // a short one fails the test's own check
	return reply.StatusCode, string(text)
}

// Shell runs a script in dir, wants it to succeed, and returns its standard output.
func Shell(tb testing.TB, dir string, env Env, script string) string {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	p := Start(tb, cmd)
	p.Want(tb, 0, "")
	return p.Stdout.String()
}
