package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
)

// WriteOverview prints a line for each queue, and a table of the batches.
func WriteOverview(w io.Writer, o control.Overview) error {
	var b strings.Builder
	for _, d := range o.Queues {
		fmt.Fprintf(&b, "Queue %s: %s waiting, %d being worked%s.\n", Line(d.Name), Count(int64(d.Waiting), "message"), d.Leased, whoWorks(d, o.Workers))
	}
	if _, err := fmt.Fprintln(w, b.String()); err != nil {
		return err
	}

	var rows [][]string
	for _, batch := range o.Batches {
		rows = append(rows, batchRow(batch))
	}
	heading := []string{"batch", "total", "solved", "unsolvable", "invalid", "failed", "updated", "pending"}
	return WriteTable(w, heading, []bool{false, true, true, true, true, true, false, false}, rows)
}

func whoWorks(d queue.Depth, workers []db.Worker) string {
	var listed int64
	for _, w := range workers {
		if w.Queue == d.Name {
			listed++
		}
	}
	switch {
	case listed > 0:
		return "; " + Count(listed, "worker")
	case d.Waiting > 0 && d.Leased == 0 && !d.Asking:
		return "; no worker is pulling"
	}
	return ""
}

func batchRow(b control.Batch) []string {
	row := []string{b.Name}
	for _, n := range []int64{b.Counts.Total(), b.Counts.Solved, b.Counts.Unsolvable, b.Counts.Invalid, b.Counts.Failed} {
		row = append(row, strconv.FormatInt(n, 10))
	}
	updated, pending := "", "?"
	if !b.UpdatedAt.IsZero() {
		updated = b.UpdatedAt.Format("2006-01-02 15:04:05Z07")
	}
	if b.Pending != nil {
		pending = strconv.FormatInt(*b.Pending, 10) + timeLeft(b)
	}
	if b.Dropped != nil {
		pending += "; " + Dropped(*b.Dropped)
	}
	return append(row, updated, pending)
}

func timeLeft(b control.Batch) string {
	if b.TimeLeft == 0 {
		return ""
	}
	return fmt.Sprintf(", about %v left", b.TimeLeft)
}

// Dropped says of a batch that a cancel took some jobs from it.
func Dropped(jobs int64) string {
	if jobs == 0 {
		return "cancelled, with some jobs dropped"
	}
	return "cancelled, with about " + Count(jobs, "job") + " dropped"
}

// WritePending prints a line about a batch's queued jobs, if it has any, and one if it has lost some.
func WritePending(w io.Writer, b control.Batch) error {
	if b.Dropped != nil {
		if _, err := fmt.Fprintf(w, "Batch %s was %s.\n", Line(b.Name), Dropped(*b.Dropped)); err != nil {
			return err
		}
	}
	if b.Pending == nil || *b.Pending == 0 {
		return nil
	}
	rest := timeLeft(b)
	if b.Counts.Total() == 0 {
		rest = ", and no results yet"
	}
	_, err := fmt.Fprintf(w, "Batch %s has about %s queued%s.\n", Line(b.Name), Count(*b.Pending, "job"), rest)
	return err
}

type queueObject struct {
	Queue   string `json:"queue"`
	Waiting int    `json:"waiting"`
	Leased  int    `json:"leased"`
}

// A batchObject has the columns of mazeq.batches, and what is left to do.
type batchObject struct {
	Batch       string     `json:"batch"`
	Total       int64      `json:"total"`
	Solved      int64      `json:"solved"`
	Unsolvable  int64      `json:"unsolvable"`
	Invalid     int64      `json:"invalid"`
	Failed      int64      `json:"failed"`
	UpdatedAt   *time.Time `json:"updated_at"`
	Losable     int64      `json:"losable"`
	Unlosable   int64      `json:"unlosable"`
	Answers     int64      `json:"answers"`
	Graded      int64      `json:"graded"`
	Correct     int64      `json:"correct"`
	Pending     *int64     `json:"pending"`
	SecondsLeft *float64   `json:"seconds_left"`
	Dropped     *int64     `json:"dropped,omitzero"`
}

// WriteOverviewJSON prints an overview as one object.
func WriteOverviewJSON(w io.Writer, o control.Overview) error {
	object := struct {
		Queues  []queueObject `json:"queues"`
		Batches []batchObject `json:"batches"`
		Workers []db.Worker   `json:"workers"`
	}{[]queueObject{}, []batchObject{}, append([]db.Worker{}, o.Workers...)}
	for _, d := range o.Queues {
		object.Queues = append(object.Queues, queueObject{d.Name, d.Waiting, d.Leased})
	}
	for _, b := range o.Batches {
		c := b.Counts
		batch := batchObject{b.Name, c.Total(), c.Solved, c.Unsolvable, c.Invalid, c.Failed, nil, c.Losable, c.Unlosable, c.Answers, c.Graded, c.Correct, b.Pending, nil, b.Dropped}
		if !b.UpdatedAt.IsZero() {
			batch.UpdatedAt = &b.UpdatedAt
		}
		if b.TimeLeft > 0 {
			batch.SecondsLeft = new(b.TimeLeft.Seconds())
		}
		object.Batches = append(object.Batches, batch)
	}
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true)), object)
}
