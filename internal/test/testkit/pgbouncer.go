package testkit

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"testing"
)

const bouncerConfig = `[databases]
* = host=%s port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = scram-sha-256
auth_file = %s
pool_mode = transaction
default_pool_size = %d
max_client_conn = 500
`

// PgBouncer starts a real PgBouncer in transaction mode, with a pool of some
// size, and returns the database's URL by way of it. The program must be
// installed, so only tests with the tag ci may ask for it.
func PgBouncer(tb testing.TB, databaseURL string, poolSize int) string {
	tb.Helper()
	address, err := url.Parse(databaseURL)
	Check(tb, err)
	dir, port := Dir(tb), Port(tb)
	password, _ := address.User.Password()
	users := WriteFile(tb, dir, "users.txt", fmt.Sprintf("%q %q\n", address.User.Username(), password))
	config := fmt.Sprintf(bouncerConfig, address.Hostname(), address.Port(), port, users, poolSize)
	if os.Geteuid() == 0 {
		config += "user = nobody\n" // it refuses root
	}
	Start(tb, exec.CommandContext(tb.Context(), "pgbouncer", WriteFile(tb, dir, "pgbouncer.ini", config))).awaitPort(tb, port)
	address.Host = fmt.Sprint("127.0.0.1:", port)
	return address.String()
}
