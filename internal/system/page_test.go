package system

import (
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/mazeq/mazeq/internal/testkit"
)

// startPage returns the host and port of the URL that serve prints.
func startPage(t *testing.T, env testkit.Env, args ...string) (p *testkit.Process, address string) {
	t.Helper()
	p = env.Start(t, append([]string{"serve"}, args...)...)
	p.Stdout.Await(t, "/\n")
	return p, strings.TrimSuffix(strings.TrimPrefix(p.Stdout.String(), "http://"), "/\n")
}

func awaitPage(t *testing.T, address, path, text string) {
	t.Helper()
	testkit.Eventually(t, path+" says "+text, func() bool {
		status, body := testkit.Get(t, address, path)
		return status == http.StatusOK && strings.Contains(body, text)
	})
}

func TestThePageFollowsABatchFromTheQueueToItsRows(t *testing.T) {
	t.Parallel()
	databaseURL := testkit.Database(t)
	env := testkit.Servers(testkit.NATS(t), databaseURL)
	env.Run(t, "migrate")
	env.Run(t, "submit", "--batch", "cases", testkit.Root()+"/examples/contest.txt")

	// The variable is a worker's, and the second page finds the first one's port taken.
	page, address := startPage(t, append(env, "MAZEQ_LISTEN=nonsense"))
	_, withoutNATS := startPage(t, testkit.Env{"DATABASE_URL=" + databaseURL})
	if host, _, _ := net.SplitHostPort(address); host != "127.0.0.1" || address == withoutNATS {
		t.Errorf("the pages are at %s and %s", address, withoutNATS)
	}
	awaitPage(t, address, "/", "About 3 jobs queued")
	awaitPage(t, address, "/batch?name=cases", "No results yet")
	awaitPage(t, withoutNATS, "/", "No batch yet")

	env.Start(t, "worker", "--concurrency", "3")
	for _, at := range []string{address, withoutNATS} {
		awaitPage(t, at, "/activity", "3 results")
		awaitPage(t, at, "/activity", "<td>default</td>")
		awaitPage(t, at, "/batch?name=cases", "contest.txt#3")
	}
	page.Signal(syscall.SIGINT)
	page.Want(t, 0, "serving")
	if strings.Contains(page.Stderr.String(), "warning") {
		t.Errorf("on loopback it says: %s", page.Stderr.String())
	}
}

func TestThePageWarnsBeyondLoopback(t *testing.T) {
	t.Parallel()
	env := testkit.Env{"DATABASE_URL=" + testkit.Database(t)}
	page, address := startPage(t, env, "--listen", ":0")
	page.Stderr.Await(t, "warning: the page has no log-in")
	env.Start(t, "serve", "--listen", address).Want(t, 2, "address already in use")
}
