package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A LevelFamily makes levels: mazes that need more than the classic rules. Its
// size counts what makes it hard.
type LevelFamily struct {
	Name   string
	Preset string   // the rules that its levels are for
	With   []string // changes to those, as FIELD=VALUE
	Counts string   // what its size counts
	Usual  int      // a size that is quick to solve
	most   int      // the largest size that fits in a maze
	build  func(size int, rng *rand.Rand) *grid
}

// LevelFamilies lists the families of levels.
var LevelFamilies = []LevelFamily{
	{"dungeon", "dungeon", nil, "locked doors", 12, 4800, dungeon},
	{"picnic", "dungeon", nil, "items", 12, 500, picnic},
	{"machine", "dungeon", nil, "rooms on a side", 8, 800, machine},
	{"rubble", "wall-break", nil, "cells on a side", 50, 4096, rubble},
	{"tunnels", "all-keys", nil, "pillars on a side", 40, 2000, tunnels},
	{"lattice", "classic", []string{"walls=between"}, "cells on a side", 25, 2047, lattice},
	{"terrain", "terrain", nil, "cells on a side", 50, 4096, terrain},
	{"ice", "classic", []string{"floor=.i", "ice=i"}, "cells on a side", 20, 4096, rink},
	{"boxes", "sokoban", nil, "boxes", 4, 100, warehouse},
}

// FindLevelFamily returns the family of levels with a name, or nil.
func FindLevelFamily(name string) *LevelFamily {
	i := slices.IndexFunc(LevelFamilies, func(f LevelFamily) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return &LevelFamilies[i]
}

// Flags returns those that give the family's rules to a command.
func (f *LevelFamily) Flags() []string {
	flags := []string{"--rules", f.Preset}
	for _, setting := range f.With {
		flags = append(flags, "--with", setting)
	}
	return flags
}

// CheckSize says why levels of a size cannot be made, or returns nil.
func (f *LevelFamily) CheckSize(size int) error {
	if size < 1 || size > f.most {
		return fmt.Errorf("the size of %s counts its %s, from 1 to %d", f.Name, f.Counts, f.most)
	}
	return nil
}

// Level returns level i of the endless, repeatable run that a seed gives.
func (f *LevelFamily) Level(size int, seed uint64, i int) string {
	return f.build(size, rand.New(rand.NewPCG(seed, uint64(i)))).String()
}

// picnic has items to collect before the exit opens.
func picnic(items int, rng *rand.Rand) *grid {
	h := newHouse(6, rng)
	h.place(strings.Repeat("$", items), h.floor())
	return h.grid
}

// machine has one-way doorways, two pairs of portals, two switches and three
// kept keys.
func machine(side int, rng *rand.Rand) *grid {
	h := newHouse(side, rng)
	for _, at := range h.doorways {
		if rng.IntN(side) != 0 {
			continue
		}
		choices := "<><>ABCST_~"
		if int(at)/h.width%roomPitch == roomSide {
			choices = "^v^vABCST_~"
		}
		h.cells[at] = choices[rng.IntN(len(choices))]
	}
	h.place("abcst@@%%", h.roomFloor())
	return h.grid
}

// rubble leads from corner to corner through walls that can be broken.
func rubble(side int, rng *rand.Rand) *grid {
	g := newGrid(side, side, rng)
	for at := range g.cells {
		g.cells[at] = '0'
		if rng.Float64() < 0.33 {
			g.cells[at] = '1'
		}
	}
	g.cells[0], g.cells[len(g.cells)-1] = '0', '0'
	return g
}
