// Package local runs NATS and Postgres for users who have set up neither.
//
// The servers live in a host process that belongs to no command, so a command
// can end, or be killed, without taking them from the others. Three file locks
// say who is there, and the kernel lets go of them however a process ends:
//
//	users.lock  each command holds it shared; the host stops on getting it alone
//	host.lock   the host holds it, so that there is one
//	ready.lock  the host holds it while the servers take connections
package local

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// HostCommand is the hidden command of this program that calls [Host].
const HostCommand = "local-host"

const pollEvery = 10 * time.Millisecond

// Servers are the local servers, kept running until Close.
type Servers struct {
	NATSURL, DatabaseURL string

	folder folder
	users  *flock.Flock
	stop   context.CancelFunc
	keeper sync.WaitGroup
}

// Attach joins the servers of a data folder, and starts them if need be.
func Attach(ctx context.Context, dir string, notice func(string)) (*Servers, error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	s := &Servers{folder: f, users: f.lock("users")}
	if _, err := s.users.TryRLockContext(ctx, pollEvery); err != nil { // waits out a host that is stopping
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	}
	var secrets settings
	if err = f.ensureHost(ctx, notice); err == nil {
		secrets, err = f.readSettings()
	}
	if err != nil {
		return nil, errors.Join(err, s.users.Unlock())
	}
	s.NATSURL, s.DatabaseURL = secrets.natsURL(), secrets.databaseURL()

	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.keeper.Go(func() { s.keep(ctx, notice) })
	return s, nil
}

// keep starts the host again if it dies.
func (s *Servers) keep(ctx context.Context, notice func(string)) {
	for pause := time.Second; ; {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		pause = time.Second
		if err := s.folder.ensureHost(ctx, notice); err != nil && ctx.Err() == nil {
			notice("the local servers stopped, and did not start again: " + err.Error())
			pause = 10 * time.Second
		}
	}
}

// Close leaves the servers. The last to leave waits for them to stop.
func (s *Servers) Close() {
	s.stop()
	s.keeper.Wait()
	_ = s.users.Unlock() // exiting would do as well
	for patience := time.Now().Add(time.Minute); time.Now().Before(patience); time.Sleep(pollEvery) {
		if !s.folder.held("host") || s.folder.shared("users") {
			return
		}
	}
}

// ensureHost returns once some host is ready.
func (f folder) ensureHost(ctx context.Context, notice func(string)) error {
	for !f.held("ready") {
		if err := f.spawnHost(ctx, notice); err != nil {
			return err
		}
	}
	return nil
}

// The host reports on its standard output, a quoted line at a time.
const (
	noticeReport = "notice"
	errorReport  = "error"
	readyReport  = "ready"
)

func (f folder) spawnHost(ctx context.Context, notice func(string)) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := os.OpenFile(f.path("host.log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	reports, reportsEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer reports.Close()

	cmd := exec.Command(self, HostCommand, string(f)) //nolint:noctx // it outlives this command
	cmd.Dir, cmd.Stdout, cmd.Stderr = "/", reportsEnd, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of this terminal's Ctrl-C
	if err := errors.Join(cmd.Start(), reportsEnd.Close()); err != nil {
		return fmt.Errorf("start the local servers: %w", err)
	}
	go cmd.Wait() //nolint:errcheck // only reaps it

	defer context.AfterFunc(ctx, func() { _ = reports.Close() })()
	for lines := bufio.NewScanner(reports); lines.Scan(); {
		kind, quoted, _ := strings.Cut(lines.Text(), " ")
		switch text, _ := strconv.Unquote(quoted); kind {
		case noticeReport:
			notice(text)
		case errorReport:
			return errors.New(text)
		case readyReport:
			return nil
		}
	}
	return cmp.Or(context.Cause(ctx), fmt.Errorf("the local servers ended as they started; see %s", log.Name()))
}
