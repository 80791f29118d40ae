package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/view/report"
	"github.com/mazeq/mazeq/solver"
)

type fixCommand struct {
	inputFlags
	solveFlags
	folder      string
	safe, force bool

	runner *runner.Runner
	album  *album // if there is a folder
}

func newFixCommand() *cobra.Command {
	var c fixCommand
	cmd := &cobra.Command{
		Use:   "fix PATH...",
		Short: "Mend broken levels with the fewest edits, with no servers",
		Long: `Find the fewest edits after which each level can be won, and say what they are.
With -o it also writes each level that it changed, as text, named after its id.

An edit opens a wall, removes a door, a gate or a one-way cell, or adds a key.
The exit status is 1 if a level is invalid, or was not mended or written.`,
		Example: `  mazeq fix level.txt
  mazeq fix --rules dungeon --safe levels/ -o fixed/`,
		Args: arguments(1, -1),
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().StringVarP(&c.folder, "output", "o", "", "write the mended levels in a `folder`")
	cmd.Flags().BoolVar(&c.safe, "safe", false, "also leave no way to lose")
	cmd.Flags().BoolVar(&c.force, "force", false, "overwrite files in the folder")
	keepFromEnvironment(cmd.Flags(), "output", "force")
	c.inputFlags.add(cmd.Flags())
	c.solveFlags.add(cmd.Flags())
	return cmd
}

func (c *fixCommand) aim() solver.Aim {
	if c.safe {
		return solver.AimSafe
	}
	return solver.AimWinnable
}

// fixes counts the levels by what became of them.
type fixes struct{ sound, mended, unmended, invalid, unwritten int64 }

func (c *fixCommand) run(ctx context.Context, paths []string) error {
	source, err := c.source(paths, "fix")
	if err != nil {
		return err
	}
	if c.folder != "" {
		if c.album, err = newAlbum(c.folder, ".txt"); err != nil {
			return err
		}
	}
	c.tuneCollector()
	c.runner = runner.New(c.timeLimit, c.memory)
	c.runner.Terse = true

	var total fixes
	out := exactOutput()
	err = inOrder(ctx, source, c.concurrency, nil, c.fixGroup, func(p *printout) error {
		total = fixes{total.sound + p.sound, total.mended + p.mended, total.unmended + p.unmended, total.invalid + p.invalid, total.unwritten + p.unwritten}
		_, err := p.results.WriteTo(out)
		_, _ = p.reasons.WriteTo(os.Stderr)
		return err
	})
	if err != nil {
		return err
	}
	return c.conclude(total)
}

// fixGroup is called in input order, so the same input gets the same names.
func (c *fixCommand) fixGroup(jobs []job.Job) task {
	files := make([]string, len(jobs))
	for i := 0; c.album != nil && i < len(jobs); i++ {
		files[i] = c.album.next(strings.TrimSuffix(jobs[i].ID, ".txt"))
	}
	return func(ctx context.Context, p *printout, i int) error {
		j := job.Job{ID: jobs[i].ID, Maze: jobs[i].Maze, Rules: jobs[i].Rules, Fault: jobs[i].Fault, AnyRoute: true, Repair: c.aim()}
		r, err := c.runner.Solve(ctx, &j)
		switch words := r.RepairWords(jobs[i].Origin); {
		case err != nil:
		case r.Status == job.Invalid:
			p.invalid++
			fmt.Fprintln(&p.reasons, report.Explain(j.ID, r.Reason))
		case !r.Repair.Found:
			p.unmended++
			fmt.Fprintln(&p.reasons, report.Explain(j.ID, strings.TrimSuffix(words+": "+r.Reason, ": ")))
		case r.Repair.Count == 0:
			p.sound++
		default:
			j.Maze, j.Repair = r.Repair.Maze, ""
			return c.deliver(ctx, p, &j, words, files[i])
		}
		return err
	}
}

// deliver solves a mended level, says what was done, and writes it if it has a file.
func (c *fixCommand) deliver(ctx context.Context, p *printout, mended *job.Job, words, file string) error {
	after, err := c.runner.Solve(ctx, mended)
	if err != nil {
		return err
	}
	if after.Solved { // or else finding any route passed a limit
		words += "; it then takes " + report.Length(int64(after.Steps), "move", after.Cost, after.MaybeLonger)
	}
	p.mended++
	fmt.Fprintln(&p.results, report.Line(mended.ID+": "+words))
	if file == "" {
		return nil
	}
	if err = c.write(file, mended.Maze+"\n"); errors.Is(err, fs.ErrExist) {
		p.unwritten++
		fmt.Fprintln(&p.reasons, report.Line(file+" exists, and is left as it is; --force overwrites it"))
		return nil
	}
	return err
}

// write never follows a link, which could lead out of the folder.
func (c *fixCommand) write(file, text string) error {
	name := file
	if c.force { // the old file stays until the new one is whole
		name = filepath.Join(filepath.Dir(file), fmt.Sprintf(".%s.%d", filepath.Base(file), os.Getpid()))
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Close()); err == nil && c.force {
		err = os.Rename(name, file)
	}
	if err != nil {
		_ = os.Remove(name)
	}
	return err
}

func (c *fixCommand) conclude(n fixes) error {
	all := n.sound + n.mended + n.unmended + n.invalid
	words := fmt.Sprintf("of %s, %d mended and %d already %s", report.Count(all, "level"), n.mended, n.sound, c.aim())
	switch {
	case n.mended > 0 && c.folder == "":
		words += "; -o FOLDER writes those that are mended"
	case n.mended > n.unwritten:
		words += fmt.Sprintf("; %s written in %s", report.Count(n.mended-n.unwritten, "file"), c.folder)
	}
	notice(words)
	if n.unmended > 0 {
		notice(fmt.Sprintf("%s not mended: %s", report.Count(n.unmended, "level"), job.KnownEdits))
	}
	if n.unmended+n.invalid+n.unwritten > 0 {
		return errUnanswered
	}
	return nil
}
