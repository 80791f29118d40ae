package picture

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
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

// chooseLabels gives each symbol that the medium cannot show a stand-in that no
// other symbol has: if possible, the one that the preset "letters" would use.
func (b *board) chooseLabels() {
	taken := map[rune]bool{}
	for _, s := range b.symbols {
		if b.labels(s.char) {
			s.label, taken[s.char] = s.char, true
		}
	}
	const spare = "23456789zyxwvutsrqponmlkjihgfedcbaZYXWVUTSRQPONMLKJIHGFEDCBA"
	for _, s := range b.symbols {
		if s.label == s.char {
			continue
		}
		usual := [roleCount]rune{start: '0', exit: '1', key: 'a' + rune(s.kind), door: 'A' + rune(s.kind)}[s.role]
		for _, r := range string(usual) + spare {
			if !taken[r] {
				s.label, taken[r] = r, true
				break
			}
		}
	}
}

// summary is the line under the title.
func (b *board) summary() string {
	size := fmt.Sprintf("%d×%d", b.height, b.width)
	if b.Result.Solved {
		return size + ", solved in " + plural(b.Result.Steps, "move")
	}
	return size + ", unsolvable: " + plural(b.Result.ReachableCells, "cell") + " in reach"
}

// notes returns the paragraphs under the maze: why it has no route, and what
// the stand-ins stand for.
func (b *board) notes() []string {
	var notes, standIns []string
	if !b.Result.Solved {
		notes = append(notes, b.clean(b.Result.Reason))
	}
	for _, s := range b.symbols {
		if s.label != s.char {
			standIns = append(standIns, fmt.Sprintf("%c=%U", s.label, s.char))
		}
	}
	if standIns != nil {
		notes = append(notes, b.clean("stand-ins: "+strings.Join(standIns, " ")))
	}
	return notes
}

// describe returns a leg's line of the legend, as in "0 → a  12 moves".
func (b *board) describe(l leg) string {
	return fmt.Sprintf("%c → %c  %s", b.cells[l.from].label, b.cells[l.to].label, plural(len(l.moves), "move"))
}

// samples returns one symbol of each role in the maze, for the legend.
func (b *board) samples() []*symbol {
	return slices.CompactFunc(slices.Clone(b.symbols), func(x, y *symbol) bool { return x.role == y.role })
}

// blockedSample returns a symbol that blocks the way, or nil.
func (b *board) blockedSample() *symbol {
	if cell := slices.Index(b.blocked, true); cell >= 0 {
		return b.cells[cell]
	}
	return nil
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
