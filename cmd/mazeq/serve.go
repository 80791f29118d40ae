package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/web"
)

const defaultPageAddress = "127.0.0.1:8080"

func newServeCommand(s *servers) *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Look through the batches and their mazes in a browser",
		Long: `Serve a web page over the results, and print its URL.

The page only reads, and has no log-in. It needs only Postgres, and shows what
is still queued if NATS is named too.`,
		Example: `  mazeq serve
  mazeq serve --listen 127.0.0.1:9000`,
		Args: arguments(0, 0),
		RunE: s.using(func(ctx context.Context, _ []string) error {
			listener, err := listenForPage(ctx, address)
			if err != nil {
				return err
			}
			defer listener.Close()
			results, err := s.results(ctx)
			if err != nil {
				return err
			}
			lookout, err := s.lookout(ctx)
			if err != nil {
				return err
			}
			return servePage(ctx, listener, web.New(results, lookout.Queue))
		}),
	}
	cmd.Flags().StringVar(&address, "listen", "", "the `address` to listen on (default: "+defaultPageAddress+", or a free port if that is taken)")
	keepFromEnvironment(cmd.Flags(), "listen")
	return cmd
}

func listenForPage(ctx context.Context, address string) (net.Listener, error) {
	var config net.ListenConfig
	if address != "" {
		listener, err := config.Listen(ctx, "tcp", address)
		if err != nil {
			return nil, fmt.Errorf("--listen takes a free HOST:PORT, such as %s: %w", defaultPageAddress, err)
		}
		return listener, nil
	}
	listener, err := config.Listen(ctx, "tcp", defaultPageAddress)
	if errors.Is(err, syscall.EADDRINUSE) {
		return config.Listen(ctx, "tcp", "127.0.0.1:0")
	}
	return listener, err
}

// servePage stops at once when ctx ends: a page has nothing to finish.
func servePage(ctx context.Context, listener net.Listener, site *web.Site) error {
	at := *listener.Addr().(*net.TCPAddr)
	localOnly := at.IP.IsLoopback()
	if !localOnly {
		notice("warning: the page has no log-in, so anyone who can reach " + at.String() + " can read every result")
	}
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Printf("http://%s/\n", &at)
	notice("serving; stop with Ctrl-C")

	server := &http.Server{Handler: site.Handler(localOnly), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
