package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/report"
	"github.com/mazeq/mazeq/internal/submit"
	"github.com/mazeq/mazeq/internal/tally"
)

const (
	listedFaults  = 10
	listedBatches = 5
)

// A dispatch queues jobs and tells the user how they fared. It is what run,
// submit and retry have in common.
type dispatch struct {
	*servers
	gate
	wait       bool
	resume     string // how to go on after an interruption, if not with --batch
	submission submit.Submission

	batches []string // the first few that the jobs name
	invalid int64    // the jobs already known to be
}

func (d *dispatch) addWaitFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&d.wait, "wait", false, "wait until every job has its row, and print a summary")
}

// connect fails quickly if a server is out of reach, before any input is read.
func (d *dispatch) connect(ctx context.Context) (err error) {
	if d.wait {
		if err := cmp.Or(d.locateNATS(ctx), d.locateDatabase(ctx)); err != nil {
			return err
		}
		if err := d.migrate(ctx); err != nil {
			return err
		}
		if d.submission.Database, err = d.database(ctx); err != nil {
			return err
		}
	}
	if d.submission.Queue, err = d.queue(ctx); err != nil {
		return err
	}
	return d.submission.Queue.EnsureStreams(ctx)
}

func (d *dispatch) send(ctx context.Context, source job.Source, batch string) error {
	progress := newMeter("queued")
	if d.wait {
		progress.verb = "stored"
	}
	d.submission.Notice = seldom()
	d.submission.Progress = func(p submit.Progress) {
		switch {
		case !d.wait:
			progress.show(p.Queued, -1)
		case p.AllQueued:
			progress.show(p.Stored.Total(), p.Queued)
		default:
			progress.show(p.Stored.Total(), -1)
		}
	}

	start := time.Now()
	p, err := d.submission.Run(ctx, d.watch(d.askFor(source), batch))
	progress.close()
	switch {
	case !p.AllQueued || ctx.Err() != nil:
		return fmt.Errorf("%w\n%s accepted and will not be lost; to finish, %s",
			cmp.Or(context.Cause(ctx), err), report.Count(p.Queued, "job"), cmp.Or(d.resume, "run the command again with --batch "+report.ShellWord(batch)))
	case p.Queued == 0:
		return err
	case !d.wait:
		fmt.Printf("Queued %s in %s.\n", report.Count(p.Queued, "job"), d.batchList())
		return cmp.Or(err, d.judge(tally.Counts{Invalid: d.invalid}))
	}
	notice(fmt.Sprintf("%s done in %v", report.Count(p.Queued, "job"), time.Since(start).Round(time.Millisecond)))
	return cmp.Or(errors.Join(err, d.summarize(ctx, p.Stored)), d.judge(p.Stored))
}

// watch notes the batches and the faults of the jobs as they go by.
func (d *dispatch) watch(source job.Source, batch string) job.Source {
	return func(emit func(job.Job) error) error {
		err := source(func(j job.Job) error {
			if len(d.batches) <= listedBatches && !slices.Contains(d.batches, j.Batch) {
				if d.batches = append(d.batches, j.Batch); j.Batch == batch {
					notice("queueing batch " + batch) // now, in case the command is killed
				}
			}
			if j.Fault != nil {
				if d.invalid++; d.invalid <= listedFaults {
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

func (d *dispatch) summarize(ctx context.Context, stored tally.Counts) error {
	if stored.Repeats > 0 {
		fmt.Println(report.Repeats(stored.Repeats))
	}
	if len(d.batches) > listedBatches {
		fmt.Printf("The jobs are in many batches: %s.\n\nTry:\n  %s\n", report.Outcome(stored), d.suggestion("status"))
		return nil
	}
	var last db.Summary
	for _, batch := range d.batches {
		var err error
		// A few jobs added to a huge batch do not pay for a scan of all of it.
		if last, err = d.submission.Database.Summarize(ctx, batch, max(summarySample, 2*stored.Total())); err != nil {
			return err
		}
		if err := report.WriteSummary(os.Stdout, last); err != nil {
			return err
		}
		fmt.Println()
	}
	d.suggestNext(last)
	return nil
}
