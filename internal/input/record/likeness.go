package record

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/array"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/lattice"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/maze/answer"
)

// A likeness is how sure a value is to hold a maze. It serves only for advice, where a
// telling name adds 1.
type likeness int

const (
	unlike  likeness = 2 * iota
	flat             // one row, mostly of two symbols
	inProse          // rows among other lines
	allRows          // rows of one length, or an array of them
	itsName          // the column is called maze
)

var (
	mazeNames = regexp.MustCompile(`(?i)(maze|grid|map|level|board|cells|world|layout)[^.]*$`)
	oneMove   = regexp.MustCompile(`^(?i:up|down|left|right|north|south|west|east)$`)
	sentence  = regexp.MustCompile(`[a-z]{2} [a-z]{3}|` + oneMove.String())
)

const maxLooked = 64 << 10 // bytes of a value

// likeness also returns the pattern that cuts a maze out of prose.
func (c Column) likeness(f *file.File) (like likeness, pattern string) {
	if c.Name == "maze" {
		return itsName, ""
	}
	text := c.String()
	text = text[:min(len(text), maxLooked)]
	lines := strings.Split(strings.Trim(strings.ReplaceAll(text, "\r", ""), "\n"), "\n")
	if len(lines) == 1 {
		lines = strings.Split(text, `\n`)
	}
	first, end := longestGrid(lines)
	isAnswer, _ := c.mayBeAnswer()
	switch {
	case isArrayOfRows(c.Value) || lattice.HasTokens(text) || end-first > 1 && first == 0 && (end == len(lines) || len(text) == maxLooked):
		return allRows, ""
	case end-first > 2:
		return inProse, patternAfter(lines[:first])
	case len(lines) == 1 && !isAnswer && (len(text) > 1 && f.AllSymbols(text) && !tiles.IsNumber(text) || strings.HasSuffix(c.Name, ".maze") || isFlat(text)):
		return flat, ""
	}
	return unlike, ""
}

// isArrayOfRows leaves out lists of pairs, which are more often cells.
func isArrayOfRows(v Value) bool {
	if v.nested() == nil { // as Python or NumPy prints it
		text := v.String()
		return array.Starts(text) && strings.ContainsAny(text[1:], `["'`)
	}
	var rows []string
	members := v.members()
	for _, row := range members {
		if cells := len(row.members()); cells > 2 || cells == 2 && len(members) == 2 {
			rows = append(rows, strings.Repeat("#", cells))
		} else if row.isString() {
			rows = append(rows, row.String())
		} else {
			return false
		}
	}
	first, end := longestGrid(rows)
	return first == 0 && end > 1 && end == len(rows)
}

// longestGrid finds the most lines in a row that have one length and are no sentences.
func longestGrid(lines []string) (first, end int) {
	for from := 0; from < len(lines); {
		to, width := from, utf8.RuneCountInString(lines[from])
		for to < len(lines) && width > 1 && utf8.RuneCountInString(lines[to]) == width && !sentence.MatchString(lines[to]) {
			to++
		}
		if to-from > end-first {
			first, end = from, to
		}
		from = max(to, from+1)
	}
	return first, end
}

// patternAfter takes the lines from the end of some prose to a blank line, a fence or
// the end. Were more prose to follow at once, the maze would be refused.
func patternAfter(prose []string) string {
	lead, breaks := `\A`, ""
	for _, line := range slices.Backward(prose) {
		breaks += `\n`
		if words := strings.Fields(line); len(words) > 0 {
			lead = regexp.QuoteMeta(line[strings.LastIndex(line, words[len(words)-1]):])
			break
		}
	}
	return "(?s)" + lead + breaks + "(.*?)(?:\\n\\n|\\n```|$)"
}

// isFlat reports whether a line is mostly two symbols, as walls and floor make it.
func isFlat(text string) bool {
	counts, total := map[rune]int{0: 0, 1: 0}, 0
	for _, symbol := range text {
		if !strings.ContainsRune(", []", symbol) {
			counts[symbol]++
			total++
		}
	}
	sorted := slices.Sorted(maps.Values(counts))
	isDecimal := strings.Contains(text, ".") && tiles.IsNumber(text)
	return total >= 16 && 3*(sorted[len(sorted)-1]+sorted[len(sorted)-2]) >= 2*total && !isDecimal
}

// mayBeAnswer reports whether a value is a route, or a reply with an answer that a pattern would cut out.
func (v Value) mayBeAnswer() (is bool, pattern string) {
	text := v.String()
	switch {
	case strings.HasSuffix(strings.TrimSpace(text), "</answer>"): // a prompt goes on after its example
		return true, "tag"
	case strings.Contains(text, `\boxed{`) && !strings.Contains(text, `\boxed{}`):
		return true, "boxed"
	}
	claim, _ := answer.Read(text, answer.Grading{}, answer.Dialect{})
	return len(claim.Moves) > 1, ""
}

// LooksLikeMaze reports whether a value may be a whole maze under some rules:
// it has rows of one length, or an array's, or tokens, or it repeats a few symbols.
func LooksLikeMaze(text string) bool {
	text = text[:min(len(text), 16<<10)]
	rows := strings.SplitN(strings.ReplaceAll(strings.TrimLeft(text, "\n"), `\n`, "\n"), "\n", 3)
	if len(rows) > 1 && len(rows[0]) == len(rows[1]) || array.Starts(text) && strings.ContainsAny(text[1:], `["'`) {
		return true
	}
	if first, end := longestGrid(strings.Split(text, "\n")); end-first > 2 || lattice.HasTokens(text) {
		return true
	}
	symbols := map[rune]bool{}
	for _, symbol := range text {
		symbols[symbol] = true
	}
	isDecimal := strings.Contains(text, ".") && tiles.IsNumber(text)
	return len(text) >= 9 && len(symbols) <= min(len(text)/2, 16) && !isDecimal
}
