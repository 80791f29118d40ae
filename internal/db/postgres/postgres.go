// Package postgres reads connection settings and sorts out Postgres's errors.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// The error codes that mazeq acts on.
const (
	UniqueViolation = "23505"
	Deadlock        = "40P01"
	LockTimeout     = "55P03"
	UndefinedTable  = "42P01"
	UndefinedColumn = "42703"
	ReadOnly        = "25006"
	WrongPassword   = "28P01"
)

// ParseConfig returns the settings of a pool. What the URL leaves out comes
// from the PG* variables.
func ParseConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the database settings name a file that cannot be read: %w", file)
	} else if err != nil {
		// pgx's message can quote part of a password that it failed to recognise.
		return nil, errors.New("the database URL cannot be parsed; its form is postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE, with special characters percent-encoded")
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	params := config.ConnConfig.RuntimeParams
	params["client_encoding"] = "UTF8"
	if params["application_name"] == "" {
		params["application_name"] = "mazeq"
	}
	// This mode takes one round trip and every type, and leaves nothing in the
	// session. So it suits a pooler too, for whose sake URLs ask for others.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	config.ConnConfig.DescriptionCacheCapacity = max(config.ConnConfig.DescriptionCacheCapacity, 64)

	// A host that has turned read-only is left, as the name may lead to another by now.
	keepOpen := config.ConnConfig.OnPgError
	config.ConnConfig.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		return err.Code != ReadOnly && keepOpen(conn, err)
	}
	config.PingTimeout = cmp.Or(config.PingTimeout, config.ConnConfig.ConnectTimeout)
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 8 // a worker's four commits leave room for its other calls
	}
	return config, applyLibpqSettings(&config.ConnConfig.Config)
}

// Ping checks that the pool can connect. The error names the server.
func Ping(ctx context.Context, pool *pgxpool.Pool) error {
	err := pool.Ping(ctx)
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		err = refusal
	} else if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	}
	server := pool.Config().ConnConfig
	return fmt.Errorf("cannot connect to Postgres at %s: %w", net.JoinHostPort(server.Host, strconv.Itoa(int(server.Port))), err)
}

// Code returns the SQLSTATE of an error, or "".
func Code(err error) string {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return e.Code
	}
	return ""
}
