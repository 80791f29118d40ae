//go:build !purego

package solver

import "golang.org/x/sys/cpu"

func sweepTiles(t *tiling, next, front, unvisited, phase, marks plane, stamp uint64) (alive, hit bool) {
	if !cpu.X86.HasAVX2 {
		return sweepTilesGo(t, next, front, unvisited, phase, marks, stamp)
	}
	return sweepTilesAVX2(t, &next[0], &front[0], &unvisited[0], &phase[0], &marks[0], stamp)
}

//go:noescape
func sweepTilesAVX2(t *tiling, next, front, unvisited, phase, marks *uint64, stamp uint64) (alive, hit bool)
