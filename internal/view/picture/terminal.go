package picture

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/bidi"

	"github.com/mazeq/mazeq/internal/job"
)

const (
	maxTerminalSide = 512
	screenColumns   = 80
)

// Terminal writes the scene as text, with ANSI colours if color is set and with
// no escape sequence otherwise. A maze of more than 512 rows or columns gives an
// error.
func Terminal(ctx context.Context, w io.Writer, s Scene, color bool) error {
	height, width := measure(s.Maze)
	if rules, err := job.ParseRules(s.Rules); err == nil && rules.Walls != "" {
		height, width = height/2, width/2
	}
	if max(height, width) > maxTerminalSide {
		return fmt.Errorf("the maze is %d×%d; the limit for a terminal is %d×%[3]d, and -o FILE.png draws any", height, width, maxTerminalSide)
	}
	b, err := newBoard(ctx, s, medium{prints: printable, labels: fitsGrid})
	if err != nil {
		return err
	}
	t := newTerminal(b, color)

	var lines []string
	for _, line := range wrap(b.clean(s.Title), screenColumns) {
		lines = append(lines, t.paint(bold, line))
	}
	lines = append(lines, b.summary(), "")
	lines = append(lines, t.panels()...)
	lines = append(lines, t.legendLines()...)
	for _, note := range b.notes() {
		lines = append(lines, wrap(note, screenColumns)...)
	}
	lines = append(lines, t.directions()...)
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
	edgeColumns int  // of an upright edge in a lattice
	shared      bool // whether a panel shows two legs in one cell
}

func newTerminal(b *board, color bool) *terminal {
	t := &terminal{board: b, color: color, cellColumns: 2}
	for _, s := range b.markedSymbols() {
		t.cellColumns = max(t.cellColumns, uniseg.StringWidth(string(s.label))+1)
	}
	if b.isLattice() {
		t.edgeColumns = t.widestEdge()
	}
	return t
}

// legendLines measures each entry apart from its colours, so that lines break
// in the same places with and without them.
func (t *terminal) legendLines() (lines []string) {
	used := screenColumns
	add := func(sign, meaning string) {
		const gap = "   "
		width := t.cellColumns + 1 + uniseg.StringWidth(meaning)
		if used+len(gap)+width > screenColumns {
			lines, used = append(lines, sign+" "+meaning), width
			return
		}
		lines[len(lines)-1] += gap + sign + " " + meaning
		used += len(gap) + width
	}
	for _, s := range t.samples() {
		add(t.mark(s, ""), s.title())
	}
	if s := t.blockedSample(); s != nil {
		add(t.mark(s, blockedGlyph), "closed")
	}
	if t.hasRegion() {
		add(t.paint(foreground(reachDotInk), reachGlyph), "in reach")
	}
	if len(t.guide.legs) > 0 {
		add(t.paint(foreground(guideInk), guideGlyph), t.guideName())
	}
	if t.shared {
		add(sharedGlyph, "several legs")
	}
	if t.edits != nil {
		add(t.paint(background(changeInk), editGlyph), t.changeName())
	}
	if t.bumped > 0 {
		add(t.paint(foreground(alarmInk), bumpGlyph), plural(t.bumped, "bump"))
	}
	if t.flag != nil {
		add(t.paint(background(alarmInk), flagGlyph), t.flag.text)
	}
	return lines
}

// directions spells out each passage, as in "0 → a  5 moves  R3 D R", so that it
// can be followed even where the grid shows another leg over it.
func (t *terminal) directions() (lines []string) {
	passages, indent := t.passages(), 0
	for _, p := range passages {
		indent = max(indent, uniseg.StringWidth(p.text)+2)
	}
	for _, p := range passages {
		head := t.paint(foreground(p.ink), p.text) + padding(p.text, indent)
		for _, line := range wrap(t.spell(p), screenColumns-indent) {
			lines = append(lines, head+line)
			head = padding("", indent)
		}
	}
	return lines
}

func (t *terminal) spell(p passage) string {
	var words []string
	run, count := rune(0), 0
	for s := range p.walk(p.leg) {
		if move := s.move.Symbol(); p.starts(s) && move != run {
			words = append(words, string(move))
			run, count = move, 1
		} else if p.starts(s) {
			count++
			words[len(words)-1] = fmt.Sprintf("%c%d", run, count)
		}
		if s.entered != s.to {
			words = append(words, "(jump to "+t.words(s.to)+")")
			run = 0
		}
	}
	return strings.Join(words, " ")
}

// padding returns the spaces that bring text up to a width.
func padding(text string, columns int) string {
	return strings.Repeat(" ", max(0, columns-uniseg.StringWidth(text)))
}

// A rendition is the parameters of an ANSI "select graphic rendition" sequence.
type rendition string

const (
	bold    rendition = "1"
	dim     rendition = "38;5;243"
	inverse rendition = "1;7"
)

func (t *terminal) paint(r rendition, text string) string {
	if !t.color {
		return text
	}
	return "\x1b[" + string(r) + "m" + text + "\x1b[0m"
}

func foreground(i ink) rendition { return rendition(fmt.Sprintf("1;38;5;%d", i.xterm())) }
func background(i ink) rendition { return rendition(fmt.Sprintf("1;38;5;231;48;5;%d", i.xterm())) }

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
