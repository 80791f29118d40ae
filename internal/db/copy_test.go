package db

import (
	"errors"
	"io"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
)

// An end of file would tell Postgres that the rows so far are all.
func TestAClosedCopyReadsNoMoreRows(t *testing.T) {
	source := &copySource{rows: []row{{result: &job.Result{ID: "a"}}}, chunk: new([]byte)}
	source.close()
	if n, err := source.Read(make([]byte, 4096)); n != 0 || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %d bytes and %v", n, err)
	}
}
