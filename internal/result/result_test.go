package result

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
)

func TestRedo(t *testing.T) {
	j := job.Job{Batch: "b", ID: "x", Maze: "01", Rules: job.Classic(), Analyze: true, Meta: "[" + strings.Repeat("1,", 30_000) + "1]"}
	stored := Failed(&j, job.TimeLimit, "")
	stored.Meta = strings.ReplaceAll(j.Meta, ",", ", ")
	if got, ok := Redo(&stored); !ok || got.Meta != j.Meta || got.Digest() != j.Digest() || !got.Analyze {
		t.Errorf("got %t, %.80v", ok, got)
	}
	if _, ok := Redo(new(Lost("b", "x", j.Digest(), ""))); ok {
		t.Error("a job with no maze was made again")
	}
}
