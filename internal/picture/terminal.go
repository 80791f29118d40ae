package picture

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/bidi"
)

const (
	maxTerminalSide = 512
	screenColumns   = 80
)

// Terminal writes the scene as text, with ANSI colours if color is set and with
// no escape sequence otherwise. A maze of more than 512 rows or columns gives an
// error.
func Terminal(w io.Writer, s Scene, color bool) error {
	b, err := newBoard(s, medium{name: "a terminal", maxSide: maxTerminalSide, prints: printable, labels: fitsGrid})
	if err != nil {
		return err
	}
	t := &terminal{board: b, color: color, cellColumns: 2}
	for _, s := range b.symbols {
		t.cellColumns = max(t.cellColumns, uniseg.StringWidth(string(s.label))+1)
	}

	var lines []string
	for _, line := range wrap(b.clean(s.Title), screenColumns) {
		lines = append(lines, t.paint(bold, line))
	}
	lines = append(lines, b.summary(), "")
	lines = append(lines, t.panels()...)
	lines = append(lines, t.legend())
	for _, note := range b.notes() {
		lines = append(lines, wrap(note, screenColumns)...)
	}
	for _, l := range b.legs {
		lines = append(lines, t.directions(l)...)
	}
	_, err = io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

// fitsGrid rules out what would pass for the grid's own glyphs, and right-to-left
// letters, which would make a terminal reorder the row.
func fitsGrid(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return visible(r) && !strings.ContainsRune(gridGlyphs, r) &&
		!slices.Contains([]bidi.Class{bidi.R, bidi.AL, bidi.AN}, properties.Class())
}

type terminal struct {
	*board
	color       bool
	cellColumns int  // a label and the glyph of its role
	shared      bool // whether a panel shows two legs in one cell
}

func (t *terminal) legend() string {
	var entries []string
	for _, s := range t.samples() {
		entries = append(entries, t.mark(s, false)+" "+roleNames[s.role])
	}
	if s := t.blockedSample(); s != nil {
		entries = append(entries, t.mark(s, true)+" closed")
	}
	if !t.Result.Solved {
		entries = append(entries, t.paint(foreground(reachDotInk), reachGlyph)+" in reach")
	}
	if t.shared {
		entries = append(entries, sharedGlyph+" several legs")
	}
	return strings.Join(entries, "   ")
}

// directions spells out a leg, as in "0 → a  5 moves  R3 D R", so that it can be
// followed even where the grid shows another leg over it.
func (t *terminal) directions(l leg) []string {
	var moves []string
	for move, count := range l.straights() {
		if count == 1 {
			moves = append(moves, string(move))
		} else {
			moves = append(moves, fmt.Sprintf("%c%d", move, count))
		}
	}
	indent := 0
	for _, other := range t.legs {
		indent = max(indent, uniseg.StringWidth(t.describe(other))+2)
	}
	head := t.describe(l)
	head = t.paint(foreground(t.cells[l.to].ink()), head) + padding(head, indent)
	lines := wrap(strings.Join(moves, " "), screenColumns-indent)
	for i := range lines {
		lines[i], head = head+lines[i], padding("", indent)
	}
	return lines
}

// padding returns the spaces that bring text up to a width.
func padding(text string, columns int) string {
	return strings.Repeat(" ", max(0, columns-uniseg.StringWidth(text)))
}

// A look is the parameters of an ANSI "select graphic rendition" sequence.
type look string

const (
	bold    look = "1"
	dim     look = "38;5;243"
	inverse look = "1;7"
)

func (t *terminal) paint(l look, text string) string {
	if !t.color {
		return text
	}
	return "\x1b[" + string(l) + "m" + text + "\x1b[0m"
}

func foreground(i ink) look { return look(fmt.Sprintf("1;38;5;%d", i.xterm())) }
func background(i ink) look { return look(fmt.Sprintf("1;38;5;231;48;5;%d", i.xterm())) }

// xterm returns the nearest of the 6×6×6 colours that nearly all terminals have.
// Their levels are 0, 95, 135, 175, 215 and 255.
func (i ink) xterm() int {
	level := func(v uint8) int {
		if v < 48 {
			return 0
		}
		return max(1, (int(v)-35)/40)
	}
	c := i.rgba()
	return 16 + 36*level(c.R) + 6*level(c.G) + level(c.B)
}
