package picture

import (
	"fmt"
	"image"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver"
)

// maxCaption is about how many bytes of a title or reason are shown. It has room
// for the longest batch name and id together.
const maxCaption = 1100

// printable excludes controls, bidi overrides and all that XML forbids. The two
// joiners are harmless, and emoji and Persian need them.
func printable(r rune) bool { return strconv.IsGraphic(r) || r == '\u200c' || r == '\u200d' }

// visible reports whether a character can be seen when it stands alone.
func visible(r rune) bool {
	return strconv.IsGraphic(r) && !unicode.IsSpace(r) && !unicode.IsMark(r) && uniseg.StringWidth(string(r)) > 0
}

// clean spells out each character that the medium cannot print, as in <U+001B>.
func (m medium) clean(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case out.Len() > maxCaption:
			return out.String() + "…"
		case m.prints(r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "<%U>", r)
		}
	}
	return out.String()
}

// summary is the line under the title.
func (b *board) summary() string {
	cells := b.inCells(image.Pt(b.width, b.height))
	size := fmt.Sprintf("%d×%d", cells.Y, cells.X)
	if b.Status == "" {
		return size
	}
	if b.edits != nil {
		size += ", after " + plural(len(b.edits), "edit")
	}
	switch size += ", "; {
	case b.isPriced():
		return fmt.Sprintf("%ssolved in %s at cost %s", size, plural(b.Steps, "move"), play.Decimal(b.Cost))
	case b.Solved:
		return size + "solved in " + plural(b.Steps, "move")
	case b.Status == job.Unsolvable && !b.Unknown.Has(solver.FactReach):
		return size + "unsolvable: " + plural(b.ReachableCells, "cell") + " in reach"
	}
	return size + string(b.Status)
}

// isPriced reports whether the best route costs other than its moves.
func (b *board) isPriced() bool { return b.Solved && b.Cost != float64(b.Steps) }

// guideName is that of the best route, beneath another.
func (b *board) guideName() string {
	if b.MaybeLonger {
		return "a winning route"
	} else if b.isPriced() {
		return "cheapest route"
	}
	return "shortest route"
}

// notes returns the paragraphs under the maze.
func (b *board) notes() (notes []string) {
	f := Find(b.Result)
	for _, sentence := range []string{f.Cause, f.Trap, b.repairWords, f.Answer} {
		if sentence != "" {
			notes = append(notes, b.clean(sentence))
		}
	}
	return append(notes, b.footnotes()...)
}

// footnotes say what the picture lacks, and what its stand-ins stand for.
func (b *board) footnotes() (notes []string) {
	if b.Status == job.Unsolvable && !b.hasRegion() {
		notes = append(notes, "the region in reach is not drawn, as finding it passed a limit")
	}
	var standIns []string
	for _, s := range b.markedSymbols() {
		if s.label != s.char && !s.placed {
			standIns = append(standIns, fmt.Sprintf("%c=%U", s.label, s.char))
		}
	}
	if standIns != nil {
		notes = append(notes, b.clean("stand-ins: "+strings.Join(standIns, " ")))
	}
	return notes
}

// A passage is some moves with a line of their own in the legend.
type passage struct {
	*trail
	leg
	text string // as in "0 → a  12 moves"
}

// passages returns the legs of a route. A trap or an answer is one passage, and
// the shortest route beneath it another.
func (b *board) passages() (passages []passage) {
	add := func(t *trail, l leg, name string) {
		passages = append(passages, passage{t, l, name + "  " + plural(l.end-l.first, "move")})
	}
	if b.Subject == Route {
		numbered := b.numbered()
		for i, l := range b.trail.legs {
			name := fmt.Sprintf("%c → %c", b.at(b.trail.from(l)).label, b.at(b.trail.to(l)).label)
			if pushes := b.trail.pushesOf(l); len(pushes) > 0 {
				name = "push to " + b.words(int(pushes[len(pushes)-1].to)) + ":"
			} else if len(b.trail.pushes) > 0 {
				name = fmt.Sprintf("to %c", b.at(b.trail.to(l)).label)
			}
			if numbered {
				name = fmt.Sprintf("%d. %s", i+1, name)
			}
			add(&b.trail, l, name)
		}
		return passages
	}
	if len(b.trail.legs) > 0 {
		add(&b.trail, b.trail.whole(), string(b.Subject))
	}
	if len(b.guide.legs) > 0 {
		add(&b.guide, b.guide.whole(), b.guideName())
	}
	return passages
}

// numbered reports whether the legs of a route need numbers, as their ends do
// not tell them apart.
func (b *board) numbered() bool {
	ends := map[*symbol]bool{}
	for _, l := range b.trail.legs {
		ends[b.at(b.trail.to(l))] = true
	}
	return b.Subject == Route && len(ends) < len(b.trail.legs) && len(b.trail.pushes) == 0
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// wrap breaks text into lines of at most the given columns, at spaces if it can.
func wrap(text string, columns int) []string {
	var lines []string
	for text != "" {
		end, used := 0, 0
		for g := uniseg.NewGraphemes(text); g.Next(); {
			if used += g.Width(); used > columns && end > 0 {
				break
			}
			_, end = g.Positions()
		}
		if end < len(text) {
			if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
				end = space
			}
		}
		lines = append(lines, text[:end])
		text = strings.TrimLeft(text[end:], " ")
	}
	return lines
}
