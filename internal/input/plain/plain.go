// Package plain reads mazes that are written as rows of text.
package plain

import (
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/lattice"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// Read reads the mazes in a text.
func Read(f *file.File) error {
	rules, err := f.NeedRules()
	if err != nil {
		return err
	}
	t := reader{file: f, lines: lines{source: f.Text(), syntax: newSyntax(rules, f.Tiles)}}
	f.Stalled = t.emitIfComplete
	return t.read()
}

// ReadOne reads text from inside a job, which must hold exactly one maze.
func ReadOne(f *file.File, text string, rules *job.Rules, shape file.Shape) (maze string, fault *job.Fault) {
	if bare := strings.TrimRight(text, "\n"); f.Width == 0 && !strings.Contains(bare, " ") && !f.MayBeFlat(bare) && rules.Solver.Check(bare) == nil {
		return bare, nil
	}
	if len(text) > 5*solver.MaxCells { // past the widest symbols and their line ends
		return "", file.FaultOf(file.ErrTooManyCells)
	}
	symbols := file.Symbols(rules)
	if !strings.Contains(symbols, `\`) {
		text = strings.ReplaceAll(strings.ReplaceAll(text, `\r\n`, "\n"), `\n`, "\n")
	}
	text = file.Tidy(text, symbols)

	count := 0
	inner := f.Inner(rules, func(j job.Job) error {
		count++
		if count == 1 {
			maze, fault = j.Maze, j.Fault
		}
		return nil
	})
	if lattice.IsIn(text, rules) {
		inner.Content = file.TextContent([]byte(text))
		if err := lattice.Read(inner); err != nil {
			return "", file.FaultOf(err)
		}
	} else {
		t := reader{file: inner, shape: shape, lines: lines{rest: text, syntax: newSyntax(rules, f.Tiles)}}
		_ = t.read() // only delivering could fail
	}
	switch {
	case fault != nil && file.IsStraySokoban(text, rules):
		return maze, file.FaultOf(f.StraySokoban())
	case count == 0:
		return "", job.NewFault(solver.BadShape, text, `"maze" has no cells`)
	case count > 1:
		return "", job.NewFault(solver.BadShape, text, `"maze" holds %d mazes, parted by blank rows or headers; a job takes one`, count)
	}
	return maze, fault
}

// StartsWithMaze reports whether a text opens with sound rows: a whole maze,
// two rows of one width, or a row that fits the header above it.
func StartsWithMaze(f *file.File) bool {
	rules, err := f.DefaultRules()
	if err != nil {
		return false
	}
	s := newSyntax(rules, f.Tiles)
	seen, wanted := 0, -1
	for _, text := range f.Lines(100) {
		text, _ = s.trim(text)
		if text == "" {
			continue
		}
		seen++
		r := s.row(text)
		sound := s.allSymbols(r.cells)
		hasStart := rules.StartAt != "" || strings.ContainsAny(r.cells, rules.Start) // wording a refusal takes long
		if sound && (r.width == wanted || seen == 1 && hasStart && rules.Solver.Check(r.cells) == nil) {
			return true
		}
		switch size, n := s.numbers(text); {
		case seen > maxTitleLines+3: // past a hint at the separator, a count, a title and a header
			return false
		case n >= 2 && size[0] > 0 && (seen > 1 || !sound || n == 2):
			wanted = size[1]
		case seen == 1 && sound:
			wanted = r.width
		default:
			wanted = -1
		}
	}
	return false
}
