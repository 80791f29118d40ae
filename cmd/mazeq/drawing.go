package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/view/picture"
	"github.com/mazeq/mazeq/solver"
)

// drawFlags say what a picture shows, and where it goes.
type drawFlags struct {
	file, subject string
}

var imageFormats = map[string]func(context.Context, io.Writer, picture.Scene) error{".svg": picture.SVG, ".png": picture.PNG}

func (f *drawFlags) add(flags *pflag.FlagSet) {
	flags.StringVarP(&f.file, "output", "o", "", "draw the maze in a `file` that ends in .svg or .png")
	flags.StringVar(&f.subject, "draw", "", "`what` to draw over the maze: answer, trap, route, repair or none (default: its answer, or else its trap, or else its route)")
	keepFromEnvironment(flags, "draw")
}

func (f *drawFlags) extension() string { return strings.ToLower(filepath.Ext(f.file)) }

func (f *drawFlags) check() error {
	if f.file != "" && imageFormats[f.extension()] == nil {
		return fmt.Errorf("the output file %q must end in .svg or .png", f.file)
	}
	if !slices.Contains([]picture.Subject{"", picture.Answer, picture.Trap, picture.Route, picture.Repair, picture.None}, picture.Subject(f.subject)) {
		return fmt.Errorf("--draw takes answer, trap, route, repair or none, not %q", f.subject)
	}
	return nil
}

// limit checks the flags, and reads the input ahead if it is for a file, which
// has room for one maze.
func (f *drawFlags) limit(source job.Source) (job.Source, error) {
	if err := f.check(); err != nil || f.file == "" {
		return source, err
	}
	var only *job.Job
	err := source(func(j job.Job) error {
		if only != nil {
			return errors.New("-o draws one maze, and the input has more; -o FOLDER/ draws them all")
		}
		only = &j
		return nil
	})
	if err == nil && only == nil {
		err = errors.New("the input has no maze to draw")
	}
	return func(emit func(job.Job) error) error { return emit(*only) }, err
}

// draw writes a result's picture to the file, or with none to a terminal.
func (f *drawFlags) draw(ctx context.Context, terminal io.Writer, title string, r *job.Result) error {
	scene := picture.Scene{Result: r, Title: title, Subject: picture.Subject(f.subject)}
	if scene.Subject == picture.Trap && !r.Analyze {
		return errors.New("this result has no trap to draw; traps are found with --analyze")
	}
	if scene.Subject == picture.Repair {
		var err error
		if scene, err = withRepair(ctx, scene); err != nil {
			return err
		}
	}
	if f.file == "" {
		return picture.Terminal(ctx, terminal, scene, useColor())
	}
	return writeWhole(f.file, func(w io.Writer) error { return imageFormats[f.extension()](ctx, w, scene) })
}

// withRepair finds the repair of a result that has none. A level with no edits to show is drawn as it is.
func withRepair(ctx context.Context, scene picture.Scene) (picture.Scene, error) {
	if j, ok := scene.Redo(); ok && j.Repair == "" {
		j = job.Job{Maze: j.Maze, Rules: j.Rules, AnyRoute: true, Repair: solver.AimWinnable}
		if scene.Losable {
			j.Repair = solver.AimSafe
		}
		found, err := runner.New(runner.DefaultTimeLimit, runner.DefaultMemory).Solve(ctx, &j)
		if err != nil {
			return scene, err
		}
		scene.Result = new(*scene.Result)
		scene.Repair = found.Repair
	}
	if scene.Repair.Count == 0 {
		scene.Subject = picture.Route
	}
	return scene, nil
}

// writeWhole leaves an old file alone if its new content cannot be made.
func writeWhole(file string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	if file == "-" {
		_, err := content.WriteTo(exactOutput())
		return err
	}
	return os.WriteFile(file, content.Bytes(), 0o666)
}
