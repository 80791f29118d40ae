//go:build ci

package system

import (
	"os"
	"regexp"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestTheManualsJavaScriptSubmits(t *testing.T) {
	t.Parallel()
	page := string(must(os.ReadFile(testkit.Root() + "/docs/submitting.md")))
	install := regexp.MustCompile("`(npm install [^`]+)`").FindStringSubmatch(page)[1]
	script := regexp.MustCompile("(?s)```js\n(.*?)```").FindStringSubmatch(page)[1]

	env := localEnv(t, testkit.Dir(t))
	_, natsURL, db := startLocal(t, env)
	env.Run(t, "migrate")
	dir := t.TempDir()
	testkit.WriteFile(t, dir, "package.json", "{}")
	testkit.WriteFile(t, dir, "submit.mjs", script)
	testkit.Shell(t, dir, testkit.Env{"NATS_URL=" + natsURL}, install+" --ignore-scripts --no-audit --no-fund && node submit.mjs")

	env.Start(t, "worker")
	env.Run(t, "wait", "nightly")
	testkit.WantSQL(t, db, "SELECT count(*), min(steps), max(meta->>'seed') FROM mazeq.results", "100|7|99")
}
