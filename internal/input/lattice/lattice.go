// Package lattice reads mazes whose walls stand between their cells: drawings
// with posts, and the tokens of maze-dataset. Each becomes the 2H+1 rows of 2W+1
// symbols that rules with walls=between take.
package lattice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

const between = "between"

// maxTitleLines is how far down a file its first maze may start.
const maxTitleLines = 30

// Starts reports whether a file opens with tokens, or with a drawing under rules
// that can read one. Under others it may be the frame of a title.
func Starts(f *file.File) bool {
	rules, err := f.DefaultRules()
	return startsWithTokens(f) || err == nil && rules.Walls == between && (f.StartsWith("+") || f.StartsWith("o")) && readerFor(f, 1) != nil
}

// startsWithTokens lets them be in a list, and on a line of any length.
func startsWithTokens(f *file.File) bool {
	opening := ""
	for n := 1; n <= len(`[['`) && len(f.Solid(n)) == n && strings.Trim(f.Solid(n), `["'`) == ""; n++ {
		opening = f.Solid(n)
	}
	return f.StartsWith(opening + listStart)
}

// Is reports whether a file has a drawing or tokens, perhaps under a title.
func Is(f *file.File) bool { return readerFor(f, maxTitleLines) != nil }

// Read reads a file that Starts or Is.
func Read(f *file.File) error {
	rules, err := f.NeedRules()
	if err != nil {
		return err
	}
	if !startsWithTokens(f) {
		if read := readerFor(f, maxTitleLines); read != nil {
			return read(f, rules)
		}
	}
	return readTokens(f, rules)
}

// IsIn reports whether the text of a job's maze is a drawing or tokens.
func IsIn(text string, rules *job.Rules) bool {
	top, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return isTop(top, rules) || HasTokens(text)
}

// HasTokens reports whether a maze of maze-dataset starts in some text.
func HasTokens(text string) bool { return strings.Contains(text, listStart) }

// readerFor looks at so many lines that are not blank, and returns nil if no maze starts in them.
func readerFor(f *file.File, lines int) func(*file.File, *job.Rules) error {
	rules, _ := f.DefaultRules()
	for _, line := range f.Lines(4 * maxTitleLines) {
		switch line = strings.TrimSpace(line); {
		case line == "":
			continue
		case HasTokens(line):
			return readTokens
		case rules != nil && isTop(line, rules):
			return readDrawings
		}
		if lines--; lines == 0 {
			break
		}
	}
	return nil
}

// wrongRules returns the fault of a maze under rules that take its walls for cells,
// with the flag to give: the first of some presets that fits, or else the last.
func wrongRules(f *file.File, rules *job.Rules, form string, fits func(*job.Rules) bool, presets ...string) *job.Fault {
	o, setting := f.Options, job.Setting{Field: "walls", Value: between}
	reason := form + " walls between cells, and the rules lack walls=between"
	if amended, err := job.ParseRules(rules.JSON, setting); err == nil && fits(amended) {
		o.With = append(slices.Clone(o.With), setting)
		return job.NewFault(solver.BadShape, form, "%s%s", reason, f.Advice("to add it", o))
	}
	for _, name := range presets {
		o.Rules = strconv.Quote(name)
		if preset, err := job.ParseRules(o.Rules); err == nil && fits(preset) {
			break
		}
	}
	return job.NewFault(solver.BadShape, form, "%s, which the preset %s has%s", reason, o.Rules, f.Advice("to use it", o))
}

// lacks returns the fault of rules that have no symbol to write for a part of a maze.
func lacks(part string) *job.Fault {
	return job.NewFault(solver.BadRules, part, "the rules name no %q symbol, which this form of maze needs", part)
}

func badShape(format string, args ...any) *job.Fault {
	reason := fmt.Sprintf(format, args...)
	return job.NewFault(solver.BadShape, reason, "%s", reason)
}

const placeAdvice = "; --with start_at=ROW,COLUMN and --with exit_at=ROW,COLUMN give places, counted in cells from 0"
