package web

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func (f *fixture) report(batch string) string {
	f.Helper()
	var html strings.Builder
	shown, _, err := f.site.WriteReport(f.Context(), &html, batch, "")
	testkit.Check(f, err)
	if sheets := strings.Count(html.String(), "<article"); int64(sheets) != shown {
		f.Errorf("the report has %d levels, and is said to have %d", sheets, shown)
	}
	return html.String()
}

func TestReportPutsEachKindOfTroubleFirst(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	html := f.report("audit")
	f.wantWords("the report", html, "all 8 results, and leaves out none", "key_unreachable 1", "It can be lost in 3 moves")
	if got, want := cardIDs(html), strings.Fields("junk typo exam locked trap machine plain exam"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, target := range captures(`(?:href|src)="([^"]*)"`, html) {
		if !strings.HasPrefix(target, "data:") && !strings.Contains(html, `id="`+strings.TrimPrefix(target, "#")+`"`) {
			t.Errorf("the report refers to %s", target)
		}
	}

	var walled []job.Job
	for i := range reportLevels {
		walled = append(walled, dungeon(fmt.Sprint("a", i), "0#1"))
	}
	f.send("audit", walled...)
	html = f.report("audit")
	f.wantWords("the report", html, "has 120 of the 128 results, and leaves out 8")
	if got := cardIDs(html); !slices.Contains(got, "trap") || slices.Contains(got, "plain") {
		t.Errorf("a common trouble crowds out the wrong levels: %q", got)
	}
}

func TestReportStaysUnderTenMegabytes(t *testing.T) {
	f := newFixture(t)
	rng := rand.New(rand.NewPCG(1, 2))
	var jobs []job.Job
	for i := range 50 { // noise, which takes the most bytes to draw
		cells := make([]byte, 128*129-1)
		for at := range cells {
			cells[at] = ".#"[rng.IntN(2)]
			if at%129 == 128 {
				cells[at] = '\n'
			}
		}
		jobs = append(jobs, answered(fmt.Sprint(i), "0"+string(cells[1:]), "U", ""))
	}
	f.send("b", jobs...)
	html := f.report("b")
	shown := len(cardIDs(html))
	if len(html) >= 10_000_000 || shown == 0 || shown == len(jobs) {
		t.Fatalf("the report has %d bytes and %d levels", len(html), shown)
	}
	f.wantWords("the report", html, fmt.Sprintf("has %d of the 50 results, and leaves out %d", shown, 50-shown))
}
