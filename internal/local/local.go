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
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// HostCommand is the hidden command of this program that calls [Host].
const HostCommand = "local-host"

const (
	pollEvery  = 10 * time.Millisecond // for a lock
	checkEvery = time.Second           // the host and the disk
)

// Servers are the local servers, kept running until Close.
type Servers struct {
	NATSURL, DatabaseURL string

	folder folder
	notice func(string)
	users  *flock.Flock
	stop   context.CancelFunc
	keeper sync.WaitGroup
	full   bool // the user has been told that the disk is
}

// Attach joins the servers of a data folder, and starts them if need be. It
// removes the PG* variables from this process, since they describe some other
// server and pgx has no way to leave them unread.
func Attach(ctx context.Context, dir string, notice func(string)) (*Servers, error) {
	forgetPostgresVariables()
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	s := &Servers{folder: f, notice: notice, users: f.lock("users")}
	waiting := mentionIfLong(notice, "the local servers of an earlier command to stop")
	_, err = s.users.TryRLockContext(ctx, pollEvery)
	waiting.Stop()
	if err != nil {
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
	s.keeper.Go(func() { s.keep(ctx) })
	return s, nil
}

func forgetPostgresVariables() {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "PG") {
			_ = os.Unsetenv(name) // the name is valid
		}
	}
}

// mentionIfLong says what is being waited for, unless the timer is stopped soon.
func mentionIfLong(notice func(string), what string) *time.Timer {
	return time.AfterFunc(3*time.Second, func() { notice("waiting for " + what) })
}

// keep starts the host again if it dies, and says when the disk is full.
func (s *Servers) keep(ctx context.Context) {
	for ctx.Err() == nil {
		s.mentionFullDisk()
		pause := checkEvery
		if err := s.folder.ensureHost(ctx, s.notice); err != nil && ctx.Err() == nil {
			s.notice("the local servers stopped, and did not start again: " + err.Error())
			pause *= 10
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	s.mentionFullDisk() // it may be why the command is ending
}

func (s *Servers) mentionFullDisk() {
	err := s.folder.checkRoom()
	if err != nil && !s.full {
		s.notice(err.Error())
	}
	s.full = err != nil
}

// Close leaves the servers. The last to leave waits for them to stop.
func (s *Servers) Close() {
	s.stop()
	s.keeper.Wait()
	_ = s.users.Unlock() // exiting would do as well
	defer mentionIfLong(s.notice, "the local servers to write their data and stop").Stop()
	for patience := time.Now().Add(time.Minute); time.Now().Before(patience); time.Sleep(pollEvery) {
		if !s.folder.held("host") || s.folder.shared("users") {
			return
		}
	}
}
