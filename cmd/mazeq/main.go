// Mazeq solves key-and-door mazes in bulk. Run "mazeq help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/mazeq/mazeq/internal/view/report"
)

// The exit statuses.
const (
	exitAnswered   = 0
	exitUnanswered = 1
	exitError      = 2
)

var (
	// errUnanswered ends a command that has already said which mazes are at fault.
	errUnanswered  = errors.New("some mazes got no answer")
	errInterrupted = errors.New("interrupted")
	errTerminated  = fmt.Errorf("%w by SIGTERM", errInterrupted)
)

func main() { os.Exit(run()) }

func run() int {
	cmd, err := newRootCommand().ExecuteContextC(untilSignal())
	switch {
	case err == nil:
		return exitAnswered
	case errors.Is(err, errUnanswered):
		return exitUnanswered
	}
	text := report.Error(err)
	if !cmd.HasParent() && strings.HasPrefix(text, "unknown command") { // cobra quotes the word, and suggests others on lines of their own
		text = report.Safe(err.Error())
	}
	fmt.Fprintln(os.Stderr, "mazeq:", strings.TrimSpace(text))
	return exitError
}

// untilSignal returns a context that the first signal ends. The second ends
// the process, which loses nothing: jobs are acked only once they are stored.
func untilSignal() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	watchLifeline(signals)
	go func() {
		if <-signals == syscall.SIGTERM {
			cancel(errTerminated)
		} else {
			cancel(errInterrupted)
		}
		<-signals
		os.Exit(exitError)
	}()
	return ctx
}

// watchLifeline counts it as SIGTERM when a pipe that the parent holds open is
// closed. Only that tells of a parent's kill -9 on every system.
func watchLifeline(signals chan<- os.Signal) {
	const variable = "MAZEQ_LIFELINE"
	descriptor, err := strconv.Atoi(os.Getenv(variable))
	if err != nil {
		return
	}
	_ = os.Unsetenv(variable) // the local servers may have other users
	syscall.CloseOnExec(descriptor)
	go func() {
		if _, err := io.Copy(io.Discard, os.NewFile(uintptr(descriptor), variable)); err == nil {
			signals <- syscall.SIGTERM
		}
	}()
}
