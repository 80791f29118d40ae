package input

import (
	"errors"
	"fmt"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/record"
	"github.com/mazeq/mazeq/internal/job"
)

// defaultBatch takes the jobs that come straight over NATS without a batch.
const defaultBatch = "default"

// Message returns the jobs in a plain JSON message. There is always at least one.
func Message(data []byte) []job.Job {
	var jobs []job.Job
	f := file.File{Name: "the message", Options: file.Options{Batch: defaultBatch}, Content: file.TextContent(data)}
	f.Deliver = func(j job.Job) error {
		Complete(&j)
		jobs = append(jobs, j)
		return nil
	}
	_ = record.ReadJSON(&f) // only delivering could fail
	if len(jobs) == 0 {
		return []job.Job{Unreadable(data, errors.New("it holds no job"))}
	}
	return jobs
}

// Complete gives a job that comes from no file an id if it has none, and holds it to the limits.
func Complete(j *job.Job) {
	if j.ID == "" && j.Maze == "" && j.Fault.Evidence != "" {
		j.ID = fmt.Sprintf("%x", j.Fault.Evidence)
	} else if j.ID == "" {
		j.ID = job.Hash(job.Storable(j.Maze))
	}
	j.EnforceLimits()
}

// Unreadable returns the invalid job that stands for a whole message.
func Unreadable(data []byte, cause error) job.Job {
	fault := job.NewFault(job.BadJob, string(data), "the message: %v", cause)
	return job.Job{Batch: defaultBatch, ID: fmt.Sprintf("%x", fault.Evidence), Fault: fault}
}
