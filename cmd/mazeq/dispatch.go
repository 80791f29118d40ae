package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

const (
	listedFaults  = 10
	listedBatches = 5
)

// A dispatch queues jobs and tells the user how they fared. It is what run,
// submit and retry have in common, and wait shares its summary.
type dispatch struct {
	*servers
	gate
	control control.Control
	options control.Options
	inputs  string // the paths and flags that give the jobs, as words of a command
	resume  string // how to go on after an interruption
	elapsed time.Duration

	batches []string // the first few that the jobs name
	invalid int64    // the jobs already known to be

	summaries []db.Summary // of those, once they are printed
}

func (d *dispatch) addQueueFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&d.options.Wait, "wait", false, "wait until every job has its row, and print a summary")
	flags.BoolVar(&d.options.Urgent, "urgent", false, "have these jobs started before all others of their queue")
}

// connect fails quickly if a server is out of reach, before any input is read.
func (d *dispatch) connect(ctx context.Context, needsDatabase bool) (err error) {
	if needsDatabase {
		d.control, err = d.servers.control(ctx)
	} else {
		d.control.Queue, err = d.queue(ctx)
	}
	if err != nil {
		return err
	}
	defer slowly("NATS to set up the streams")()
	if d.isLocal || d.options.Own != nil { // a worker is at hand
		return d.control.Queue.EnsureConsumers(ctx)
	}
	return d.control.Queue.EnsureStreams(ctx)
}

func (d *dispatch) send(ctx context.Context, source job.Source, batch string) error {
	sent, err := d.submit(ctx, source, batch)
	return d.conclude(ctx, sent, err)
}

func (d *dispatch) submit(ctx context.Context, source job.Source, batch string) (control.Sent, error) {
	start, progress := time.Now(), newMeter("queued")
	if d.options.Wait {
		progress.verb = "stored"
	}
	defer progress.close()
	d.control.Progress, d.control.Notice = progress.show, control.Seldom(notice)
	sent, err := d.control.Submit(ctx, d.watch(d.fail.AskFor(source), batch), d.options)
	d.elapsed = time.Since(start)
	if sent.Deleted > 0 {
		notice(fmt.Sprintf("deleted %s of batch %s", report.Count(sent.Deleted, "old result"), batch))
	}
	return sent, err
}

// conclude says how a submission ended.
func (d *dispatch) conclude(ctx context.Context, sent control.Sent, err error) error {
	jobs := report.Count(sent.Queued, "job")
	_, notReplaced := errors.AsType[control.NotReplaced](err)
	switch {
	case errors.Is(err, control.ErrNoValidJob):
		for line := range strings.SplitSeq(err.Error(), "\n") {
			notice(line)
		}
		return errUnanswered
	case notReplaced || errors.Is(err, control.ErrCancelled):
		return err
	case !sent.AllQueued || d.options.Wait && sent.Stored.Total() < sent.Queued:
		return fmt.Errorf("%w\n%s accepted and will not be lost; to finish, %s", err, jobs, d.resume)
	case sent.Queued == 0:
		return err
	case !d.options.Wait:
		fmt.Printf("Queued %s in %s.\n", jobs, d.batchList())
		return cmp.Or(err, d.judge(job.Counts{Invalid: d.invalid}))
	}
	notice(fmt.Sprintf("%s done in %v", jobs, d.elapsed.Round(time.Millisecond)))
	err = errors.Join(err, d.summarize(ctx, sent.Stored, false))
	return cmp.Or(err, d.judge(sent.Stored, d.summaries...))
}

// watch notes the batches and the faults of the jobs as they go by.
func (d *dispatch) watch(source job.Source, batch string) job.Source {
	return func(emit func(job.Job) error) error {
		err := source(func(j job.Job) error {
			if len(d.batches) <= listedBatches && !slices.Contains(d.batches, j.Batch) {
				d.batches = append(d.batches, j.Batch)
				if j.Batch == batch {
					notice("queueing batch " + batch) // now, in case the command is killed
				}
			}
			if j.Fault != nil {
				d.invalid++
				if d.invalid <= listedFaults {
					notice(report.Explain(j.ID, j.Fault.Reason))
				}
			}
			return emit(j)
		})
		if d.invalid > listedFaults {
			notice(fmt.Sprintf("and %d more are invalid; each gets a row with its reason", d.invalid-listedFaults))
		}
		return err
	}
}

func (d *dispatch) batchList() string {
	switch n := len(d.batches); {
	case n == 1:
		return "batch " + report.Line(d.batches[0])
	case n > listedBatches:
		return "many batches"
	}
	return "batches " + report.Line(strings.Join(d.batches, ", "))
}
