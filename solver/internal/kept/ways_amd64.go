//go:build !purego

package kept

import (
	"golang.org/x/sys/cpu"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

func relax(t *wayTable, sets, from int, gives, needs grid.KeySet, to uint64, legs *row) (changed uint64) {
	if !cpu.X86.HasAVX2 || to == 0 {
		return relaxGo(t, sets, from, gives, needs, to, legs)
	}
	return relaxAVX2(t, from, uint64(gives), uint64(needs), to, legs)
}

// relaxAVX2 takes every key set. Those of keys that the puzzle lacks stay out of reach.
//
//go:noescape
func relaxAVX2(t *wayTable, from int, gives, needs, to uint64, legs *row) (changed uint64)
