package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/view/report"
	"github.com/mazeq/mazeq/worker"
)

func newWorkerCommand(s *servers) *cobra.Command {
	var limits solveFlags
	var listen, logFormat string
	grace := 20 * time.Second
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Solve queued jobs until stopped",
		Long: `Solve queued jobs until stopped. Start as many workers as you like, on any hosts.

A worker waits for NATS and Postgres for as long as they are down. On SIGTERM or
Ctrl-C it finishes or hands back what it holds; a second signal stops it at once.`,
		Example: `  mazeq worker
  mazeq worker --queue nightly --concurrency 8 --listen :9090`,
		Args: arguments(0, 0),
		RunE: s.using(func(ctx context.Context, _ []string) error {
			log, err := newLogger(logFormat)
			if err != nil {
				return err
			}
			if err := cmp.Or(s.locateNATS(ctx), s.locateDatabase(ctx)); err != nil {
				return err
			}
			w, err := newWorker(s, limits, grace, log)
			if err != nil {
				return err
			}
			if listen != "" {
				listener, err := new(net.ListenConfig).Listen(ctx, "tcp", listen)
				if err != nil {
					return fmt.Errorf("--listen: %w", err)
				}
				server := &http.Server{Handler: w.Handler(), ReadHeaderTimeout: 5 * time.Second}
				defer server.Close()
				go server.Serve(listener) //nolint:errcheck // it ends when closed
				log.Info("serving /metrics, /healthz and /readyz", "address", listener.Addr().String())
			}
			return w.Run(ctx)
		}),
	}
	limits.add(cmd.Flags())
	cmd.Flags().Var(duration(&grace), "grace", "how long jobs in hand get to finish after a signal")
	cmd.Flags().StringVar(&listen, "listen", "", "serve /metrics, /healthz and /readyz at this `address`")
	cmd.Flags().StringVar(&logFormat, "log-format", "text", "text or json")
	s.addStreamFlags(cmd.Flags())
	return cmd
}

func newLogger(format string) (*slog.Logger, error) {
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(os.Stderr, nil)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(report.SafeWriter{To: os.Stderr}, nil)), nil // JSON leaves some controls as they are
	}
	return nil, fmt.Errorf("unknown log format %q; use text or json", format)
}

func newWorker(s *servers, limits solveFlags, grace time.Duration, log *slog.Logger) (*worker.Worker, error) {
	limits.tuneCollector()
	return worker.New(worker.Config{
		NATSURL:         s.queueConfig.URL,
		NATSOptions:     s.queueConfig.Options,
		JetStreamDomain: s.queueConfig.Domain,
		DatabaseURL:     s.databaseURL,
		Queue:           s.queueConfig.Name,
		Replicas:        s.queueConfig.Replicas,
		Concurrency:     limits.concurrency,
		TimeLimit:       limits.timeLimit,
		MemoryLimit:     limits.memory,
		Grace:           grace,
		Logger:          log,
	})
}
