package array

import (
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

// looseRows returns the lines at the start of some text that each hold an array
// of single cells, as a loop prints the rows of a matrix.
func looseRows(text string) (rows string, count int) {
	for {
		s := scanner{rest: text[len(rows):]}
		first, _ := s.next()
		second, cell := s.next()
		if first != opening || second != bare && (second != quoted || utf8.RuneCountInString(cell) != 1) {
			return rows, count
		}
		inside, after, _ := strings.Cut(text[len(rows)+1:], "]")
		after = strings.TrimLeft(after, " ,")
		if strings.ContainsAny(inside, "[\n") || after != "" && after[0] != '\n' {
			return rows, count
		}
		rows, count = text[:len(text)-len(strings.TrimPrefix(after, "\n"))], count+1
	}
}

// readLooseRows reads such lines as one maze, unless each could be a square one.
func readLooseRows(f *file.File, rows string, count int, rules *job.Rules) (string, *job.Fault) {
	maze, fault := ReadOne(f, "["+rows+"]", rules)
	first, _, _ := strings.Cut(maze, "\n")
	if cells := utf8.RuneCountInString(first); cells != count && f.MayBeFlat(first) && rules.Solver.Check(first) == nil {
		return maze, file.FaultOf(file.BadShape("these %d lines could be the rows of one maze, or each a maze; say which with --width %d or --width square", count, cells))
	}
	return maze, fault
}

func firstRowLength(text string) int {
	s := scanner{rest: text}
	s.next()
	return s.countCells()
}
