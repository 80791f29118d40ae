package main

import (
	"bytes"
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/group"
)

// A printout is the output for one group of jobs.
type printout struct {
	last             job.Result // kept here, or each would be allocated
	results, reasons bytes.Buffer
	counts           job.Counts
	undrawn          bool  // a maze has no picture in the album, and reasons says why
	err              error // from drawing in a file
	fixes
}

// fullPrintout is the bytes at which one is written before its group is done. Jobs
// that share a maze are small, and their routes need not be.
const fullPrintout = 1 << 20

// A task adds one job of a group to its printout.
type task func(ctx context.Context, p *printout, i int) error

// inOrder works on groups side by side. Each waits for the one before it to be
// printed, and keeps its place in the pool until then, which bounds memory.
// begin is called in input order.
func inOrder(ctx context.Context, source job.Source, concurrency int, caughtUp <-chan struct{}, begin func([]job.Job) task, write func(*printout) error) error {
	pool, ctx := errgroup.WithContext(ctx)
	pool.SetLimit(concurrency)
	spare := make(chan *printout, concurrency)
	previous := make(chan struct{})
	close(previous)

	err := group.SplitAt(ctx, source, caughtUp, func(jobs []job.Job) error {
		turn, done, work := previous, make(chan struct{}), begin(jobs)
		previous = done
		pool.Go(func() error {
			var p *printout
			select {
			case p = <-spare:
			default:
				p = new(printout)
			}
			for i := range jobs {
				if err := work(ctx, p, i); err != nil {
					return cmp.Or(context.Cause(ctx), err)
				}
				if i < len(jobs)-1 && p.results.Len() < fullPrintout {
					continue
				}
				select {
				case <-turn:
				case <-ctx.Done():
					return context.Cause(ctx)
				}
				if err := write(p); err != nil {
					return err
				}
				p.counts, p.fixes = job.Counts{}, fixes{}
			}
			spare <- p
			close(done)
			return nil
		})
		return nil
	})
	return cmp.Or(pool.Wait(), err)
}
