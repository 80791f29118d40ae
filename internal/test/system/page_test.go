package system

import (
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// A site is the URL that serve prints.
type site struct{ address, token string }

func (s site) root() string { return "http://" + s.address + "/" }

// with returns the URL of a path, with the token in its query.
func (s site) with(path string) string {
	path, query, _ := strings.Cut(path, "?")
	return s.root() + path + "?" + query + "&token=" + url.QueryEscape(s.token)
}

func startPage(t *testing.T, env testkit.Env, args ...string) (*testkit.Process, site) {
	t.Helper()
	p := env.Start(t, append([]string{"serve"}, args...)...)
	p.Stdout.Await(t, "\n")
	printed := must(url.Parse(strings.TrimSpace(p.Stdout.String())))
	return p, site{printed.Host, printed.Query().Get("token")}
}

func awaitPage(t *testing.T, at site, path, text string) {
	t.Helper()
	testkit.Eventually(t, path+" says "+text, func() bool {
		got := visit(t, http.DefaultClient, at.with(strings.TrimPrefix(path, "/")))
		return got.status == http.StatusOK && strings.Contains(got.body, text)
	})
}

func TestThePageFollowsABatchFromTheQueueToItsRows(t *testing.T) {
	t.Parallel()
	databaseURL := testkit.Database(t)
	env := testkit.Servers(testkit.NATS(t), databaseURL)
	env.Run(t, "migrate")
	env.Run(t, "submit", "--batch", "cases", testkit.Root()+"/examples/contest.txt")

	// The variable is a worker's, and the second page finds the first one's port taken.
	page, withNATS := startPage(t, append(env, "MAZEQ_LISTEN=nonsense"))
	_, withoutNATS := startPage(t, testkit.Env{"DATABASE_URL=" + databaseURL})
	if host, _, _ := net.SplitHostPort(withNATS.address); host != "127.0.0.1" || withNATS.address == withoutNATS.address {
		t.Errorf("the pages are at %s and %s", withNATS, withoutNATS)
	}
	awaitPage(t, withNATS, "/", "About 3 jobs queued")
	awaitPage(t, withNATS, "/batch?name=cases", "No results yet")
	awaitPage(t, withoutNATS, "/", "No batch yet")

	env.Start(t, "worker", "--concurrency", "3")
	for _, at := range []site{withNATS, withoutNATS} {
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
	page, at := startPage(t, env, "--listen", ":0")
	page.Stderr.Await(t, "is plain HTTP")
	visit(t, http.DefaultClient, at.root()).wantTurnedAway(t)
	env.Start(t, "serve", "--listen", at.address).Want(t, 2, "address already in use")
}
