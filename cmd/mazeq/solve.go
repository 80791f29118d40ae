package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/db/column"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/group"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/view/report"
)

type solveCommand struct {
	inputFlags
	solveFlags
	gate
	picture           drawFlags
	json, show, names bool
}

func newSolveCommand() *cobra.Command {
	var c solveCommand
	cmd := &cobra.Command{
		Use:   "solve [PATH...]",
		Short: "Solve mazes in this process, with no servers",
		Long: `Solve mazes in this process, from standard input by default.

It prints a line per maze, in input order: the fewest moves, -1, invalid or
failed. The reasons, and the verdicts that are not correct, go to standard error.`,
		Example: `  mazeq solve < input.txt
  mazeq solve --json --rules zelda levels/
  mazeq solve --show level.txt
  mazeq solve level.txt -o level.png`,
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().BoolVar(&c.json, "json", false, "print an object per maze, with its route or its reason")
	cmd.Flags().BoolVar(&c.show, "show", false, "draw each maze, with its route or what blocks it")
	cmd.Flags().BoolVar(&c.names, "names", false, "start each line with the maze's id and a tab")
	c.picture.add(cmd.Flags())
	keepFromEnvironment(cmd.Flags(), "output")
	cmd.MarkFlagsMutuallyExclusive("json", "show")
	cmd.MarkFlagsMutuallyExclusive("output", "show")
	c.inputFlags.add(cmd.Flags())
	c.solveFlags.add(cmd.Flags())
	c.addGateFlag(cmd.Flags())
	return cmd
}

// A printout is the output for one group of jobs.
type printout struct {
	last             job.Result // kept here, or each would be allocated
	results, reasons bytes.Buffer
	counts           job.Counts
	err              error // from drawing in a file
}

func (c *solveCommand) run(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		if paths = []string{"-"}; isTerminal(os.Stdin) {
			notice("reading mazes from the terminal; end with Ctrl-D")
		}
	}
	c.caughtUp = make(chan struct{}, 1)
	source, err := c.source(paths, "solve")
	if err != nil {
		return err
	}
	if c.picture.subject != "" && c.picture.file == "" && !c.show {
		return errors.New("--draw needs --show or -o FILE")
	}
	source, err = c.picture.limit(source)
	if err != nil {
		return err
	}
	c.tuneCollector()
	if c.concurrency < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(c.concurrency) // the reader and the collector keep to those CPUs too
	}

	var counts job.Counts
	out, progress := exactOutput(), newMeter("answered")
	if c.show {
		out = os.Stdout
	}
	defer progress.close()
	err = c.solveInOrder(ctx, c.fail.AskFor(source), func(p *printout) error {
		if p.reasons.Len() > 0 {
			progress.close()
			_, _ = p.reasons.WriteTo(os.Stderr)
		}
		if counts = counts.Plus(p.counts); !isTerminal(os.Stdout) {
			progress.show(counts.Total(), -1)
		}
		_, err := p.results.WriteTo(out)
		return cmp.Or(p.err, err)
	})
	if err != nil {
		return err
	}
	return c.judge(counts)
}

// solveInOrder solves groups side by side. Each waits for the one before it to
// be printed, and keeps its place in the pool until then, which bounds memory.
func (c *solveCommand) solveInOrder(ctx context.Context, source job.Source, write func(*printout) error) error {
	limited := runner.New(c.timeLimit, c.memory)
	pool, ctx := errgroup.WithContext(ctx)
	pool.SetLimit(c.concurrency)
	spare := make(chan *printout, c.concurrency)
	previous := make(chan struct{})
	close(previous)

	err := group.SplitAt(ctx, source, c.caughtUp, func(jobs []job.Job) error {
		turn, done := previous, make(chan struct{})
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
				c.print(ctx, p, &p.last)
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

func (c *solveCommand) print(ctx context.Context, p *printout, r *job.Result) {
	p.counts = p.counts.Plus(r.Counts())
	if !r.Status.Answered() || r.Status == job.Unsolvable && !c.json && !c.show {
		p.reasons.WriteString(report.Explain(r.ID, r.Reason) + "\n")
	}
	if v := r.Grade.Verdict; v != "" && !v.Correct() && (c.fail.Wrong || !c.json && !c.show) {
		p.reasons.WriteString(report.Explain(r.ID, string(v)+": "+r.Grade.Note) + "\n")
	}
	if objection := c.objection(r); objection != "" {
		p.reasons.WriteString(report.Explain(r.ID, objection) + "\n")
	}
	if c.picture.file != "" && r.Status.Answered() {
		p.err = c.picture.draw(ctx, nil, r.ID, r)
	}
	line := p.results.AvailableBuffer()
	if c.names && !c.json && !c.show { // those name each maze already
		line = append(append(line, report.Line(r.ID)...), '\t')
	}
	switch {
	case c.json:
		line = column.Printed.AppendJSON(line, r)
	case c.show && r.Status.Answered():
		if err := c.picture.draw(ctx, &p.results, r.ID, r); err != nil {
			fmt.Fprintln(&p.reasons, report.Explain(r.ID, err.Error()))
		}
		line = nil
	case r.Status == job.Solved:
		line = strconv.AppendInt(line, int64(r.Steps), 10)
	case r.Status == job.Unsolvable:
		line = append(line, "-1"...)
	default:
		line = append(line, r.Status...)
	}
	p.results.Write(append(line, '\n'))
}
