package picture

import (
	"image"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

const (
	wallGlyph    = "█"
	reachGlyph   = "·"
	sharedGlyph  = "+"
	blockedGlyph = "!"
	bumpGlyph    = "¤"
	guideGlyph   = "∘"
	editGlyph    = "✱"
	flagGlyph    = "✕"
	gridGlyphs   = wallGlyph + reachGlyph + guideGlyph + editGlyph + flagGlyph + "↑↓←→↖↗↙↘╱○" + junctions
)

func arrow(heading image.Point) string {
	return string([]rune("↖↑↗← →↙↓↘")[3*heading.Y+heading.X+4])
}

// A sign is what a trail leaves in a cell: an arrow, and perhaps a second glyph.
type sign struct {
	glyphs string
	ink    ink
}

// cell shows a surface in the second column, unless a sign needs both.
func (t *terminal) cell(cell int, s *symbol, left sign, alarm string) string {
	if left.glyphs == "" && t.reached(cell) {
		left = sign{reachGlyph, reachDotInk}
	}
	switch {
	case alarm == editGlyph && s.standsOut():
		return t.paint(foreground(s.ink), string(s.label)) + t.paint(background(changeInk), alarm) + padding(string(s.label), t.cellColumns-1)
	case alarm == editGlyph:
		return t.sign(background(changeInk), string([]rune(left.glyphs + " ")[0])+alarm)
	case s.standsOut():
		return t.mark(s, alarm) + padding(string(s.label), t.cellColumns-1)
	case alarm == flagGlyph:
		return t.sign(background(alarmInk), arrow(t.flag.heading)+flagGlyph)
	case s.isWall():
		return t.paint(dim, strings.Repeat(wallGlyph, t.cellColumns))
	case left.glyphs == "" && !s.marked():
		return padding("", t.cellColumns)
	case left.glyphs == "":
		return " " + t.mark(s, "") + padding(s.surfaceGlyph(), t.cellColumns-1)
	case s.marked() && uniseg.StringWidth(left.glyphs) == 1:
		return t.paint(foreground(left.ink), left.glyphs) + t.mark(s, "") + padding(s.surfaceGlyph(), t.cellColumns-1)
	}
	return t.sign(foreground(left.ink), left.glyphs)
}

// signs returns, by cell, the arrows and bumps of some legs, and the guide where they are not.
func (t *terminal) signs(legs []leg) map[int]sign {
	signs, walked := map[int]sign{}, map[int]bool{}
	for s := range t.guide.walk(t.guide.whole()) {
		signs[s.from] = sign{guideGlyph, guideInk}
	}
	for _, l := range legs {
		for s := range t.trail.walk(l) {
			glyphs := arrow(heading(s.move))
			if walked[s.from] && !t.at(s.from).standsOut() && t.site(s.from) == grid.Room {
				glyphs, t.shared = glyphs+sharedGlyph, true
			}
			signs[s.from], walked[s.from] = sign{glyphs, l.ink}, true
		}
	}
	for _, bump := range t.bumps {
		if first := []rune(signs[bump.cell].glyphs + " ")[0]; bump.isAmong(legs) {
			signs[bump.cell] = sign{string(first) + bumpGlyph, alarmInk}
		}
	}
	return signs
}

func (t *terminal) sign(r rendition, glyphs string) string {
	return t.paint(r, glyphs) + padding(glyphs, t.cellColumns)
}

// alarm returns the glyph of what is wrong at a cell in the panel of some legs, or "".
func (t *terminal) alarm(cell int, left sign, legs []leg) string {
	switch {
	case t.flag != nil && t.flag.cell == cell && t.flag.isAmong(legs):
		return flagGlyph
	case strings.HasSuffix(left.glyphs, bumpGlyph):
		return bumpGlyph
	case t.blocked(cell):
		return blockedGlyph
	case t.isEdited(cell):
		return editGlyph
	}
	return ""
}

// mark returns a symbol's label, with the glyph of its look or else of an alarm.
func (t *terminal) mark(s *symbol, alarm string) string {
	label, r := string(s.label), foreground(s.ink)
	switch {
	case s.rank == underfoot:
		return t.paint(r, s.surfaceGlyph())
	case s.look == &startLook: // its ink is lost on a dark terminal
		r = inverse
	case s.solid:
		r = background(s.ink)
	}
	if alarm != "" {
		return t.paint(r, label) + t.paint(background(alarmInk), alarm)
	}
	if s.look == &boxLook && s.surface&grid.Target != 0 {
		return t.paint(foreground(targetInk), label+"◙")
	}
	return t.paint(r, label+s.glyph)
}

// surfaceGlyph is the label of floor that has a cost, as the legend gives that.
func (s *symbol) surfaceGlyph() string {
	if s.cost > 1 {
		return string(s.label)
	}
	return s.glyph
}
