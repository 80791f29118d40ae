package web

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/input"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
)

func TestADownloadRunsAsTheSameJobs(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	missing, second, mended := dungeon("missing", "01"), answered("exam", "0#/.1", "RD", `{"model":"small","try":1}`), dungeon("mended", "0#1")
	missing.Missing, second.Sample, mended.Repair, mended.AnyRoute = true, 2, solver.AimWinnable, true
	lenient := answered("lenient", "0.1", "RLRR", `{"z": 1.50, "a": [1]}`)
	lenient.Grading, _ = job.ParseGrading(`{"accept": "longer"}`)
	f.send("audit", missing, second, mended, lenient, dungeon("plain", "0.1"), under("push", `"sokoban"`, "@$ ."),
		under("thin", `"micromouse"`, "#####/#S#G#/# # #/#   #/#####"))

	download := func(query string) (jobs []job.Job) {
		_, lines := f.fetch(linkTo("Download as JSON Lines", strings.ReplaceAll(f.page("batch?name=audit"+query), " download>", ">")))
		source, err := input.Reader{}.Source([]string{testkit.WriteFile(t, t.TempDir(), "audit.jsonl", lines)})
		testkit.Check(t, err)
		testkit.Check(t, source(func(j job.Job) error { jobs = append(jobs, j); return nil }))
		return jobs
	}
	f.send("again", download("")...)
	const rows = `SELECT id, status, reason_code, sample, meta, answer, verdict, correct, grading, maze || rules::text, losable, repair
		FROM mazeq.latest WHERE batch = 'BATCH' ORDER BY id, sample, answer`
	testkit.WantSQL(t, f.databaseURL, strings.Replace(rows, "BATCH", "again", 1), testkit.SQL(t, f.databaseURL, strings.Replace(rows, "BATCH", "audit", 1)))

	const query = "&status=solved&sort=steps&order=desc"
	var ids []string
	for _, j := range download(query) {
		ids = append(ids, j.ID)
	}
	if want := cardIDs(f.page("batch?name=audit" + query)); !slices.Equal(ids, want) {
		t.Errorf("the download has %q, and the gallery %q", ids, want)
	}
}

func TestADownloadMakesNoBrokenJobValid(t *testing.T) {
	for _, code := range []solver.Code{job.BadJob, solver.BadRules, solver.TooLarge} {
		j := dungeon("broken", "01")
		if line := newJobLine(new(j.Ended(job.Invalid, solver.Result{Code: code}))); line.ID != j.ID || line.Maze != "" {
			t.Errorf("%s gives %+v", code, line)
		}
	}
}

func (f *fixture) sendRepairs() {
	f.Helper()
	jobs := []job.Job{dungeon("../walled", "0.#.1"), dungeon("fine", "01")}
	for i := range jobs {
		jobs[i].Repair = solver.AimWinnable
	}
	f.send("mending", jobs...)
}

func TestABrokenLevelIsBesideItsRepair(t *testing.T) {
	f := newFixture(t)
	f.sendRepairs()
	f.page("batch?name=mending", "Repairs, to make each winnable no edit needed 1 1 edit 1")
	page, report := f.page(mazePath("mending", "../walled")), f.report("mending")
	for _, body := range []string{page, report} {
		f.wantWords("the level", body, "unsolvable: walled_off", "Open the wall at row 1, column 3", "edited")
	}
	const href, want = `href="([^"]*)" download="_._walled.mended.txt"`, "0...1\n"
	if status, text := f.fetch(captures(href, page)[0]); status != http.StatusOK || text != want {
		t.Errorf("the page gives %q, with status %d", text, status)
	}
	if got := captures(href, report); len(got) != 1 || !strings.HasSuffix(got[0], ","+base64.StdEncoding.EncodeToString([]byte(want))) {
		t.Errorf("the report gives %q", got)
	}

	f.sendSamples()
	f.page("batch?name=later", "--repair winnable")
	f.page("batch?name=audit&losable=true", "--repair safe")
}
