package job

import (
	"strings"
	"testing"
)

func TestRedo(t *testing.T) {
	j := Job{Batch: "b", ID: "x", Maze: "01", Rules: Classic(), Analyze: true, Meta: "[" + strings.Repeat("1,", 30_000) + "1]"}
	stored := j.Failure(TimeLimit, "")
	stored.Meta = strings.ReplaceAll(j.Meta, ",", ", ")
	if got, ok := stored.Redo(); !ok || got.Meta != j.Meta || got.Digest() != j.Digest() || !got.Analyze {
		t.Errorf("got %t, %.80v", ok, got)
	}
	if _, ok := new(Lost("b", "x", j.Digest(), "")).Redo(); ok {
		t.Error("a job with no maze was made again")
	}
}
