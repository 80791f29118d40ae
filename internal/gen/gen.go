// Package gen makes seeded mazes in families that stress a solver in different
// ways: a [Series] under the classic rules, and a [LevelFamily] under others. A
// [Quest] is for benchmarks, and package sift picks from any of them.
package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	cells "github.com/mazeq/mazeq/internal/maze/grid"
)

// MinSide is the least height and width in which every family of a Series fits.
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
	names := append(Classic(), QuestFamily)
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
	if s.Family != Mixed && builders[s.Family] == nil {
		return fmt.Errorf("unknown family %q; use %s or %s", s.Family, strings.Join(Names(), ", "), Mixed)
	}
	return checkSides(s.Height, s.Width, MinSide)
}

func checkSides(height, width, least int) error {
	switch side := min(height, width); {
	case side < minQuestSide:
		return fmt.Errorf("%d×%d is too small; each side is at least %d", height, width, least)
	case side < least:
		return fmt.Errorf("%d×%d is too small; each side is at least %d, or %d in the family %s", height, width, least, minQuestSide, QuestFamily)
	case height > cells.MaxCells/width:
		return fmt.Errorf("%d×%d is too large; the limit is %d cells", height, width, cells.MaxCells)
	}
	return nil
}

// FamilyOf returns the family of maze i, which is the one named unless that is Mixed.
func FamilyOf(name string, i int) string {
	if name == Mixed {
		return Families[i%len(Families)]
	}
	return name
}

// Maze returns maze i of a valid series, and the name of its family.
func (s Series) Maze(i int) (maze, family string) {
	family = FamilyOf(s.Family, i)
	g := newGrid(s.Height, s.Width, rand.New(rand.NewPCG(s.Seed, uint64(i))))
	builders[family](g)
	return g.String(), family
}
