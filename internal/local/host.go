package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/local/pgserver"
)

// Host runs the servers of a data folder until no command uses them, or ctx
// ends. It writes its reports for [Attach] to out, with an error as describe tells it.
func Host(ctx context.Context, dir string, out io.Writer, describe func(error) string) error {
	// The command that reads the reports may be gone by the time they come.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	report := func(kind, text string) { fmt.Fprintf(out, "%s %q\n", kind, text) }

	err := folder(dir).host(ctx, report)
	if err != nil {
		report(errorReport, describe(err))
	}
	return err
}

func (f folder) host(ctx context.Context, report func(kind, text string)) error {
	if err := f.checkClaim(); err != nil { // it may have changed since the command looked
		return err
	}
	report(waitReport, "another command's local servers to start or stop")
	only := f.lock("host")
	for {
		if got, err := only.TryLock(); err != nil {
			return err
		} else if got {
			break
		}
		if f.held("ready") { // another host won
			report(readyReport, "")
			return nil
		}
		time.Sleep(pollEvery)
	}
	defer only.Close()

	// Holding users.lock until the process exits makes a newcomer wait for the
	// servers to stop, and then start its own.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	users := f.lock("users")
	defer runtime.KeepAlive(users)
	go func() {
		_ = users.Lock() // if it fails, stopping is right too
		stop()
	}()

	notice := func(text string) { report(noticeReport, text) }
	postgres := &pgserver.Server{
		Dir: f.path(postgresDir), Downloads: f.path(downloadsDir), Notice: notice,
		Bin: os.Getenv("MAZEQ_POSTGRES_BIN"), Mirror: os.Getenv("MAZEQ_POSTGRES_MIRROR"),
		Settings: postgresSettings,
	}
	report(waitReport, "a local Postgres that was left running to stop")
	if err := postgres.StopOrphan(ctx); err != nil { // before its port is judged taken
		return err
	}
	s, err := f.ensureSettings(notice)
	if err != nil {
		return err
	}
	postgres.Port, postgres.Password = s.PostgresPort, s.AdminPassword
	report(waitReport, "the local Postgres to start; its log is "+postgres.Dir+".log")
	if err := postgres.Start(ctx); err != nil {
		return err
	}
	defer postgres.Stop()
	if err := createDatabase(ctx, postgres, s.PostgresPassword); err != nil {
		return fmt.Errorf("create the local database: %w", err)
	}
	nats := &natsServer{folder: f, settings: s}
	report(waitReport, "the local NATS to start; its log is "+f.path(natsLog))
	if err := nats.start(); err != nil {
		return err
	}
	defer nats.stop()

	ready := f.lock("ready")
	if err := ready.Lock(); err != nil {
		return err
	}
	defer ready.Close()
	report(readyReport, "")
	for tick := time.Tick(checkEvery); ; { // after an error, a command that still needs the servers starts a new host
		select {
		case <-ctx.Done():
			return nil
		case <-postgres.Exited():
			return errors.New("the local Postgres ended")
		case <-tick:
			if err := nats.recoverFromFullDisk(); err != nil {
				return err
			}
		}
	}
}

// postgresSettings suit bulk writes, and keep the errors that repeated jobs
// cause out of the log. Every commit still reaches the disk.
var postgresSettings = []string{"shared_buffers=256MB", "max_wal_size=4GB", "log_min_messages=log"}

// createDatabase makes an ordinary role that owns the database.
func createDatabase(ctx context.Context, postgres *pgserver.Server, password string) error {
	conn, err := pgx.Connect(ctx, postgres.URL("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	literal, err := conn.PgConn().EscapeString(password)
	if err != nil {
		return err
	}
	for _, step := range [][2]string{
		{"SELECT to_regrole('mazeq') IS NULL", "CREATE ROLE mazeq LOGIN PASSWORD '" + literal + "'"},
		{"SELECT to_regrole('mazeq_reader') IS NULL", "CREATE ROLE mazeq_reader NOLOGIN"},
		{"SELECT count(*) = 0 FROM pg_database WHERE datname = 'mazeq'", "CREATE DATABASE mazeq OWNER mazeq"},
	} {
		var missing bool
		if err := conn.QueryRow(ctx, step[0]).Scan(&missing); err != nil {
			return err
		}
		if missing {
			if _, err := conn.Exec(ctx, step[1]); err != nil {
				return err
			}
		}
	}
	return nil
}
