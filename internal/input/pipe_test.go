package input

import (
	"io"
	"os"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/mazeq/mazeq/internal/job"
)

// The pipe stays silent until each maze has come out, so one that is held hangs the test.
func TestASilentPipeHoldsNoMaze(t *testing.T) {
	for name, steps := range map[string][][2]string{
		"headers":        {{headed, clean}, {"\nLevel 2\n1 2\r\n0 1\r\n\r\n1", "01"}, {" 3\n0x1\n", "<bad_symbol>"}},
		"a row too many": {{"1 2\n01\n", "01"}, {"..\n1 2\n10\n", "<bad_shape>"}, {"", "10"}},
		"an empty job":   {{"{}\n", "<bad_job>"}, {`{"maze": "01"}` + "\n", "01"}},
		"JSON":           {{`{"maze": "01"}` + "\n", "01"}, {"[[1, 0]]\n", "10"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in, out := io.Pipe()
			source, err := Reader{Stdin: in}.Source([]string{"-"})
			if err != nil {
				t.Fatal(err)
			}
			jobs := make(chan job.Job, 8)
			go func() {
				defer close(jobs)
				if err := source(func(j job.Job) error { jobs <- j; return nil }); err != nil {
					t.Error(err)
				}
			}()
			for _, step := range steps {
				if step[0] != "" {
					_, _ = io.WriteString(out, step[0])
				}
				wantEqual(t, step[0], brief([]job.Job{<-jobs}), step[1])
			}
			_ = out.Close()
			for j := range jobs {
				t.Errorf("one more job: %+v", j)
			}
		})
	}
}

func TestCatchingUpWithAPipeIsSignalledAfterItsJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, out := io.Pipe()
		defer out.Close()
		caughtUp, emitted := make(chan struct{}, 1), 0
		source, _ := Reader{Stdin: in, CaughtUp: caughtUp}.Source([]string{"-"})
		go source(func(job.Job) error { //nolint:errcheck // the counts tell
			select {
			case <-caughtUp: // an earlier one does not count
			default:
			}
			emitted++
			return nil
		})
		for _, want := range []int{2, 4} {
			_, _ = io.WriteString(out, `{"maze": "01"}`+"\n"+`{"maze": "10"}`+"\n")
			if synctest.Wait(); emitted != want || len(caughtUp) != 1 {
				t.Errorf("%d jobs and %d signals; want %d and 1", emitted, len(caughtUp), want)
			}
		}
	})
}

func TestAPipeWithMoreWaitingIsNotCaughtUpWith(t *testing.T) {
	in, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	caughtUp := make(chan struct{}, 1)
	pipe := Reader{CaughtUp: caughtUp}.watch(in)
	_, _ = out.WriteString("ab")
	if n, _ := io.ReadFull(iotest.OneByteReader(pipe), make([]byte, 2)); n != 2 || len(caughtUp) > 0 {
		t.Errorf("%d bytes and %d signals; want 2 and none", n, len(caughtUp))
	}
	go func() { <-caughtUp; _ = out.Close() }()
	_, _ = io.ReadAll(pipe) // for ever, without a signal
}
