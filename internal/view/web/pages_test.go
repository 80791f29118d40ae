package web

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestOverview(t *testing.T) {
	f := newFixture(t)
	f.page("", "No batch yet", "mazeq run", "None is running", "queued jobs are not counted")
	f.page("compare", "It takes two batches")
	f.sendSamples()
	f.page("", "later 4 results", "audit 8 results", "5 solved 1 unsolvable 2 invalid 1 losable")
}

func TestMazePages(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	for id, phrases := range map[string][]string{
		"plain":  {"8 steps", "0 → a 1 move", "route RRRDDLLL", "losable false"},
		"trap":   {"It can be lost in 3 moves", "Trap Route", "no way to win from here"},
		"locked": {"unsolvable: key_unreachable", "needs key a", "closed", "in reach"},
		"typo":   {"invalid: bad_symbol", "row 1, column 3", "the fault"},
		"junk":   {"The line is not JSON", "There is no picture"},
		"exam":   {"This id has 2 rows", "model=small", "model=large"},
	} {
		text := words(f.page(mazePath("audit", id), phrases...))
		for column := range strings.Lines(testkit.SQL(t, f.databaseURL, "SELECT column_name FROM information_schema.columns WHERE table_name = 'results'")) {
			if !strings.Contains(text, " "+strings.TrimSpace(column)) {
				t.Errorf("%s lacks the column %s", id, column)
			}
		}
	}
	illegal := captures(`class="card" href="(maze[^"]*)"`, f.page("batch?name=audit&verdict=illegal"))[0]
	body := f.page(illegal, "move 1 is not allowed", "Answer Route")
	if got := cardIDs(f.page(linkTo("model=small", body))); !slices.Equal(got, []string{"exam"}) {
		t.Errorf("a field of meta leads to %q", got)
	}
}

func TestAnEarlierVersionIsNeverPassedOff(t *testing.T) {
	f := newFixture(t)
	for _, maze := range []string{"0A.a1", "0aA.1", "0A.a1"} {
		f.send("b", dungeon("level", maze))
	}
	f.page(mazePath("b", "level"), "This one key_unreachable", "4 steps earlier version")
	f.page("batch?name=b", "1 in all 1 unsolvable", "also has 1 result of earlier versions")
	f.page("batch?name=b&status=solved", "0 matching", "No result matches")
	f.page("", "b 1 result")
	f.page("compare?old=b&new=b", "1 id, compared by the newest")
	if text := words(f.page("batch?name=b&status=unsolvable")); strings.Contains(text, "key_unreachable earlier") {
		t.Errorf("the last version is called earlier: %s", text)
	}
	if html := f.report("b"); strings.Count(html, "<article") != 1 || strings.Contains(html, "RRRR") {
		t.Error("the report has the earlier version")
	}
}

func TestComparison(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	const path = "compare?old=audit&new=later"
	f.page(path, "7 changed 1 added 4 removed 1 broke 1 fixed 1 unchanged", "old: 8 steps new: unsolvable plain broke", "old: absent")
	if got := cardIDs(f.page(path + "&change=fixed")); !slices.Equal(got, []string{"locked"}) {
		t.Errorf("the fixed are %q", got)
	}
	f.page("change?old=audit&new=later&id=plain", "The maze differs, and the rules are the same. Old audit 8 steps", "New later unsolvable: walled_off", "changed")
	f.page("change?old=audit&new=later&id=new", "Old audit This batch has no such id")

	f.send("later", corridors(pairsPerPage+1)...)
	second := linkTo("Next →", f.page(path+"&change=added"))
	for _, path := range []string{second, path + "&change=added&page=9"} {
		if got := cardIDs(f.page(path, "Page 2 of 2")); len(got) != 2 {
			t.Errorf("%s has %q", path, got)
		}
	}
	if back := linkTo("← All changes", f.page(captures(`href="(change[^"]*)"`, f.page(second))[0])); back != second {
		t.Errorf("the way back from %s is %s", second, back)
	}

	f.send("before", under("level", `{"floor": ".", "start": "0", "exit": "1"}`, "0.1"))
	f.send("after", under("level", `{"floor": ".,", "start": "0", "exit": "1", "wall": "#"}`, "0.1"))
	f.page("change?old=before&new=after&id=level", `the maze is the same. rules.floor was "." and is ".,"`)
}

func TestACancelledBatchSaysSo(t *testing.T) {
	f := newFixture(t)
	f.send("half", dungeon("a", "01"))
	testkit.Check(t, f.owner.Record(t.Context(), db.Entry{Kind: db.Drop, Batch: "half", Jobs: 3}, db.Entry{Kind: db.Drop, Batch: "early", Jobs: 1200}))
	const half = "cancelled, with about 3 jobs dropped"
	if got := captures(`<rect class="good" x="0%" width="([^"]*)"`, f.page("", half)); !slices.Equal(got, []string{"25%"}) {
		t.Errorf("the bar is %q full", got)
	}
	f.page("batch?name=half", half)
	f.wantWords("the report", f.report("half"), half)
	f.page("batch?name=early", "No results", "cancelled, with about 1,200 jobs dropped")
}

// sendHostile stores markup as a batch's name, an id, meta, an answer and symbols.
// It returns the pages that show them.
func (f *fixture) sendHostile() (paths []string) {
	f.Helper()
	rules, err := job.ParseRules(`{"start": "<", "exit": ">", "keys": "&", "doors": "\"", "floor": ".'"}`)
	testkit.Check(f, err)
	meta := `{"<script>alert(1)</script>": "<img src=x>"}`
	f.send(hostile, job.Job{ID: hostile, Maze: `<&'">`, Rules: rules, Meta: meta, Answer: new(hostile)}, dungeon("typo", hostile))
	f.send("other", dungeon(hostile, "01"))
	h := url.QueryEscape(hostile)
	return []string{
		"", "batch?name=" + h, "batch?name=other&id=" + h + "&meta=a%3D" + h, "batch?name=" + h + "&by=meta." + url.QueryEscape("<script>alert(1)</script>"), mazePath(hostile, hostile), mazePath(hostile, "typo"),
		"compare?old=other&new=" + h, "change?old=other&new=" + h + "&id=" + h,
	}
}

func TestTextStaysText(t *testing.T) {
	f := newFixture(t)
	pages := map[string]string{}
	for _, path := range f.sendHostile() {
		pages[path] = f.page(path)
	}
	pages["report"] = f.report(hostile)
	_, pages["not found"] = f.fetch("batch?name=x" + url.QueryEscape(hostile))
	for name, body := range pages {
		if strings.Contains(body, "<script>alert") || strings.Contains(body, "<img src=x") || strings.Contains(words(body), "\u202e") {
			t.Errorf("%s has markup or a bidi override from a user", name)
		}
		f.wantWords(name, body, "<script>alert(1)</script>")
	}
}
