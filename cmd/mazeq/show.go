package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/picture"
	"github.com/mazeq/mazeq/internal/report"
	"github.com/mazeq/mazeq/store"
)

func newShowCommand(s *servers) *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:   "show BATCH ID",
		Short: "Draw a stored maze with its route, or with what blocks it",
		Example: `  mazeq show nightly level-17
  mazeq show nightly level-17 -o level-17.svg`,
		Args: arguments(2, 2),
		RunE: s.using(func(ctx context.Context, args []string) error {
			draw := map[string]func(io.Writer, picture.Scene) error{".svg": picture.SVG, ".png": picture.PNG}[strings.ToLower(filepath.Ext(file))]
			if file != "" && draw == nil {
				return fmt.Errorf("the output file %q must end in .svg or .png", file)
			}
			result, err := s.findResult(ctx, args[0], args[1])
			if err != nil {
				return err
			}
			title := result.Batch + " / " + result.ID
			if !result.Status.Answered() {
				notice(fmt.Sprintf("%s is %s, so there is nothing to draw: %s", title, result.Status, result.Reason))
				return errUnanswered
			}
			if file == "" {
				return drawOnTerminal(os.Stdout, title, &result)
			}
			scene, err := sceneOf(title, &result)
			if err != nil {
				return err
			}
			var image bytes.Buffer // so that a failure leaves an old file alone
			if err := draw(&image, scene); err != nil {
				return err
			}
			return os.WriteFile(file, image.Bytes(), 0o666)
		}),
	}
	cmd.Flags().StringVarP(&file, "output", "o", "", "write a `file` that ends in .svg or .png")
	return cmd
}

// findResult returns the last result to be added under an id.
func (s *servers) findResult(ctx context.Context, batch, id string) (latest store.Result, err error) {
	results, err := s.store(ctx)
	if err != nil {
		return latest, err
	}
	found := 0
	for result, err := range results.Results(ctx, store.Filter{Batch: batch, ID: id}) {
		if err != nil {
			return latest, err
		}
		if result.ID != id { // an empty id matches all
			break
		}
		if found++; found == 1 || result.SubmittedAt.After(latest.SubmittedAt) {
			latest = result
		}
	}
	switch {
	case found == 0:
		sql := "SELECT id FROM mazeq.results WHERE batch = " + report.SQLString(batch)
		return latest, fmt.Errorf("the batch %q has no id %q; to list its ids: %s", batch, id, s.suggestion("query "+report.ShellWord(sql)))
	case found > 1:
		notice(fmt.Sprintf("%d mazes have this id, and this is the last of them to be added; sending an earlier one again does not move it up", found))
	}
	return latest, nil
}

func sceneOf(title string, r *store.Result) (picture.Scene, error) {
	rules, err := job.ParseRules(r.Rules)
	if err != nil {
		return picture.Scene{}, err
	}
	return picture.Scene{Title: title, Maze: r.Maze, Rules: rules.Rules, Result: r.Result}, nil
}

func drawOnTerminal(w io.Writer, title string, r *store.Result) error {
	scene, err := sceneOf(title, r)
	if err != nil {
		return err
	}
	if err := picture.Terminal(w, scene, useColor()); err != nil {
		return fmt.Errorf("%w; mazeq show -o FILE.png draws larger mazes", err)
	}
	return nil
}
