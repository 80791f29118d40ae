package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/group"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/view/report"
)

// A printout is the output for one group of jobs.
type printout struct {
	last             job.Result // kept here, or each would be allocated
	results, reasons bytes.Buffer
	counts           job.Counts
	undrawn          bool  // a maze has no picture in the album, and reasons says why
	err              error // from drawing in a file
}

// solveInOrder solves groups side by side. Each waits for the one before it to
// be printed, and keeps its place in the pool until then, which bounds memory.
func (c *solveCommand) solveInOrder(ctx context.Context, source job.Source, write func(*printout) error) error {
	limited := runner.New(c.timeLimit, c.memory)
	limited.Terse = !c.json && !c.show && c.picture.file == "" && c.album == nil
	pool, ctx := errgroup.WithContext(ctx)
	pool.SetLimit(c.concurrency)
	spare := make(chan *printout, c.concurrency)
	previous := make(chan struct{})
	close(previous)

	err := group.SplitAt(ctx, source, c.caughtUp, func(jobs []job.Job) error {
		turn, done, pictures := previous, make(chan struct{}), c.pictureFiles(jobs)
		previous = done
		pool.Go(func() error {
			var p *printout
			select {
			case p = <-spare:
				p.counts = job.Counts{}
			default:
				p = new(printout)
			}
			for i := range jobs {
				var err error
				p.last, err = limited.Solve(ctx, &jobs[i])
				if err != nil {
					return context.Cause(ctx)
				}
				drawn := ""
				if pictures != nil && p.last.Status.Answered() {
					drawn = c.drawInFile(ctx, p, pictures[i])
				}
				c.print(ctx, p, &p.last, drawn)
			}
			select {
			case <-turn:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
			if err := write(p); err != nil {
				return err
			}
			spare <- p
			close(done)
			return nil
		})
		return nil
	})
	return cmp.Or(pool.Wait(), err)
}

// pictureFiles is called in input order, so the same input gets the same names.
func (c *solveCommand) pictureFiles(jobs []job.Job) (files []string) {
	if c.album == nil && c.picture.file != "" {
		return []string{c.picture.file} // and there is one job
	}
	for i := 0; c.album != nil && i < len(jobs); i++ {
		files = append(files, c.album.next(jobs[i].ID))
	}
	return files
}

// drawInFile returns the file, or "" if it was not written. An album goes on
// without a maze that has nothing to draw, but not on a disk that fails.
func (c *solveCommand) drawInFile(ctx context.Context, p *printout, file string) string {
	picture := c.picture
	picture.file = file
	err := picture.draw(ctx, nil, p.last.ID, &p.last)
	if err == nil {
		return file
	}
	if _, ofDisk := errors.AsType[*fs.PathError](err); ofDisk || c.album == nil || ctx.Err() != nil {
		p.err = err
	} else {
		p.undrawn = true
		p.reasons.WriteString(report.Explain(p.last.ID, err.Error()) + "\n")
	}
	return ""
}
