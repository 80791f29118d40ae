package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/report"
)

// somePaths stands for an input that cannot be named again.
const somePaths = "PATH..."

// suggestFix returns the command that mends the broken levels of a batch, or "".
// Where answers are graded, a maze with no route is meant to have none.
func suggestFix(s db.Summary, inputs string) string {
	command := "mazeq fix "
	switch c := s.Counts; {
	case c.Answers > 0 || c.Unsolvable+c.Losable == 0:
		return ""
	case c.Losable > 0:
		command += "--safe "
	}
	return report.Line(command + cmp.Or(inputs, somePaths) + " -o fixed/")
}

// spell returns the arguments by which another command reads the same mazes.
func (f *inputFlags) spell(paths []string) string {
	var words []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, "--"+flag, report.ShellWord(value))
			}
		}
	}
	if f.rules != "classic" {
		add("rules", f.rules)
	}
	add("with", f.with...)
	add("tiles", f.tiles)
	add("field", f.fields...)
	add("extract", f.extract...)
	add("width", f.width)
	add("first-row", f.firstRow)
	add("pad", f.pad)
	if f.cell > 0 {
		add("cell", strconv.Itoa(f.cell))
	}
	const mostPaths = 5
	if len(paths) > mostPaths || slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path, "-") }) {
		return strings.Join(append(words, somePaths), " ")
	}
	for _, path := range paths {
		words = append(words, report.ShellWord(path))
	}
	return strings.Join(words, " ")
}
