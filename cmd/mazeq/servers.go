package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/local"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/view/report"
)

// servers finds NATS and Postgres for a command, and closes what it opened.
type servers struct {
	queueConfig queue.Config
	databaseURL string
	dataDir     string

	hasDatabase bool
	isLocal     bool
	opened      *db.DB
	closers     []func()
}

func (s *servers) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.queueConfig.URL, "nats-url", "", "the NATS server's `URL` (default $NATS_URL)")
	flags.StringVar(&s.queueConfig.Domain, "js-domain", "", "the JetStream `domain` that has the streams, if not the NATS server's own")
	flags.StringVar(&s.databaseURL, "database-url", "", "the Postgres database's `URL` (default $DATABASE_URL)")
	flags.StringVar(&s.queueConfig.Name, "queue", queue.DefaultQueue, "the queue's `name`")
	flags.StringVar(&s.dataDir, "data-dir", "", "the `folder` of the local servers, used when no URL is set (default: your data folder)")
}

func (s *servers) addStreamFlags(flags *pflag.FlagSet) {
	flags.Var(positiveInt(&s.queueConfig.Replicas), "replicas", "how many NATS servers keep each job (default: what the streams have, or 1)")
}

// using wraps the body of a command that needs servers.
func (s *servers) using(body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		defer func() {
			for _, closer := range slices.Backward(s.closers) {
				closer()
			}
		}()
		s.queueConfig.URL = cmp.Or(s.queueConfig.URL, os.Getenv("NATS_URL"))
		s.databaseURL = cmp.Or(s.databaseURL, os.Getenv("DATABASE_URL"))
		// PG* may be set for some other program, so a data folder outranks it.
		named := cmp.Or(os.Getenv("PGHOST"), os.Getenv("PGHOSTADDR"), os.Getenv("PGDATABASE"), os.Getenv("PGSERVICE")) != ""
		s.hasDatabase = s.databaseURL != "" || named && (s.dataDir == "" || s.queueConfig.URL != "")

		err := cmp.Or(queue.CheckName(s.queueConfig.Name), context.Cause(cmd.Context()))
		if err == nil {
			err = body(cmd.Context(), args)
		}
		switch {
		case errors.Is(err, context.Canceled):
			return errInterrupted
		case err != nil && s.opened != nil:
			return s.opened.Explain(cmd.Context(), err)
		}
		return err
	}
}

// locate starts local mode if no server is named.
func (s *servers) locate(ctx context.Context) error {
	if s.queueConfig.URL != "" || s.hasDatabase {
		return nil
	}
	return s.attachLocal(ctx)
}

func (s *servers) attachLocal(ctx context.Context) (err error) {
	if s.dataDir == "" {
		if s.dataDir, err = local.DefaultDir(); err != nil {
			return err
		}
	}
	attached, err := local.Attach(ctx, s.dataDir, notice)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, attached.Close)
	s.queueConfig.URL, s.databaseURL, s.hasDatabase, s.isLocal = attached.NATSURL, attached.DatabaseURL, true, true
	s.queueConfig.Domain = "" // meant for other servers
	return s.migrate(ctx)
}

// locateNATS completes queueConfig.
func (s *servers) locateNATS(ctx context.Context) (err error) {
	if err := s.locate(ctx); err != nil || s.isLocal {
		return err
	}
	if s.queueConfig.URL == "" {
		return errors.New("this command needs NATS too: set NATS_URL, or unset DATABASE_URL, PGHOST, PGHOSTADDR, PGDATABASE and PGSERVICE to use local servers")
	}
	s.queueConfig.Options, err = natsOptions()
	return err
}

func (s *servers) locateDatabase(ctx context.Context) error {
	if err := s.locate(ctx); err != nil {
		return err
	}
	if !s.hasDatabase {
		return errors.New("this command needs Postgres too: set DATABASE_URL, or unset NATS_URL to use local servers")
	}
	return nil
}

// natsOptions reads the variables that the nats command does.
func natsOptions() ([]nats.Option, error) {
	var options []nats.Option
	add := func(name string, option func(value string) nats.Option) {
		if value := os.Getenv(name); value != "" {
			options = append(options, option(value))
		}
	}
	add("NATS_USER", func(user string) nats.Option {
		if password := os.Getenv("NATS_PASSWORD"); password != "" {
			return nats.UserInfo(user, password)
		}
		return nats.Token(user)
	})
	add("NATS_TOKEN", nats.Token)
	add("NATS_CREDS", func(file string) nats.Option { return nats.UserCredentials(file) })
	add("NATS_JWT", func(jwt string) nats.Option { return nats.UserJWTAndSeed(jwt, os.Getenv("NATS_SEED")) })
	add("NATS_CA", func(file string) nats.Option { return nats.RootCAs(file) })
	add("NATS_CERT", func(file string) nats.Option { return nats.ClientCert(file, os.Getenv("NATS_KEY")) })
	if file := os.Getenv("NATS_NKEY"); file != "" {
		option, err := nats.NkeyOptionFromSeed(file)
		if err != nil {
			return nil, fmt.Errorf("NATS_NKEY: %w", err)
		}
		options = append(options, option)
	}
	return options, nil
}

func (s *servers) queue(ctx context.Context) (*queue.Queue, error) {
	if err := s.locateNATS(ctx); err != nil {
		return nil, err
	}
	q, err := queue.Connect(s.queueConfig)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, q.Close)
	return q, nil
}

// database opens the command's one pool of connections, or returns it.
func (s *servers) database(ctx context.Context) (*db.DB, error) {
	err := s.locateDatabase(ctx)
	if err != nil || s.opened != nil {
		return s.opened, err
	}
	if s.opened, err = db.Open(s.databaseURL); err != nil {
		return nil, err
	}
	s.closers = append(s.closers, s.opened.Close)
	return s.opened, s.opened.Ping(ctx)
}

func (s *servers) migrate(ctx context.Context) error {
	database, err := s.database(ctx)
	if err != nil {
		return err
	}
	return database.Migrate(ctx)
}

// suggestion returns a command line that reaches the same local servers.
func (s *servers) suggestion(command string, arguments ...string) string {
	var words, flags string
	for _, argument := range arguments {
		words += " " + report.ShellWord(argument)
	}
	if defaultDir, _ := local.DefaultDir(); s.isLocal && s.dataDir != cmp.Or(os.Getenv("MAZEQ_DATA_DIR"), defaultDir) {
		flags = " --data-dir " + report.ShellWord(s.dataDir)
	}
	if slices.ContainsFunc(arguments, func(argument string) bool { return strings.HasPrefix(argument, "-") }) {
		return report.Line("mazeq " + command + flags + " --" + words)
	}
	return report.Line("mazeq " + command + words + flags)
}
