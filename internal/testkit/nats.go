package testkit

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/local"
)

// Port returns a free loopback port.
func Port(tb testing.TB) int {
	tb.Helper()
	port, err := local.FreePort()
	Check(tb, err)
	return port
}

// NATS starts a server inside this process and returns its URL. Its settings
// are the defaults, but for JetStream and whatever adjust changes.
func NATS(tb testing.TB, adjust ...func(*server.Options)) string {
	tb.Helper()
	options := &server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: tb.TempDir(), NoSigs: true}
	for _, change := range adjust {
		change(options)
	}
	s, err := server.NewServer(options)
	Check(tb, err)
	s.Start()
	tb.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	if !s.ReadyForConnections(Patience) {
		tb.Fatal("NATS did not start")
	}
	return s.ClientURL()
}

// JetStream connects as any other client would.
func JetStream(tb testing.TB, url string) jetstream.JetStream {
	tb.Helper()
	conn, err := nats.Connect(url, nats.MaxReconnects(-1))
	Check(tb, err)
	tb.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	Check(tb, err)
	return js
}

const natsConfigVariable = "TESTKIT_NATS_CONFIG"

// StartNATSProcess starts a server that can be killed, from a configuration
// file that has it listen on port. The process is this test binary again.
func StartNATSProcess(tb testing.TB, config string, port int, env ...string) *Process {
	tb.Helper()
	self, err := os.Executable()
	Check(tb, err)
	cmd := exec.CommandContext(tb.Context(), self)
	cmd.Env = append(append(os.Environ(), env...), natsConfigVariable+"="+config)
	_, err = cmd.StdinPipe() // closed if the test dies
	Check(tb, err)
	p := Start(tb, cmd)
	Eventually(tb, "NATS listens", func() bool {
		select {
		case <-p.done:
			tb.Fatalf("NATS ended:\n%s", p.Stderr)
		default:
		}
		conn, err := new(net.Dialer).DialContext(tb.Context(), "tcp", fmt.Sprint("127.0.0.1:", port))
		return err == nil && conn.Close() == nil
	})
	return p
}

func serveNATS(config string) {
	options, err := server.ProcessConfigFile(config)
	if err != nil {
		panic(err)
	}
	s, err := server.NewServer(options)
	if err != nil {
		panic(err)
	}
	s.ConfigureLogger()
	s.Start()
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(0)
}
