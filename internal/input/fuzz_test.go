package input

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/mazeq/mazeq/internal/job"
)

// sound checks that a job is valid or says why not, and that Postgres could store it.
func sound(t *testing.T, j job.Job) {
	t.Helper()
	if j.ID == "" || j.Batch == "" || job.CheckName("id", j.ID) != nil || job.CheckName("batch", j.Batch) != nil {
		t.Fatalf("bad names in %+v", j)
	}
	if j.Fault != nil && (j.Fault.Code == "" || j.Fault.Reason == "") {
		t.Fatalf("no cause in %+v", j.Fault)
	}
	if j.Fault == nil && (j.Rules.Solver.Check(j.Maze) != nil || strings.HasSuffix(j.Maze, "\n")) {
		t.Fatalf("%q was passed as valid", j.Maze)
	}
}

// FuzzFile also checks that the shortcuts, which need whole blocks of input,
// agree with reading a byte at a time.
func FuzzFile(f *testing.F) {
	for i, c := range forms {
		f.Add(c.content, uint8(i))
	}
	f.Fuzz(func(t *testing.T, content string, preset uint8) {
		rules := []string{"classic", "letters", "zelda", "maze-dataset"}[preset%4]
		jobs, _ := read(t, rules, strings.NewReader(content))
		for _, j := range jobs {
			sound(t, j)
		}
		if strings.ContainsAny(content, "[{\x00\x1f") {
			return // what kind of file it is may depend on how much has arrived
		}
		if slow, _ := read(t, rules, iotest.OneByteReader(strings.NewReader(content))); brief(slow) != brief(jobs) {
			t.Fatalf("in blocks %q, in bytes %q", brief(jobs), brief(slow))
		}
	})
}

func FuzzMessage(f *testing.F) {
	for _, c := range forms {
		f.Add([]byte(c.content))
	}
	f.Add([]byte(`{"id":"\ud800","batch":7,"maze":[["0",1]],"meta":[1e999999],"rules":{"start":"0","exit":"1","keys":"ab","doors":"A"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		jobs := Message(data)
		if len(jobs) == 0 {
			t.Fatal("a message must leave a row")
		}
		for _, j := range jobs {
			sound(t, j)
		}
	})
}
