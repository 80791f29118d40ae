package local

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// ensureHost returns once some host is ready.
func (f folder) ensureHost(ctx context.Context, notice func(string)) error {
	for !f.held("ready") {
		if err := f.spawnHost(ctx, notice); err != nil {
			return errors.Join(f.checkRoom(), err)
		}
	}
	return nil
}

// The host reports on its standard output, a quoted line at a time.
const (
	noticeReport = "notice"
	waitReport   = "wait"  // what it waits for from now on
	errorReport  = "error" // in which a line end is meant as one
	readyReport  = "ready"
)

func (f folder) spawnHost(ctx context.Context, notice func(string)) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := os.OpenFile(f.path(hostLog), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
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
	if ready, err := followReports(reports, notice); ready || err != nil {
		return err
	}
	return cmp.Or(context.Cause(ctx), fmt.Errorf("the local servers ended as they started; see %s", log.Name()))
}

// followReports reads until the host is ready, has failed, or is gone.
func followReports(reports io.Reader, notice func(string)) (ready bool, err error) {
	waiting := mentionIfLong(notice, "the local servers to start")
	defer func() { waiting.Stop() }()
	for lines := bufio.NewScanner(reports); lines.Scan(); {
		kind, quoted, _ := strings.Cut(lines.Text(), " ")
		switch text, _ := strconv.Unquote(quoted); kind {
		case noticeReport:
			notice(text)
		case waitReport:
			waiting.Stop()
			waiting = mentionIfLong(notice, text)
		case errorReport:
			var each []error
			for line := range strings.SplitSeq(text, "\n") {
				each = append(each, errors.New(line))
			}
			return false, errors.Join(each...)
		case readyReport:
			return true, nil
		}
	}
	return false, nil
}
