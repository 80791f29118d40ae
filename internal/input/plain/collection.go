package plain

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// Under the goal boxes a text is a collection, as Sokoban's are saved: levels
// whose rows may be short, among comments, titles, notes and solutions.

// maxCommentLines is how far ahead the end of a comment is looked for.
const maxCommentLines = 1000

// A spreadsheet's row starts with a semicolon too, if its first cell is blank.
var indentedCells = regexp.MustCompile(`^(;+"?[^;]"?)+;*$`)

// isComment reports whether a whole line is one, which counts as blank.
func (s *syntax) isComment(text string) bool {
	text = strings.TrimLeft(text, " \t"+file.ByteOrderMark)
	return !s.ascii[';'] && strings.HasPrefix(text, ";") && (!strings.ContainsAny(text, s.rules.Wall) || !indentedCells.MatchString(text))
}

// isLevelRow tells a row, even a mistyped one, from a note. In doubt it is a
// row, so that the level is refused and does not lose it.
func (s *syntax) isLevelRow(text string) bool {
	if s.tiles.Map != nil || s.allSymbols(text) {
		return true
	}
	var others, walls, things int
	for _, c := range text {
		switch {
		case !s.isSymbol(c):
			others++
		case strings.ContainsRune(s.rules.Wall, c):
			walls++
		case !strings.ContainsRune(s.rules.Floor, c):
			things++
		}
	}
	ends := []rune(strings.Trim(text, s.rules.Floor))
	isWall := func(i int) bool { return strings.ContainsRune(s.rules.Wall, ends[i]) }
	return others < walls+things || s.allSymbols(s.row(text).cells) ||
		walls > 1 && isWall(0) || isWall(len(ends)-1) && !strings.Contains(text, ":")
}

// atNote reports whether the next line is no row. Spaces alone are one, unless
// they are as wide as the row above or below.
func (t *reader) atNote(widthAbove int) bool {
	l := t.peek(0)
	if strings.Trim(l.text, " ") != "" {
		return !t.syntax.isLevelRow(l.text)
	}
	if t.shape == file.Stated || len(l.text) == widthAbove {
		return false
	}
	below := t.peek(1)
	return below == nil || below.afterGap || len(below.text) != len(t.peek(0).text) || !t.syntax.isLevelRow(below.text)
}

// atRuler reports whether the next line stands alone and has no wall or start, as in "-----" or "*** 1 ***".
func (t *reader) atRuler() bool {
	if rules := t.syntax.rules; rules.StartAt != "" || t.syntax.tiles.Map != nil || strings.ContainsAny(t.peek(0).text, rules.Wall+rules.Start) {
		return false
	}
	below := t.peek(1)
	return below == nil || below.afterGap || !t.syntax.isLevelRow(below.text)
}

// skipNotes goes on to the next maze, and reports whether there is one, and reading is to go on.
func (t *reader) skipNotes() bool {
	for t.syntax.collection && t.peek(0) != nil && !t.atHeader() && (t.atNote(0) || t.atRuler()) {
		if l := t.peek(0); strings.TrimSpace(l.text) != "" {
			t.notes.Add(t.file, l.number, l.text)
		}
		t.skip(t.commentLines())
	}
	return t.peek(0) != nil && t.notes.End(t.file) == nil // the file keeps the error
}

// endNotes refuses a text that is all notes, which may well be levels in other symbols.
func (t *reader) endNotes() error {
	if line, text := t.notes.First(); line > 0 && !t.found {
		return t.file.Refuse(line, job.NewFault(solver.BadSymbol, text, "no line is a row of a level; the rules know only %.80q", file.Symbols(t.syntax.rules)))
	}
	return t.notes.End(t.file)
}

// commentLines returns how many lines run from "Comment:" to "Comment-End:", which may show other boards, or else 1.
func (t *reader) commentLines() int {
	said := func(i int) string {
		return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(t.peek(i).text), "_", "-"))
	}
	if said(0) != "comment:" {
		return 1
	}
	for i := 1; i < maxCommentLines && t.peek(i) != nil && !strings.HasPrefix(said(i), "comment:"); i++ {
		if said(i) == "comment-end:" {
			return i + 1
		}
	}
	return 1
}

// IsStrayCollection reports whether a text starts with a whole level of Sokoban, under rules that cannot read it.
func IsStrayCollection(f *file.File) bool {
	const mostLines, mostBytes = 200, 32 << 10 // well within what can be seen, so that a level's end is its own
	rules, err := f.DefaultRules()
	if err != nil || rules.Goal == solver.GoalBoxes || f.Tiles != nil {
		return false
	}
	if start := file.Buffered(f.Text()); f.Disk != nil && bytes.IndexByte(start, '$') < 0 && bytes.IndexByte(start, '*') < 0 {
		return false // the shortcut for a folder of small files
	}
	s, level, size := newSyntax(rules, nil), "", 0
	for number, text := range f.Lines(mostLines) {
		trimmed, _ := s.trim(text)
		_, numbers := s.numbers(trimmed)
		switch size += len(text); {
		case number == mostLines || size > mostBytes:
			return false
		case file.IsSokobanRow(text):
			level += text + "\n"
		case trimmed != "" && text[0] != ';' && (numbers > 1 || s.allSymbols(s.row(trimmed).cells)):
			return false // a row under these rules, or a header, under which a pipe must not wait
		case level != "":
			return file.IsStraySokoban(level, rules)
		}
	}
	return file.IsStraySokoban(level, rules)
}
