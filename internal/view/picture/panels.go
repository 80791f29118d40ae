package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	panelGap = "  "

	// maxPanelRows is how tall the panels may be together, which is a few screens.
	maxPanelRows = 120
)

// panels returns the lines of the maze. A cell has room for one arrow, so a route
// that doubles back is shown in stages, side by side, if they fit.
func (t *terminal) panels() []string {
	stages := t.stages()
	columns, rows := t.panelSize()
	across := max(1, (screenColumns+len(panelGap))/(columns+len(panelGap)))
	if len(stages) < 2 || (len(stages)+across-1)/across*(rows+2) > maxPanelRows {
		return append(t.panel(t.trail.legs), "")
	}

	var lines []string
	for row := range slices.Chunk(stages, across) {
		band := make([]string, rows+1)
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
// fit. A trap, an answer or a push may stop anywhere, so its stages give their moves.
func (t *terminal) stageName(stage []leg, columns int) string {
	if t.Subject != Route || len(t.trail.pushes) > 0 {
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

func (t *terminal) panelSize() (columns, rows int) {
	if t.isLattice() {
		return t.width/2*(t.cellColumns+1+t.edgeColumns) + t.edgeColumns, t.height
	}
	return t.width*t.cellColumns + 2, t.height + 2
}

// panel returns the maze as it is before some legs, with arrows for them. Its own walls frame a lattice.
func (t *terminal) panel(legs []leg) (lines []string) {
	signs, shifted := t.signs(legs), map[int]*symbol{}
	if len(legs) > 0 {
		shifted = t.shifted(legs[0].first)
	}
	for y := range t.height {
		var row strings.Builder
		for cell := y * t.width; cell < (y+1)*t.width; cell++ {
			text := t.cell(cell, cmp.Or(shifted[cell], t.at(cell)), signs[cell], t.alarm(cell, signs[cell], legs))
			if t.isLattice() {
				text = t.latticeCell(cell, text)
			}
			row.WriteString(text)
		}
		lines = append(lines, row.String())
	}
	if t.isLattice() {
		return lines
	}
	edge, side := strings.Repeat("─", t.width*t.cellColumns), t.paint(dim, "│")
	for y, line := range lines {
		lines[y] = side + line + side
	}
	return slices.Concat([]string{t.paint(dim, "┌"+edge+"┐")}, lines, []string{t.paint(dim, "└"+edge+"┘")})
}
