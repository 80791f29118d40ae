// Package gen makes seeded mazes in families that stress a solver in different
// ways: a [Series] under the classic rules, and a [LevelFamily] under others.
package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

// MinSide is the least height and width in which every family fits.
const MinSide = 20

// Mixed names all the families, taken in turn.
const Mixed = "mixed"

// Families names the families.
var Families = []string{"scatter", "vault", "corridors", "rooms", "keyless", "crowded"}

var builders = []func(*grid){(*grid).scatter, (*grid).vault, (*grid).corridors, (*grid).rooms, (*grid).keyless, (*grid).crowded}

// Names lists every family, of mazes and then of levels.
func Names() []string {
	names := slices.Clone(Families)
	for _, family := range LevelFamilies {
		names = append(names, family.Name)
	}
	return names
}

// A Series is an endless, repeatable run of mazes.
type Series struct {
	Family        string // one of Families, or Mixed
	Height, Width int
	Seed          uint64
}

// Validate says why the series cannot be made, or returns nil.
func (s Series) Validate() error {
	switch {
	case s.Family != Mixed && !slices.Contains(Families, s.Family):
		return fmt.Errorf("unknown family %q; use %s or %s", s.Family, strings.Join(Names(), ", "), Mixed)
	case s.Height < MinSide || s.Width < MinSide:
		return fmt.Errorf("%d×%d is too small; each side is at least %d", s.Height, s.Width, MinSide)
	case s.Height > solver.MaxCells/s.Width:
		return fmt.Errorf("%d×%d is too large; the limit is %d cells", s.Height, s.Width, solver.MaxCells)
	}
	return nil
}

// Maze returns maze i of a valid series, and the name of its family.
func (s Series) Maze(i int) (maze, family string) {
	which := slices.Index(Families, s.Family)
	if which < 0 {
		which = i % len(Families)
	}
	g := newGrid(s.Height, s.Width, rand.New(rand.NewPCG(s.Seed, uint64(i))))
	builders[which](g)
	return g.String(), Families[which]
}
