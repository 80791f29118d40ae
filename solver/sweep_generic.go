//go:build !amd64 || purego

package solver

func sweepTiles(t *tiling, next, front, unvisited, phase, marks plane, stamp uint64) (alive, hit bool) {
	return sweepTilesGo(t, next, front, unvisited, phase, marks, stamp)
}
