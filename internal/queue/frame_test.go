package queue

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/runner"
	"github.com/mazeq/mazeq/internal/testkit"
	"github.com/mazeq/mazeq/store"
)

func plainJobs() []job.Job {
	rules, _ := job.ParseRules(job.Classic().JSON)
	return []job.Job{
		{Batch: "a", ID: "1", Maze: "0.\n.1", Rules: rules, Meta: `{"n":1}`, Analyze: true},
		{Batch: "a", ID: "2", Maze: "01", Rules: rules},
		{Batch: "b", ID: "3", Fault: job.NewFault(job.BadJob, "x", "no good")},
		{Batch: "b", ID: "packed", Maze: "0" + strings.Repeat(".#.", 90) + "1", Rules: rules},
		{Batch: "b", ID: "4", Maze: "10", Rules: rules},
	}
}

func newerJobs() []job.Job {
	dungeon, _ := job.ParseRules(`"dungeon"`)
	dungeon, _ = job.ParseRules(dungeon.JSON)
	return append(plainJobs(),
		job.Job{Batch: "b", ID: "level", Maze: "0kK1", Rules: dungeon, Answer: new("RRR")},
		job.Job{Batch: "b", ID: "no moves", Maze: "01", Rules: dungeon, Answer: new("")},
		job.Job{Batch: "b", ID: "no answer", Maze: "01", Rules: dungeon})
}

func TestFrameRoundTrip(t *testing.T) {
	for version, jobs := range map[byte][]job.Job{frameV1: plainJobs(), frameV2: newerJobs()} {
		frame := EncodeFrame(jobs)
		if got, err := decode(frame); err != nil || versionOf(frame) != version || !reflect.DeepEqual(got, jobs) {
			t.Errorf("version %d gives %d, %+v, %v", version, versionOf(frame), got, err)
		}
		for n := len(magic); n < len(frame); n++ {
			if got, err := decode(frame[:n]); err != nil || len(got) != 1 || got[0].Batch != "default" || got[0].Fault.Code != job.BadJob {
				t.Fatalf("the first %d bytes give %+v, %v", n, got, err)
			}
		}
	}
}

func TestEveryNewerRuleNeedsTheNewerFrame(t *testing.T) {
	released := []string{"wall", "floor", "start", "exit", "keys", "doors", "exit_needs", "goal"}
	for i, field := range job.RuleFields() {
		rules := *job.Classic()
		if field != "goal" {
			reflect.ValueOf(&rules.Rules).Elem().Field(i).SetString("x")
		}
		if got, want := needsV2(job.Job{Rules: &rules}), i >= len(released); got != want || !want && field != released[i] {
			t.Errorf("%s: got %t", field, got)
		}
	}
	collect := *job.Classic()
	collect.Goal = "collect"
	if !needsV2(job.Job{Rules: &collect}) || !needsV2(job.Job{Answer: new("")}) {
		t.Error("a goal or an answer that the first release did not know may reach it")
	}
}

func TestWhatALaterReleaseWroteIsNotJudged(t *testing.T) {
	changed := func(jobs []job.Job, at int, bits byte) []byte {
		frame := EncodeFrame(jobs)
		frame[at] |= bits
		return frame
	}
	const versionAt, flagsAt = 3, 5
	for name, frame := range map[string][]byte{
		"version":              changed(plainJobs(), versionAt, 4),
		"flag":                 changed(newerJobs(), flagsAt, 0x80),
		"flag of the next one": changed(plainJobs(), flagsAt, flagAnswer),
		"field":                bytes.Replace(EncodeFrame(plainJobs()), []byte(`"wall"`), []byte(`"lava"`), 1),
	} {
		if jobs, err := decode(frame); !errors.Is(err, ErrLater) {
			t.Errorf("an unknown %s gives %+v, %v", name, jobs, err)
		}
	}
	jobs, err := decode([]byte(`{"maze": "01", "rules": {"lava": "~"}}`))
	if err != nil || jobs[0].Fault == nil {
		t.Errorf("JSON with an unknown field gives %+v, %v", jobs, err)
	}
}

func FuzzPack(f *testing.F) {
	for n := range 140 {
		f.Add("0"+strings.Repeat("..#", 50)[:n]+"\n", byte('.'), byte(n%3*'#'))
	}
	f.Fuzz(func(t *testing.T, maze string, floor, wall byte) {
		packed, shorter := pack(nil, maze, floor, wall)
		if got, ok := unpack(packed); shorter && (!ok || got != maze || len(packed) >= len(maze)) {
			t.Fatalf("got %q, %t from %d bytes", got, ok, len(packed))
		}
		if len(maze) > 20 && strings.Count(maze, string(floor)) > len(maze)*7/8 && floor < 0x80 && !shorter {
			t.Fatal("a maze that is nearly all floor must pack")
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(EncodeFrame(plainJobs()))
	f.Add(EncodeFrame(newerJobs()))
	f.Add([]byte(magic + "\x01\xff\xff\xff\xff\x0f"))
	limited := runner.New(time.Second, runner.DefaultMemory)
	f.Fuzz(func(t *testing.T, data []byte) {
		jobs, err := decode(data)
		if len(jobs) == 0 && !errors.Is(err, ErrLater) {
			t.Fatal("a message must leave a row, or be left for a later release")
		}
		for i := range jobs {
			r, err := limited.Solve(t.Context(), &jobs[i])
			testkit.Check(t, err)
			text := strings.Join([]string{r.Batch, r.ID, r.Maze, r.Reason, string(r.Code), r.Meta, r.Answer}, " ")
			if r.Status == store.Failed && r.Code == job.Crashed || job.Storable(text) != text {
				t.Fatalf("%+v", r)
			}
		}
	})
}
