package queue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func plainJobs() []job.Job {
	rules, _ := job.ParseRules(job.Classic().JSON)
	return []job.Job{
		{Batch: "a", ID: "1", Maze: "0.\n.1", Rules: rules, Meta: `{"n":1}`, Analyze: true, Repair: "safe"},
		{Batch: "a", ID: "mend", Maze: "0#1", Rules: rules, Repair: "winnable"},
		{Batch: "a", ID: "2", Maze: "01", Rules: rules},
		{Batch: "b", ID: "3", Fault: job.NewFault(job.BadJob, "x", "no good")},
		{Batch: "b", ID: "packed", Maze: "0" + strings.Repeat(".#.", 90) + "1", Rules: rules},
		{Batch: "b", ID: "4", Maze: "10", Rules: rules},
	}
}

func newerJobs() []job.Job {
	dungeon, _ := job.ParseRules(`"dungeon"`)
	dungeon, _ = job.ParseRules(dungeon.JSON)
	grading, _ := job.ParseGrading(`{"bump": "stay"}`)
	return append(plainJobs(),
		job.Job{Batch: "b", ID: "lenient", Maze: "01", Rules: dungeon, Answer: new("UR"), Grading: grading},
		job.Job{Batch: "b", ID: "as lenient", Maze: "01", Rules: dungeon, Missing: true, Grading: grading},
		job.Job{Batch: "b", ID: "level", Maze: "0kK1", Rules: dungeon, AnyRoute: true, Answer: new("RRR")},
		job.Job{Batch: "b", ID: "no moves", Maze: "01", Rules: dungeon, Answer: new("")},
		job.Job{Batch: "b", ID: "again", Maze: "01", Rules: dungeon, Answer: new("R"), Sample: 300, SentAt: 1 << 50},
		job.Job{Batch: "b", ID: "missing", Maze: "01", Rules: dungeon, Missing: true, Sample: 2},
		job.Job{Batch: "b", ID: "no answer", Maze: "01", Rules: dungeon})
}

func TestFrameRoundTrip(t *testing.T) {
	jobs := newerJobs()
	frame := EncodeFrame(jobs)
	if got, err := jobsOf(frame); err != nil || !reflect.DeepEqual(got, jobs) {
		t.Errorf("got %+v, %v", got, err)
	}
	for n := len(magic); n < len(frame); n++ {
		if got, err := jobsOf(frame[:n]); err != nil || len(got) != 1 || got[0].Batch != "default" || got[0].Fault.Code != job.BadJob {
			t.Fatalf("the first %d bytes give %+v, %v", n, got, err)
		}
	}
}

func TestAJobsLimitsDoNotChangeTheNext(t *testing.T) {
	grading, _ := job.ParseGrading(`{"bump": "stay"}`)
	unanswered := job.Job{Batch: strings.Repeat("b", job.MaxName+1), ID: "1", Maze: "01", Rules: job.Classic(), Grading: grading}
	answered := unanswered
	answered.Answer = new("UR")
	got, err := jobsOf(EncodeFrame([]job.Job{unanswered, answered}))
	if err != nil || got[0].Grading != nil || got[1].Grading.String() != grading.String() || got[1].Fault == nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWhatALaterReleaseWroteIsNotJudged(t *testing.T) {
	start := func(version byte, flags uint64) []byte {
		return binary.AppendUvarint(append([]byte(magic), version, 1), flags)
	}
	for name, frame := range map[string][]byte{
		"version":              start(frameV3+1, 0),
		"flag":                 start(frameV3, flagUnknown),
		"flag of the next one": start(frameV1, flagAnswer),
		"grading":              bytes.Replace(EncodeFrame(newerJobs()), []byte(`"bump"`), []byte(`"jump"`), 1),
		"field":                bytes.Replace(EncodeFrame(plainJobs()), []byte(`"wall"`), []byte(`"lava"`), 1),
	} {
		if jobs, err := jobsOf(frame); !errors.Is(err, ErrLater) {
			t.Errorf("an unknown %s gives %+v, %v", name, jobs, err)
		}
	}
	jobs, err := jobsOf([]byte(`{"maze": "01", "rules": {"lava": "~"}}`))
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
		content, err := decode(data)
		jobs := content.Jobs
		if len(jobs) == 0 && content.Seal.Batches == nil && !errors.Is(err, ErrLater) {
			t.Fatal("a message must leave a row, or be left for a later release")
		}
		for i := range jobs {
			r, err := limited.Solve(t.Context(), &jobs[i])
			testkit.Check(t, err)
			text := strings.Join([]string{r.Batch, r.ID, r.Maze, r.Reason, string(r.Code), r.Meta, r.Answer}, " ")
			if r.Status == job.Failed && r.Code == job.Crashed || job.Storable(text) != text {
				t.Fatalf("%+v", r)
			}
		}
	})
}

func jobsOf(data []byte) ([]job.Job, error) {
	f, err := decode(data)
	return f.Jobs, err
}

func TestASealThatPostgresWouldRefuseIsAnInvalidJob(t *testing.T) {
	got, err := decode(appendSeal(EncodeFrame(nil), job.Whole{Began: 1, Batches: []string{"a\x00"}}))
	if err != nil || got.Seal.Batches != nil || len(got.Jobs) != 1 || got.Jobs[0].Fault == nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestASealComesWithJobsOrAlone(t *testing.T) {
	seal := job.Whole{Began: 1 << 60, Batches: []string{"a", "b"}}
	for _, jobs := range [][]job.Job{{}, plainJobs()} {
		if got, err := decode(appendSeal(EncodeFrame(jobs), seal)); err != nil || !reflect.DeepEqual(got, Frame{jobs, seal, true}) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}
