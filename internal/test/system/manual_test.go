package system

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

var fenced = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")

// TestManual runs each block of the manual that is marked as sh, console or
// sql, in order and in local mode. A console block is commands after "$ ", each
// with its output, in which only the made-up name of a batch may differ. A
// picture that the page shows must be the one that its commands draw.
func TestManual(t *testing.T) {
	t.Parallel()
	root := testkit.Root()
	for _, page := range append(must(filepath.Glob(root+"/docs/*.md")), root+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text := string(must(os.ReadFile(page)))
			checkLinks(t, page, text)

			work := testkit.Dir(t)
			testkit.Check(t, os.Symlink(root+"/examples", work+"/examples"))
			testkit.Check(t, os.Symlink(root+"/docs", work+"/docs"))
			env := append(localEnv(t, work+"/data"), "PATH="+filepath.Dir(testkit.Binary(t))+":"+os.Getenv("PATH"))
			shell := func(script string) string {
				script = strings.ReplaceAll(script, "go run ./cmd/mazeq", "mazeq")
				return madeUpBatch.ReplaceAllString(testkit.Shell(t, work, env, script), "BATCH")
			}
			for _, block := range fenced.FindAllStringSubmatch(text, -1) {
				switch kind, body := block[1], block[2]; kind {
				case "sh":
					shell(body)
				case "console":
					for _, step := range strings.Split("\n"+body, "\n$ ")[1:] {
						command, want, _ := strings.Cut(step, "\n")
						if got := shell(command); strings.TrimSpace(got) != strings.TrimSpace(madeUpBatch.ReplaceAllString(want, "BATCH")) {
							t.Errorf("%s prints:\n%s", command, got)
						}
					}
				case "sql":
					if env.Run(t, "query", "--format", "json", body) == "" {
						t.Errorf("no rows from:\n%s", body)
					}
				}
			}
			for _, shown := range regexp.MustCompile(`\]\(([\w-]+\.svg)\)`).FindAllStringSubmatch(text, -1) {
				if drawn, err := os.ReadFile(filepath.Join(work, shown[1])); err != nil || !bytes.Equal(drawn, must(os.ReadFile(root+"/docs/"+shown[1]))) {
					t.Errorf("docs/%s is not what the page's commands draw; run them again: %v", shown[1], err)
				}
			}
		})
	}
}

var madeUpBatch = regexp.MustCompile(`\d{8}-\d{6}-\w{4}`)

func checkLinks(t *testing.T, page, text string) {
	t.Helper()
	for _, link := range regexp.MustCompile(`\]\(([^)#:]+)(?:#([^)]+))?\)`).FindAllStringSubmatch(text, -1) {
		target, err := os.ReadFile(filepath.Join(filepath.Dir(page), link[1]))
		headings := strings.NewReplacer(" ", "-", ".", "", "`", "").Replace(strings.ToLower(string(target)))
		if err != nil || link[2] != "" && !strings.Contains(headings, "#-"+link[2]+"\n") {
			t.Errorf("the link %s leads nowhere", link[0])
		}
	}
}
