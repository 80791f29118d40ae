package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/db/column"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/internal/view/report"
)

type solveCommand struct {
	inputFlags
	solveFlags
	gate
	picture           drawFlags
	album             *album // if -o names a folder
	json, show, names bool
}

func newSolveCommand() *cobra.Command {
	var c solveCommand
	cmd := &cobra.Command{
		Use:   "solve [PATH...]",
		Short: "Solve mazes in this process, with no servers",
		Long: `Solve mazes in this process, from standard input by default.

It prints a line per maze, in input order: the fewest moves (under costs, the least
cost), -1, invalid or failed. The reasons, and the verdicts that are not
correct, go to standard error.`,
		Example: `  mazeq solve < input.txt
  mazeq solve --json --rules zelda levels/
  mazeq solve --show level.txt
  mazeq solve level.txt -o level.png
  mazeq solve levels/ -o pictures/ --draw none`,
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().BoolVar(&c.json, "json", false, "print an object per maze, with its route or its reason")
	cmd.Flags().BoolVar(&c.show, "show", false, "draw each maze, with its route or what blocks it")
	cmd.Flags().BoolVar(&c.names, "names", false, "start each line with the maze's id and a tab")
	c.picture.add(cmd.Flags())
	cmd.Flags().Lookup("output").Usage += ", or each maze as a PNG in a FOLDER/"
	keepFromEnvironment(cmd.Flags(), "output")
	cmd.MarkFlagsMutuallyExclusive("json", "show")
	cmd.MarkFlagsMutuallyExclusive("output", "show")
	c.inputFlags.add(cmd.Flags())
	c.addQuestionFlags(cmd.Flags())
	c.solveFlags.add(cmd.Flags())
	c.addGateFlag(cmd.Flags())
	return cmd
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
	if source, err = c.preparePictures(source); err != nil {
		return err
	}
	c.tuneCollector()
	if c.concurrency < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(c.concurrency) // the reader and the collector keep to those CPUs too
	}

	var counts job.Counts
	var undrawn error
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
		if p.undrawn {
			undrawn = errUnanswered
		}
		_, err := p.results.WriteTo(out)
		return cmp.Or(p.err, err)
	})
	if err != nil {
		return err
	}
	return cmp.Or(c.judge(counts), undrawn)
}

func (c *solveCommand) preparePictures(source job.Source) (_ job.Source, err error) {
	switch {
	case c.picture.subject != "" && c.picture.file == "" && !c.show:
		return nil, errors.New("--draw needs --show or -o FILE")
	case !isFolder(c.picture.file):
		return c.picture.limit(source)
	}
	folder := c.picture.file
	c.picture.file = ""
	if err = c.picture.check(); err == nil {
		c.album, err = newAlbum(folder, ".png")
	}
	return source, err
}

func (c *solveCommand) print(ctx context.Context, p *printout, r *job.Result, pictureFile string) {
	p.counts = p.counts.Plus(r.Counts())
	if !r.Status.Answered() || r.Status == job.Unsolvable && !c.json && !c.show {
		p.reasons.WriteString(report.Explain(r.ID, r.Reason) + "\n")
	}
	if r.MaybeLonger && !c.json && !c.show {
		p.reasons.WriteString(report.Explain(r.ID, "the route wins, but a shorter one may exist") + "\n")
	}
	if r.Repair.Aim != "" && !c.json && !c.show {
		if words := r.RepairWords(nil); words != "" {
			p.reasons.WriteString(report.Explain(r.ID, words) + "\n")
		}
	}
	if v := r.Grade.Verdict; v != "" && !r.Grade.Correct() && (c.fail.Wrong || !c.json && !c.show) {
		p.reasons.WriteString(report.Explain(r.ID, string(v)+": "+r.Grade.Note) + "\n")
	}
	if objection := c.objection(r); objection != "" {
		p.reasons.WriteString(report.Explain(r.ID, objection) + "\n")
	}
	line := p.results.AvailableBuffer()
	if c.names && !c.json && !c.show { // those name each maze already
		line = append(append(line, report.Line(r.ID)...), '\t')
	}
	switch {
	case c.json:
		if line = column.Fresh.AppendJSON(line, r); c.album != nil {
			line = withPicture(line, pictureFile)
		}
	case c.show && r.Status.Answered():
		if err := c.picture.draw(ctx, &p.results, r.ID, r); err != nil {
			fmt.Fprintln(&p.reasons, report.Explain(r.ID, err.Error()))
		}
		line = nil
	case r.Status == job.Solved:
		line = play.AppendDecimal(line, r.Cost)
	case r.Status == job.Unsolvable:
		line = append(line, "-1"...)
	default:
		line = append(line, r.Status...)
	}
	p.results.Write(append(line, '\n'))
}

// withPicture adds the name of its file, or null, to the JSON of a result.
func withPicture(object []byte, file string) []byte {
	object = append(object[:len(object)-1], `,"picture":`...)
	if file == "" {
		return append(object, "null}"...)
	}
	object, _ = jsontext.AppendQuote(object, file) // invalid UTF-8 becomes U+FFFD
	return append(object, '}')
}
