package system

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// A reply is what a visit ends in, after any redirects.
type reply struct {
	status    int
	url, body string
	header    http.Header
}

// visit takes pairs of a header's name and its value.
func visit(t *testing.T, client *http.Client, address string, headers ...string) reply {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := client.Do(request)
	testkit.Check(t, err)
	defer response.Body.Close()
	return reply{response.StatusCode, response.Request.URL.String(), string(must(io.ReadAll(response.Body))), response.Header}
}

const privateBatch = "private-levels"

func withPrivateBatch(t *testing.T) testkit.Env {
	t.Helper()
	env := testkit.Servers(testkit.NATS(t), testkit.Database(t))
	env.Run(t, "run", "--batch", privateBatch, testkit.WriteFile(t, t.TempDir(), "a.txt", "01"))
	return env
}

func (r reply) wantShown(t *testing.T) {
	t.Helper()
	if r.status != http.StatusOK || !strings.Contains(r.body, privateBatch) {
		t.Errorf("%s gives %d: %.300s", r.url, r.status, r.body)
	}
}

func (r reply) wantTurnedAway(t *testing.T) {
	t.Helper()
	if r.status != http.StatusUnauthorized || !strings.Contains(r.body, "Open the address that") || strings.Contains(r.body, privateBatch) || r.header.Get("Set-Cookie") != "" {
		t.Errorf("%s gives %d: %.100s", r.url, r.status, r.body)
	}
}

func TestThePageShowsNothingWithoutItsToken(t *testing.T) {
	t.Parallel()
	env := withPrivateBatch(t)
	_, site := startPage(t, env)
	for _, path := range []string{"", "activity", "batch?name=" + privateBatch, "standing", "maze", "thumb", "compare", "change", "assets/live.js", "nowhere"} {
		visit(t, http.DefaultClient, site.root()+path).wantTurnedAway(t)
	}
	_, other := startPage(t, env, "--token", "") // as from a variable that is not set
	if len(site.token) < 20 || len(other.token) < 20 {
		t.Fatalf("the tokens are %q and %q", site.token, other.token)
	}
	for _, wrong := range []string{"", site.token[:10], site.token + "A", other.token} {
		visit(t, http.DefaultClient, site.root()+"?token="+wrong).wantTurnedAway(t)
		visit(t, http.DefaultClient, site.root(), "Authorization", "Bearer "+wrong).wantTurnedAway(t)
		visit(t, http.DefaultClient, site.root(), "Cookie", "mazeq-"+must(url.Parse(site.root())).Port()+"="+wrong).wantTurnedAway(t)
	}
}

func TestAScriptGivesThePageItsToken(t *testing.T) {
	t.Parallel()
	const token = "s3cret +/=&é"
	env := withPrivateBatch(t)
	_, byVariable := startPage(t, append(env, "MAZEQ_TOKEN="+token))
	visit(t, http.DefaultClient, byVariable.root()).wantTurnedAway(t)
	_, byFlag := startPage(t, env, "--token", token)
	for _, site := range []site{byVariable, byFlag} {
		visit(t, http.DefaultClient, site.root(), "Authorization", "Bearer "+token).wantShown(t)
		got := visit(t, http.DefaultClient, site.with("batch?name="+privateBatch))
		if got.wantShown(t); site.token != token || strings.Contains(got.body+got.header.Get("Set-Cookie"), "s3cret") {
			t.Errorf("it printed the token %q, or repeats it in: %v %s", site.token, got.header, got.body)
		}
	}
}

func TestABrowserTradesTheTokenForACookie(t *testing.T) {
	t.Parallel()
	env := withPrivateBatch(t)
	jar := must(cookiejar.New(nil))
	browse := func(address string) reply {
		return visit(t, &http.Client{Jar: jar}, address, "Accept", "text/html,*/*")
	}
	server, first := startPage(t, append(env, "MAZEQ_TOKEN=lasting"), "--listen", "127.0.0.1:0")
	_, second := startPage(t, env)
	browse(first.root()).wantTurnedAway(t)

	proxy := httptest.NewServer(http.StripPrefix("/mazes", httputil.NewSingleHostReverseProxy(must(url.Parse(first.root())))))
	defer proxy.Close()
	const batch = "batch?name=" + privateBatch
	entrances := [][2]string{
		{first.with(""), first.root()},
		{second.with(batch), second.root() + batch},
		{proxy.URL + "/mazes/?token=lasting", proxy.URL + "/mazes/"},
	}
	for _, e := range entrances {
		if got := browse(e[0]); got.url != e[1] || got.header.Get("Referrer-Policy") != "no-referrer" {
			t.Errorf("%s ends at %s, with %v", e[0], got.url, got.header)
		}
	}
	for _, e := range entrances { // no cookie has taken the place of another
		browse(e[1]).wantShown(t)
	}
	if outside, inside := jar.Cookies(must(url.Parse(proxy.URL))), jar.Cookies(must(url.Parse(proxy.URL+"/mazes/"))); len(inside) != len(outside)+1 {
		t.Errorf("the proxy's prefix gets the cookies %v, and the rest of it %v", inside, outside)
	}
	cookie := visit(t, http.DefaultClient, first.with(""), "X-Forwarded-Proto", "https").header.Get("Set-Cookie")
	if !strings.Contains(cookie, "; HttpOnly; Secure") {
		t.Fatalf("behind TLS, the cookie is %q", cookie)
	}

	server.Kill()
	startPage(t, append(env, "MAZEQ_TOKEN=lasting"), "--listen", first.address)
	browse(first.root()).wantTurnedAway(t)
	browse(first.with("")).wantShown(t)
}
