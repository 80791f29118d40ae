package testkit

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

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

const natsVariable = "TESTKIT_SERVE_NATS"

// StartNATSProcess starts a server that can be killed, from the arguments of
// nats-server. The process is this test binary again.
func StartNATSProcess(tb testing.TB, port int, env Env, args ...string) *Process {
	tb.Helper()
	self, err := os.Executable()
	Check(tb, err)
	cmd := exec.CommandContext(tb.Context(), self, append(args, "--addr", "127.0.0.1", "--port", strconv.Itoa(port))...)
	cmd.Env = append(append(os.Environ(), env...), natsVariable+"=1")
	_, err = cmd.StdinPipe() // closed if the test dies
	Check(tb, err)
	p := Start(tb, cmd)
	p.awaitPort(tb, port)
	return p
}

func serveNATS() {
	options, err := server.ConfigureOptions(flag.NewFlagSet("nats-server", flag.ExitOnError), os.Args[1:], nil, nil, nil)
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

// Consumer returns the state of the default queue's consumer.
func Consumer(tb testing.TB, js jetstream.JetStream) *jetstream.ConsumerInfo {
	tb.Helper()
	consumer, err := js.Consumer(tb.Context(), "MAZEQ", "default")
	Check(tb, err)
	return consumer.CachedInfo()
}

// SetLease changes how long the default queue waits for a silent worker.
func SetLease(tb testing.TB, js jetstream.JetStream, lease time.Duration) {
	tb.Helper()
	config := Consumer(tb, js).Config
	config.AckWait = lease
	_, err := js.UpdateConsumer(tb.Context(), "MAZEQ", config)
	Check(tb, err)
}

// Publish queues messages as any other client would.
func Publish(tb testing.TB, js jetstream.JetStream, messages ...string) {
	tb.Helper()
	for _, message := range messages {
		_, err := js.Publish(tb.Context(), "mazeq.jobs.default", []byte(message))
		Check(tb, err)
	}
}
