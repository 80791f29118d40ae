//go:build !amd64 || purego

package kept

import "github.com/mazeq/mazeq/internal/maze/grid"

func relax(t *wayTable, sets, from int, gives, needs grid.KeySet, to uint64, legs *row) (changed uint64) {
	return relaxGo(t, sets, from, gives, needs, to, legs)
}
