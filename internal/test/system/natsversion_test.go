package system

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// A disguise relays to a real NATS, and changes only the version in its greeting.
type disguise struct {
	url     string
	version atomic.Value // a string; while it is empty, nobody is let through
	last    atomic.Value // the newest net.Conn
}

func disguised(t *testing.T, natsURL, version string) *disguise {
	t.Helper()
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	d := &disguise{url: "nats://" + listener.Addr().String()}
	d.version.Store(version)
	relay := func(client net.Conn, version string) {
		defer client.Close()
		upstream, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(natsURL, "nats://"))
		if err != nil {
			return
		}
		go func() { _, _ = io.Copy(upstream, client); _ = upstream.Close() }()
		for replies := bufio.NewReader(upstream); version != "" && err == nil; {
			var line string
			line, err = replies.ReadString('\n')
			if strings.HasPrefix(line, "INFO ") {
				line = strings.Replace(line, server.VERSION, version, 1)
			}
			_, _ = io.WriteString(client, line) // if the client has gone, the copy ends the other side
		}
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			d.last.Store(client)
			go relay(client, d.version.Load().(string))
		}
	}()
	return d
}

func TestVersionsOfNATSThatLoseJobsAreRefused(t *testing.T) {
	t.Parallel()
	natsURL, db, maze := testkit.NATS(t), testkit.Database(t), testkit.WriteFile(t, t.TempDir(), "a.txt", "01")
	for _, version := range []string{"2.9.25", "2.10.7", "2.10.18", "2.10.19-RC.1"} {
		env := testkit.Servers(disguised(t, natsURL, version).url, db)
		for _, args := range [][]string{{"submit", maze}, {"run", maze}, {"migrate"}, {"worker"}} {
			command := env.Start(t, args...)
			command.Want(t, 2, "version "+version+" could lose jobs")
			command.Want(t, 2, "upgrade NATS to 2.10.19")
		}
		env.Run(t, "query", "SELECT count(*) FROM mazeq.results")
	}
	if streams := must(testkit.JetStream(t, natsURL).AccountInfo(t.Context())).Streams; streams != 0 {
		t.Errorf("%d streams were made", streams)
	}
	for _, version := range []string{"2.10.19", "2.10.100", "2.11.0", "2.12.0-RC.1", "3.0.0"} {
		testkit.Servers(disguised(t, natsURL, version).url, db).Run(t, "run", maze)
	}
}

func TestAnOldNATSThatComesUpLateIsRefused(t *testing.T) {
	t.Parallel()
	nats := disguised(t, testkit.NATS(t), "")
	worker := testkit.Servers(nats.url, testkit.Database(t)).Start(t, "worker")
	worker.Stderr.Await(t, "cannot connect to NATS")
	nats.version.Store("2.10.18")
	testkit.Eventually(t, "the worker has decided", func() bool {
		return strings.Contains(worker.Stderr.String(), "2.10.18") || strings.Contains(worker.Stderr.String(), "worker started")
	})
	if strings.Contains(worker.Stderr.String(), "worker started") {
		t.Fatal("the worker took the server")
	}
	worker.Want(t, 2, "version 2.10.18 could lose jobs")
}

func TestNoJobGoesToAnOldNATSAfterAReconnect(t *testing.T) {
	t.Parallel()
	natsURL := testkit.NATS(t)
	nats, js := disguised(t, natsURL, server.VERSION), testkit.JetStream(t, natsURL)
	queued := func() uint64 {
		if stream, err := js.Stream(t.Context(), "MAZEQ"); err == nil {
			return stream.CachedInfo().State.Msgs
		}
		return 0
	}
	cmd := testkit.Env{"NATS_URL=" + nats.url}.Command(t, "submit", "-")
	stdin := must(cmd.StdinPipe())
	submitter := testkit.Start(t, cmd)
	moveTo := func(version string) {
		nats.version.Store(version)
		testkit.Check(t, nats.last.Load().(net.Conn).Close())
	}

	must(fmt.Fprintln(stdin, `{"id": "before", "maze": "01"}`))
	testkit.Eventually(t, "a job is queued", func() bool { return queued() == 1 })
	moveTo("2.10.18")
	must(fmt.Fprintln(stdin, `{"id": "after", "maze": "01"}`))
	testkit.Eventually(t, "submit has decided", func() bool { return queued() > 1 || strings.Contains(submitter.Stderr.String(), "version 2.10.18") })
	if queued() > 1 {
		t.Fatal("the old server was given a job")
	}
	moveTo(server.VERSION)
	testkit.Check(t, stdin.Close())
	submitter.Want(t, 0, "")
}
