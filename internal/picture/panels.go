package picture

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	wallGlyph    = "█"
	reachGlyph   = "·"
	sharedGlyph  = "+"
	blockedGlyph = "!"
	gridGlyphs   = wallGlyph + reachGlyph + "↑↓←→│"

	panelGap = "  "

	// maxPanelRows is how tall the panels may be together, which is a few screens.
	maxPanelRows = 120
)

var (
	arrows     = [...]string{'U': "↑", 'D': "↓", 'L': "←", 'R': "→"}
	roleGlyphs = [roleCount]string{start: "◆", exit: "*", key: "¬", door: "▒"}
)

// panels returns the lines of the maze. A cell has room for one arrow, so a route
// that doubles back is shown in stages, side by side, if they fit.
func (t *terminal) panels() []string {
	stages := t.stages()
	columns := t.width*t.cellColumns + 2
	across := max(1, (screenColumns+len(panelGap))/(columns+len(panelGap)))
	if len(stages) < 2 || (len(stages)+across-1)/across*(t.height+4) > maxPanelRows {
		return append(t.panel(t.legs), "")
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

// stageName lists the stops of a stage, or only the last if all do not fit.
func (b *board) stageName(stage []leg, columns int) string {
	stops := []string{string(b.cells[stage[0].from].label)}
	for _, l := range stage {
		stops = append(stops, string(b.cells[l.to].label))
	}
	if name := strings.Join(stops, " → "); uniseg.StringWidth(name) <= columns {
		return name
	}
	return "→ " + stops[len(stage)]
}

// stages cuts the route before each leg that meets an earlier one of its stage.
func (b *board) stages() [][]leg {
	var stages [][]leg
	stageOf := make([]int, len(b.cells)) // the last to use each cell, counting from 1
	for _, l := range b.legs {
		meets := false
		for cell := range b.walk(l) {
			meets = meets || stageOf[cell] == len(stages)
		}
		if meets { // as the first leg does, with stage 0
			stages = append(stages, nil)
		}
		stages[len(stages)-1] = append(stages[len(stages)-1], l)
		for cell := range b.walk(l) {
			stageOf[cell] = len(stages)
		}
	}
	return stages
}

// panel returns the maze in a frame, with arrows for some legs.
func (t *terminal) panel(legs []leg) []string {
	route := map[int]string{}
	for _, l := range legs {
		stroke := foreground(t.cells[l.to].ink())
		for cell, move := range t.walk(l) {
			arrow := arrows[move]
			if route[cell] != "" && !t.cells[cell].marked() {
				arrow, t.shared = arrow+sharedGlyph, true
			}
			route[cell] = t.paint(stroke, arrow) + padding(arrow, t.cellColumns)
		}
	}

	edge, side := strings.Repeat("─", t.width*t.cellColumns), t.paint(dim, "│")
	walls := t.paint(dim, strings.Repeat(wallGlyph, t.cellColumns))
	reach := t.paint(foreground(reachDotInk), reachGlyph) + padding(reachGlyph, t.cellColumns)
	lines := []string{t.paint(dim, "┌"+edge+"┐")}
	for y := range t.height {
		var row strings.Builder
		for cell := y * t.width; cell < (y+1)*t.width; cell++ {
			switch s := t.cells[cell]; {
			case s.marked():
				row.WriteString(t.mark(s, t.blocked[cell]) + padding(string(s.label), t.cellColumns-1))
			case s.role == wall:
				row.WriteString(walls)
			case t.reached[cell]:
				row.WriteString(reach)
			default:
				row.WriteString(cmp.Or(route[cell], padding("", t.cellColumns)))
			}
		}
		lines = append(lines, side+row.String()+side)
	}
	return append(lines, t.paint(dim, "└"+edge+"┘"))
}

// mark returns a symbol's label and the glyph of its role.
func (t *terminal) mark(s *symbol, blocked bool) string {
	label, glyph := string(s.label), roleGlyphs[s.role]
	switch {
	case blocked:
		return t.paint(background(s.ink()), label) + t.paint(background(blockedInk), blockedGlyph)
	case s.role == key:
		return t.paint(foreground(s.ink()), label+glyph)
	case s.role == start:
		return t.paint(inverse, label+glyph)
	}
	return t.paint(background(s.ink()), label+glyph)
}
