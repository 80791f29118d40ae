package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	wallGlyph    = "█"
	reachGlyph   = "·"
	sharedGlyph  = "+"
	blockedGlyph = "!"
	guideGlyph   = "∘"
	flagGlyph    = "✕"
	gridGlyphs   = wallGlyph + reachGlyph + guideGlyph + flagGlyph + "↑↓←→│"

	panelGap = "  "

	// maxPanelRows is how tall the panels may be together, which is a few screens.
	maxPanelRows = 120
)

var arrows = [...]string{0: " ", 'U': "↑", 'D': "↓", 'L': "←", 'R': "→"}

// panels returns the lines of the maze. A cell has room for one arrow, so a route
// that doubles back is shown in stages, side by side, if they fit.
func (t *terminal) panels() []string {
	stages := t.stages()
	columns := t.width*t.cellColumns + 2
	across := max(1, (screenColumns+len(panelGap))/(columns+len(panelGap)))
	if len(stages) < 2 || (len(stages)+across-1)/across*(t.height+4) > maxPanelRows {
		return append(t.panel(t.trail.legs), "")
	}

	var lines []string
	for row := range slices.Chunk(stages, across) {
		band := make([]string, t.height+3)
		for i, stage := range row {
			head := t.stageName(stage, columns)
			for y, line := range append([]string{head + padding(head, columns)}, t.panel(stage)...) {
				if i > 0 {
					band[y] += panelGap
				}
				band[y] += line
			}
		}
		band[0] = strings.TrimRight(band[0], " ")
		lines = append(append(lines, band...), "")
	}
	return lines
}

// stageName lists the stops of a stage of a route, or only the last if all do not
// fit. A trap or an answer may stop anywhere, so its stages give their moves.
func (t *terminal) stageName(stage []leg, columns int) string {
	if t.Subject != Route {
		return fmt.Sprintf("to %d", stage[len(stage)-1].end)
	}
	stops := []string{string(t.at(t.trail.from(stage[0])).label)}
	for _, l := range stage {
		stops = append(stops, string(t.at(t.trail.to(l)).label))
	}
	if name := strings.Join(stops, " → "); uniseg.StringWidth(name) <= columns {
		return name
	}
	return "→ " + stops[len(stage)]
}

// stages cuts the trail before each leg that meets an earlier one of its stage.
func (t *terminal) stages() [][]leg {
	var stages [][]leg
	stageOf := make([]int, len(t.cells)) // the last to use each cell, counting from 1
	for _, l := range t.trail.legs {
		meets := false
		for s := range t.trail.walk(l) {
			meets = meets || stageOf[s.from] == len(stages)
		}
		if meets { // as the first leg does, with stage 0
			stages = append(stages, nil)
		}
		stages[len(stages)-1] = append(stages[len(stages)-1], l)
		for s := range t.trail.walk(l) {
			stageOf[s.from] = len(stages)
		}
	}
	return stages
}

// panel returns the maze in a frame, with arrows for some legs.
func (t *terminal) panel(legs []leg) []string {
	signs := t.signs(legs)
	edge, side := strings.Repeat("─", t.width*t.cellColumns), t.paint(dim, "│")
	walls := t.paint(dim, strings.Repeat(wallGlyph, t.cellColumns))
	reach := t.sign(foreground(reachDotInk), reachGlyph)
	lines := []string{t.paint(dim, "┌"+edge+"┐")}
	for y := range t.height {
		var row strings.Builder
		for cell := y * t.width; cell < (y+1)*t.width; cell++ {
			switch s, alarm := t.at(cell), t.alarm(cell, legs); {
			case s.marked():
				row.WriteString(t.mark(s, alarm) + padding(string(s.label), t.cellColumns-1))
			case alarm == flagGlyph:
				row.WriteString(t.sign(background(alarmInk), arrows[t.flag.move]+flagGlyph))
			case s.isWall():
				row.WriteString(walls)
			case signs[cell] == "" && t.reached(cell):
				row.WriteString(reach)
			default:
				row.WriteString(cmp.Or(signs[cell], padding("", t.cellColumns)))
			}
		}
		lines = append(lines, side+row.String()+side)
	}
	return append(lines, t.paint(dim, "└"+edge+"┘"))
}

// signs returns, by cell, the arrows of some legs, and the guide where they are not.
func (t *terminal) signs(legs []leg) map[int]string {
	signs, walked := map[int]string{}, map[int]bool{}
	for s := range t.guide.walk(t.guide.whole()) {
		signs[s.from] = t.sign(foreground(guideInk), guideGlyph)
	}
	for _, l := range legs {
		for s := range t.trail.walk(l) {
			arrow := arrows[s.move]
			if walked[s.from] && !t.at(s.from).marked() {
				arrow, t.shared = arrow+sharedGlyph, true
			}
			signs[s.from], walked[s.from] = t.sign(foreground(l.ink), arrow), true
		}
	}
	return signs
}

func (t *terminal) sign(r rendition, glyphs string) string {
	return t.paint(r, glyphs) + padding(glyphs, t.cellColumns)
}

// alarm returns the glyph of what is wrong at a cell in the panel of some legs, or "".
func (t *terminal) alarm(cell int, legs []leg) string {
	switch f := t.flag; {
	case f != nil && f.cell == cell && (len(legs) == 0 || legs[0].first <= f.after && f.after <= legs[len(legs)-1].end):
		return flagGlyph
	case t.blocked(cell):
		return blockedGlyph
	}
	return ""
}

// mark returns a symbol's label, with the glyph of its look or else of an alarm.
func (t *terminal) mark(s *symbol, alarm string) string {
	label, r := string(s.label), foreground(s.ink)
	switch {
	case s.look == &startLook: // its ink is lost on a dark terminal
		r = inverse
	case s.solid:
		r = background(s.ink)
	}
	if alarm != "" {
		return t.paint(r, label) + t.paint(background(alarmInk), alarm)
	}
	return t.paint(r, label+s.glyph)
}
