// Package input turns files and messages into jobs.
//
// Nothing is dropped or guessed in silence. Input that cannot be read as meant
// becomes an invalid job whose reason gives the place, and reading goes on
// with the next maze. Memory depends on the largest maze, not on the file.
//
// This package finds the files, and picks a decoder from its table of formats.
// Each decoder is a package below it.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

// A Reader reads jobs from paths.
type Reader struct {
	file.Options

	RelativeIDs bool         // ids leave out the folder that was given
	Stdin       io.Reader    // what the path "-" reads
	Notice      func(string) // told of whatever is skipped; may be nil

	// CaughtUp, if set, has room for one signal. It gets one whenever all that
	// has come from a pipe is emitted, and no more is waiting.
	CaughtUp chan<- struct{}

	RulesFile, TilesFile fs.FileInfo // if set, they are skipped in a folder
}

// Source returns the jobs in some files and folders. It fails at once if a
// path does not exist. The source itself reads all that it can before it
// reports a file that would not open or a path that held no maze.
func (r Reader) Source(paths []string) (job.Source, error) {
	if err := r.checkRules(); err != nil {
		return nil, fmt.Errorf("--rules: %w", err)
	}
	if err := r.checkOverruled(); err != nil {
		return nil, fmt.Errorf("--with: %w", err)
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil && path != "-" {
			return nil, file.PathError(err)
		}
	}
	if r.Notice == nil {
		r.Notice = func(string) {}
	}
	return func(emit func(job.Job) error) error {
		w := walk{Reader: r, emit: emit, formats: newFormats()}
		for _, path := range paths {
			if err := w.given(path); err != nil {
				return err
			}
		}
		return errors.Join(errors.Join(w.problems...), r.checkUnused())
	}, nil
}

// checkUnused tells of the names in --tiles that matched nothing. A wall among them
// may have been meant for tiles that were passed over, and then no result can be trusted.
func (r Reader) checkUnused() error {
	var wall string
	if rules, _ := r.RulesFor(""); rules != nil {
		wall = rules.Wall
	}
	walls, names := r.Tiles.Unused(wall)
	if !walls.Empty() && !r.Tiles.PassedOver.Empty() {
		return fmt.Errorf("--tiles: no wall is called %v, and some tiles of %v have no entry, so the results may lack walls; "+
			"mend the name, or give those layers null", walls, r.Tiles.PassedOver)
	}
	if names.Join(&walls); !names.Empty() {
		r.Notice(fmt.Sprintf("--tiles: nothing matched %v", names))
	}
	return nil
}

// checkOverruled refuses a symbol given by --with that a place in the rules would make floor.
func (r Reader) checkOverruled() error {
	rules, _ := r.RulesFor("") // each job reports rules that are not valid
	if rules == nil {
		return nil
	}
	for _, end := range [][2]string{{"start", rules.StartAt}, {"exit", rules.ExitAt}} {
		if field, place := end[0], end[1]; place != "" && r.Sets(field) && !r.Sets(field+"_at") {
			return fmt.Errorf("the rules put the %[1]s at %[2]s, wherever its symbol is; "+
				"to go by the symbol add --with %[1]s_at=, and to keep the place add --with %[1]s_at=%[2]s", field, place)
		}
	}
	return nil
}

// checkRules refuses an object that nothing can complete. Settings may suit
// only the jobs' own rules, and a file may complete a preset.
func (r Reader) checkRules() error {
	if !strings.Contains(r.Rules, "{") || r.With != nil || r.Fields != nil {
		return nil
	}
	_, err := r.RulesFor("")
	return err
}
