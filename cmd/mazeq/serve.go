package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/view/web"
)

const defaultPageAddress = "127.0.0.1:8080"

func newServeCommand(s *servers) *cobra.Command {
	var address, token string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Look through the batches and their mazes in a browser",
		Long: `Serve a web page over the results, and print its URL.

The URL holds a token, without which nothing is shown. The page only reads. It
needs only Postgres, and shows what is still queued if NATS is named too.`,
		Example: `  mazeq serve
  mazeq serve --listen 127.0.0.1:9000`,
		Args: arguments(0, 0),
		RunE: s.using(func(ctx context.Context, _ []string) error {
			listener, err := listenForPage(ctx, address)
			if err != nil {
				return err
			}
			defer listener.Close()
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			lookout, err := s.lookout(ctx)
			if err != nil {
				return err
			}
			return servePage(ctx, listener, web.New(database, lookout.Queue), cmp.Or(token, rand.Text()))
		}),
	}
	cmd.Flags().StringVar(&address, "listen", "", "the `address` to listen on (default: "+defaultPageAddress+", or a free port if that is taken)")
	cmd.Flags().StringVar(&token, "token", "", "the `secret` for a proxy or a script; as MAZEQ_TOKEN, ps does not show it (default: a random one)")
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
func servePage(ctx context.Context, listener net.Listener, site *web.Site, token string) error {
	at := *listener.Addr().(*net.TCPAddr)
	localOnly := at.IP.IsLoopback()
	if !localOnly {
		notice("warning: " + at.String() + " is plain HTTP; on a network that others can read, use a tunnel or a proxy with TLS")
	}
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	printSecret(web.Entrance(at.String(), token))
	notice("serving; stop with Ctrl-C")

	server := &http.Server{Handler: web.RequireToken(token, site.Handler(localOnly)), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
