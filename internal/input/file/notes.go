package file

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// Notes takes the text between two mazes. That is skipped with a notice, unless it
// may be a maze in another form or in other symbols, which must not go missing.
type Notes struct {
	first, stray note
	last         int // the line of the last text

	top  note // of the lines that look like rows, if the last did
	rows int
}

type note struct {
	line int
	text string
}

// leastRows is what a maze with walls around it has.
const leastRows = 3

var (
	// These fit on a line: tokens, a job, and Sokoban's rows in run-length encoding.
	wholeMaze = regexp.MustCompile(`(?i)<ADJLIST_|"maze" *:|#\|.*#\|`)

	word       = regexp.MustCompile(`\pL{3}`)
	spacedWord = regexp.MustCompile(`\pL{3}[ :]`)
	solution   = regexp.MustCompile(`(?i)^[\d()]*[lurd][lurd\d()]*$`)
)

// Add takes a line that is not blank, or a further piece of the last.
func (n *Notes) Add(f *File, line int, text string) {
	at, last := note{line, strings.TrimSpace(text)}, n.last
	if n.last = line; n.stray.line > 0 {
		return
	}
	if n.first.line == 0 {
		n.first = at
	}
	switch {
	case line == last:
	case !f.looksLikeRow(at.text):
		n.rows = 0
	case line == last+1 && n.rows > 0 && goTogether(n.top.text, at.text):
		n.rows++
	default:
		n.top, n.rows = at, 1
	}
	switch {
	case n.rows == leastRows:
		n.stray = n.top
	case wholeMaze.MatchString(at.text) || f.isMazeOfOneRow(at.text):
		n.stray = at
	}
}

// looksLikeRow goes by the lack of words. Between two walls, letters are one only if a space ends them.
func (f *File) looksLikeRow(text string) bool {
	rim, _ := utf8.DecodeRuneInString(text)
	switch {
	case utf8.RuneCountInString(text) < leastRows || solution.MatchString(text) || strings.HasPrefix(text, "::"): // as a .sok file has its remarks
		return false
	case f.AllSymbols(text):
		return true
	case strings.HasSuffix(text, string(rim)):
		return !spacedWord.MatchString(strings.ReplaceAll(text, string(rim), "#"))
	}
	return !word.MatchString(text)
}

// goTogether reports whether a row is as wide as the top one, or has its first wall.
func goTogether(top, row string) bool {
	wall, _ := utf8.DecodeRuneInString(top)
	return utf8.RuneCountInString(top) == utf8.RuneCountInString(row) || strings.ContainsRune(row, wall)
}

func (f *File) isMazeOfOneRow(text string) bool {
	rules, err := f.DefaultRules()
	return err == nil && f.AllSymbols(text) && strings.ContainsAny(text, rules.Wall) && strings.ContainsAny(text, rules.Start)
}

// First returns the first of the notes, and its line or 0.
func (n *Notes) First() (line int, text string) { return n.first.line, n.first.text }

// End is called where a maze starts, and at the end of the file. Text inside a job,
// such as a prompt, may well show its one maze twice.
func (n *Notes) End(f *File) error {
	all := *n
	switch *n = (Notes{}); {
	case all.stray.line > 0 && f.Name != "":
		return f.Refuse(all.stray.line, job.NewFault(solver.BadShape, all.stray.text,
			"%.40q may start a maze in another form or in other symbols, and nothing is read from there to line %d; "+
				"give each form a file of its own, or remove those lines", all.stray.text, all.last).Cutting())
	case all.first.line > 0:
		f.NoticeOnce(all.first.line, "%.40q is taken for a note, like any other text between mazes", all.first.text)
	}
	return nil
}
