package main

import (
	"context"
	"errors"
	"io/fs"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/view/report"
)

func (c *solveCommand) solveInOrder(ctx context.Context, source job.Source, write func(*printout) error) error {
	limited := runner.New(c.timeLimit, c.memory)
	limited.Untimed = true
	limited.Terse = !c.json && !c.show && c.picture.file == "" && c.album == nil
	return inOrder(ctx, source, c.concurrency, c.caughtUp, func(jobs []job.Job) task {
		pictures := c.pictureFiles(jobs)
		return func(ctx context.Context, p *printout, i int) (err error) {
			if err = limited.SolveInto(ctx, &jobs[i], &p.last); err != nil {
				return err
			}
			drawn := ""
			if pictures != nil && p.last.Status.Answered() {
				drawn = c.drawInFile(ctx, p, pictures[i])
			}
			c.print(ctx, p, &p.last, drawn)
			return nil
		}
	}, write)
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
