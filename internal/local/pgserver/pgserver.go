// Package pgserver finds, sets up and runs a private Postgres server.
package pgserver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// A Server is a Postgres that listens on loopback and asks for a password.
type Server struct {
	Dir      string // its data, as an absolute path; the log is beside it
	Port     int
	Password string   // of the superuser postgres
	Settings []string // each as name=value

	Bin       string // the folder of its programs; if empty, Start looks for one
	Downloads string // where a downloaded Postgres is kept
	Mirror    string // where it comes from, if not the publisher
	Notice    func(string)

	process *os.Process
	exited  chan struct{}
}

// URL returns the superuser's URL for a database.
func (s *Server) URL(database string) string {
	return fmt.Sprintf("postgres://postgres:%s@127.0.0.1:%d/%s?sslmode=disable", s.Password, s.Port, database)
}

// Start creates the data if there is none, and returns once the server takes
// connections. It never deletes data to get there.
func (s *Server) Start(ctx context.Context) error {
	as, err := accountFor(s.Dir)
	if err != nil {
		return err
	}
	if err := as.checkReach(ctx, filepath.Dir(s.Dir)); err != nil {
		return err
	}
	text, err := os.ReadFile(filepath.Join(s.Dir, "PG_VERSION"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	isNew := err != nil
	major, _ := strconv.Atoi(strings.TrimSpace(string(text))) // 0, for any, if there is no data
	if s.Bin, err = s.programs(ctx, major, as); err != nil {
		return err
	}
	if isNew {
		if err := s.create(ctx, as); err != nil {
			return err
		}
	}
	if err := s.StopOrphan(ctx); err != nil {
		return err
	}

	// The backends of a killed server take a moment to notice and let go.
	for patience := time.Now().Add(15 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		err := s.launch(ctx, as)
		if err == nil || time.Now().After(patience) || !strings.Contains(err.Error(), "pre-existing shared memory") {
			return err
		}
	}
}

// StopOrphan stops a server that outlived whoever started it, and clears a
// lock file whose process is gone.
func (s *Server) StopOrphan(ctx context.Context) error {
	lockFile := filepath.Join(s.Dir, "postmaster.pid")
	text, err := os.ReadFile(lockFile)
	if err != nil {
		return nil //nolint:nilerr // no lock, or one that Postgres will complain of itself
	}
	firstLine, _, _ := strings.Cut(string(text), "\n")
	pid, _ := strconv.Atoi(firstLine) // 0 in a file cut short, which no process has
	for strings.Contains(commandLine(pid), "postgres") {
		if !strings.Contains(commandLine(pid), s.Dir) {
			return nil
		}
		_ = syscall.Kill(pid, syscall.SIGINT) // it may have just ended
		select {
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if err := os.Remove(lockFile); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (s *Server) launch(ctx context.Context, as account) error {
	log, err := os.OpenFile(s.Dir+".log", os.O_CREATE|os.O_WRONLY|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	args := []string{"-D", s.Dir, "-p", strconv.Itoa(s.Port), "-h", "127.0.0.1", "-k", ""}
	for _, setting := range s.Settings {
		args = append(args, "-c", setting)
	}
	cmd := as.command(context.WithoutCancel(ctx), filepath.Join(s.Bin, "postgres"), args...)
	cmd.Stdout, cmd.Stderr = log, log
	dieWithParent(cmd.SysProcAttr)

	started, exited := make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread() // the parent that dieWithParent watches is this thread
		defer close(exited)
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait() // the log says why
		}
	}()
	if err := <-started; err != nil {
		return fmt.Errorf("start Postgres: %w", err)
	}
	s.process, s.exited = cmd.Process, exited
	return s.awaitConnection(ctx)
}

// notAuthorized is the class of Postgres's errors for a login that waiting will not mend.
const notAuthorized = "28"

func (s *Server) awaitConnection(ctx context.Context) error {
	for {
		conn, err := pgconn.Connect(ctx, s.URL("postgres")+"&connect_timeout=2")
		if err == nil {
			return conn.Close(ctx)
		}
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && strings.HasPrefix(refusal.Code, notAuthorized) {
			s.Stop()
			return fmt.Errorf("the data in %s does not take the password that was made for it: %w", s.Dir, refusal)
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-s.exited:
			text, _ := os.ReadFile(s.Dir + ".log") // just written
			return errors.Join(fmt.Errorf("the local Postgres did not start; this is the end of %s.log", s.Dir), lastLines(text))
		case <-ctx.Done():
			s.Stop()
			return context.Cause(ctx)
		}
	}
}

// lastLines returns the end of a program's output, as an error for each line.
func lastLines(text []byte) error {
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	var last []error
	for _, line := range lines[max(0, len(lines)-5):] {
		last = append(last, errors.New(line))
	}
	return errors.Join(last...)
}

// Exited is closed once the started server has ended.
func (s *Server) Exited() <-chan struct{} { return s.exited }

// Stop shuts the started server down cleanly, and waits for it.
func (s *Server) Stop() { s.Signal(syscall.SIGINT) }

// Signal sends the started server a signal that ends it, and waits for that.
func (s *Server) Signal(signal os.Signal) {
	_ = s.process.Signal(signal) // it may have ended already
	<-s.exited
}
