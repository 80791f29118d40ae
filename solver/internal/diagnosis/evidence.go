package diagnosis

import (
	"sync"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// A survey has what the plays of a maze with no route get to.
type survey struct {
	*play.Game
	play.Region
}

// keysHad returns the kinds that are in hand in some play.
func (s *survey) keysHad() (kinds grid.KeySet) {
	if s.Stood[s.Start] {
		kinds = s.StartHeld()
	}
	for _, at := range s.Marks {
		if tile := s.Tiles[at]; tile.Role() == grid.Key && s.Stood[at] {
			kinds |= 1 << tile.Kind()
		}
	}
	return kinds
}

// An Inquiry looks into a level with no route.
type Inquiry struct {
	level  search.Level
	survey func() (*survey, error) // under its own rules; made once
}

// NewInquiry returns the inquiry into a level.
func NewInquiry(l search.Level) Inquiry {
	return Inquiry{l, sync.OnceValues(func() (*survey, error) {
		region, err := l.Region()
		return &survey{l.Game, region}, err
	})}
}

// Reach returns how far one gets.
func (q Inquiry) Reach() (r Reach, err error) {
	s, err := q.survey()
	if err != nil {
		return r, err
	}
	for at, stood := range s.Stood {
		if stood && (!s.Between || s.Site(s.Place(grid.Cell(at))) == grid.Room) {
			r.Cells++
		}
	}
	r.Keys = s.Spell(grid.Key, s.keysHad())
	met := s.SymbolsOf(s.Blocked)
	for _, role := range []grid.Role{grid.Door, grid.Gate, grid.OpenGate, grid.Exit} {
		for _, symbol := range s.Symbols(role) {
			if met[symbol] {
				r.Doors += string(symbol)
			}
		}
	}
	return r, nil
}
