// Package gen makes seeded mazes in families that stress a solver in different
// ways: a [Series] under the classic rules, and a [LevelFamily] under others.
package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	cells "github.com/mazeq/mazeq/internal/maze/grid"
)

// MinSide is the least height and width in which every family fits.
const MinSide = 20

// Mixed names the six Families, taken in turn.
const Mixed = "mixed"

// The families of a Series, in the groups that benchmarks report.
var (
	Families = []string{"scatter", "vault", "corridors", "rooms", "keyless", "crowded"}
	Shapes   = []string{"braided", "caves", "bands", "snake"}
	NoKeys   = []string{"labyrinth", "field"}
	Hardest  = []string{"dense", "gauntlet"}
)

var builders = map[string]func(*grid){
	"scatter": (*grid).scatter, "vault": (*grid).vault, "corridors": (*grid).corridors,
	"rooms": (*grid).rooms, "keyless": (*grid).keyless, "crowded": (*grid).crowded,
	"braided": (*grid).braided, "caves": (*grid).caves, "bands": (*grid).bands, "snake": (*grid).snake,
	"labyrinth": (*grid).labyrinth, "field": (*grid).field,
	"dense": (*grid).dense, "gauntlet": (*grid).gauntlet,
}

// Classic lists every family of a Series.
func Classic() []string { return slices.Concat(Families, Shapes, NoKeys, Hardest) }

// Names lists every family, of mazes and then of levels.
func Names() []string {
	names := Classic()
	for _, family := range LevelFamilies {
		names = append(names, family.Name)
	}
	return names
}

// A Series is an endless, repeatable run of mazes.
type Series struct {
	Family        string // one of Classic, or Mixed
	Height, Width int
	Seed          uint64
}

// Validate says why the series cannot be made, or returns nil.
func (s Series) Validate() error {
	switch {
	case s.Family != Mixed && builders[s.Family] == nil:
		return fmt.Errorf("unknown family %q; use %s or %s", s.Family, strings.Join(Names(), ", "), Mixed)
	case s.Height < MinSide || s.Width < MinSide:
		return fmt.Errorf("%d×%d is too small; each side is at least %d", s.Height, s.Width, MinSide)
	case s.Height > cells.MaxCells/s.Width:
		return fmt.Errorf("%d×%d is too large; the limit is %d cells", s.Height, s.Width, cells.MaxCells)
	}
	return nil
}

// Maze returns maze i of a valid series, and the name of its family.
func (s Series) Maze(i int) (maze, family string) {
	family = s.Family
	if family == Mixed {
		family = Families[i%len(Families)]
	}
	g := newGrid(s.Height, s.Width, rand.New(rand.NewPCG(s.Seed, uint64(i))))
	builders[family](g)
	return g.String(), family
}
