package solver

import (
	"fmt"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

func errorOf(f *grid.Fault) *Error {
	return &Error{Code: Code(f.Code), Reason: f.Reason, Row: f.Row, Column: f.Column}
}

// refusal returns the error for the fault of a maze, with a hint at the rules
// that would fit.
func (s *Solver) refusal(f *grid.Fault, maze string) *Error {
	err := errorOf(f)
	if err.Code == BadShape || err.Code == TooLarge || err.Code == BadPortal {
		return err
	}
	if name, legend := closestPreset(maze); name != "" {
		err.Reason += fmt.Sprintf("; the symbols fit the rules preset %q", name)
		if legend.StartAt != nil && legend.Symbols(grid.Wall) != nil { // no start shows which symbol is floor
			err.Reason += fmt.Sprintf(", whose wall is %q; %s", string(legend.Symbols(grid.Wall)), legend.IfSwapped())
		}
		return err
	}
	if err.Code == BadSymbol && utf8.ValidString(maze) {
		err.Reason += fmt.Sprintf("; the rules know only %.80q", s.legend.AllSymbols())
	}
	return err
}

// closestPreset returns the preset with the fewest symbols that a maze fits.
// One with many, such as letters, fits many mazes only by chance.
func closestPreset(maze string) (name string, legend *grid.Legend) {
	fewest := math.MaxInt
	for i, other := range presetLegends() {
		if other != nil && other.Valid(maze) && len(other.AllSymbols()) < fewest {
			name, legend, fewest = presets[i].name, other, len(other.AllSymbols())
		}
	}
	return name, legend
}

// presetLegends has nil for a preset that is not complete by itself.
var presetLegends = sync.OnceValue(func() []*grid.Legend {
	legends := make([]*grid.Legend, len(presets))
	for i, p := range presets {
		legends[i], _ = grid.NewLegend(grid.Rules[Goal](p.rules))
	}
	return legends
})
