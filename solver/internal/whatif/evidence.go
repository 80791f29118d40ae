package whatif

import (
	"slices"
	"sync"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/general"
)

// A survey has what the plays of a maze with no route get to.
type survey struct {
	*play.Game
	stood   []bool      // by cell
	blocked []grid.Cell // the doors, gates and exits that are met and never entered
}

func newSurvey(g *grid.Grid, b budget.Budget) (*survey, error) {
	region, err := general.New(g).Region(b)
	if err != nil {
		return nil, err
	}
	s := &survey{Game: play.NewGame(g), stood: region.Stood}
	for _, at := range g.Marks {
		role := g.Tiles[at].Role()
		canBeShut := role == grid.Door || role == grid.Gate || role == grid.OpenGate || role == grid.Exit
		entered := s.stood[at] && (at != g.Start || region.BackAtExit)
		if canBeShut && !entered && s.isMet(at) {
			s.blocked = append(s.blocked, at)
		}
	}
	return s, nil
}

// isMet reports whether some play heads for a cell.
func (s *survey) isMet(at grid.Cell) bool {
	return slices.ContainsFunc(play.Moves[:], func(move play.Move) bool {
		from := s.Beside(at, move.Opposite())
		_, allowed := s.Ahead(from, move)
		return allowed && s.stood[from]
	})
}

// keysHad returns the kinds that are in hand in some play.
func (s *survey) keysHad() (kinds grid.KeySet) {
	if s.stood[s.Start] {
		kinds = s.StartHeld()
	}
	for _, at := range s.Marks {
		if tile := s.Tiles[at]; tile.Role() == grid.Key && s.stood[at] {
			kinds |= 1 << tile.Kind()
		}
	}
	return kinds
}

// An Inquiry looks into a maze with no route.
type Inquiry struct {
	grid   *grid.Grid
	budget budget.Budget
	survey func() (*survey, error) // under its own rules; made once
}

// NewInquiry returns an inquiry, each of whose searches has a budget.
func NewInquiry(g *grid.Grid, b budget.Budget) Inquiry {
	return Inquiry{g, b, sync.OnceValues(func() (*survey, error) { return newSurvey(g, b) })}
}

// Reach sums up how far one gets in a maze with no route.
type Reach struct {
	Keys  string // that can be had
	Doors string // the doors, gates and exits that are met and never open
	Cells int    // that can be stood on
}

// Evidence returns the maze's reach.
func (q Inquiry) Evidence() (r Reach, err error) {
	s, err := q.survey()
	if err != nil {
		return r, err
	}
	for _, stood := range s.stood {
		if stood {
			r.Cells++
		}
	}
	r.Keys = s.Spell(grid.Key, s.keysHad())
	met := s.SymbolsOf(s.blocked)
	for _, role := range []grid.Role{grid.Door, grid.Gate, grid.OpenGate, grid.Exit} {
		for _, symbol := range s.Symbols(role) {
			if met[symbol] {
				r.Doors += string(symbol)
			}
		}
	}
	return r, nil
}

// Region returns the same by cell, row by row.
func (q Inquiry) Region() (stood, blocked []bool, err error) {
	s, err := q.survey()
	if err != nil {
		return nil, nil, err
	}
	blocked = make([]bool, s.Height*s.Width)
	for row := range s.Height {
		stood = append(stood, s.stood[s.Cell(grid.Place{Row: row}):][:s.Width]...)
	}
	for _, at := range s.blocked {
		p := s.Place(at)
		blocked[p.Row*s.Width+p.Column] = true
	}
	return stood, blocked, nil
}
