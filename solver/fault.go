package solver

import (
	"fmt"
	"sync"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/grid"
)

func errorOf(f *grid.Fault) *Error {
	return &Error{Code: Code(f.Code), Reason: f.Reason, Row: f.Row, Column: f.Column}
}

// refusal returns the error for the fault of a maze, with a hint at the rules
// that would fit.
func (s *Solver) refusal(f *grid.Fault, maze string) *Error {
	err := errorOf(f)
	if err.Code == BadShape || err.Code == TooLarge {
		return err
	}
	for i, other := range presetLegends() {
		if other != nil && other.Check(maze) == nil {
			err.Reason += fmt.Sprintf("; the symbols fit the rules preset %q", presets[i].name)
			return err
		}
	}
	if err.Code == BadSymbol && utf8.ValidString(maze) {
		err.Reason += fmt.Sprintf("; the rules know only %.80q", s.legend.AllSymbols())
	}
	return err
}

// presetLegends has nil for a preset that is not complete by itself.
var presetLegends = sync.OnceValue(func() []*grid.Legend {
	legends := make([]*grid.Legend, len(presets))
	for i, p := range presets {
		legends[i], _ = grid.NewLegend(grid.Rules[Goal](p.rules))
	}
	return legends
})
