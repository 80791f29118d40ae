package gen

import (
	"math/rand/v2"
	"slices"
)

const (
	roomSide  = 4
	roomPitch = roomSide + 1
)

// A house is a square of rooms with a few loops, a start, and an exit as far
// from it as can be.
type house struct {
	*grid
	start    int32
	doorways []int32
}

func newHouse(side int, rng *rand.Rand) *house {
	h := &house{grid: newGrid(side*roomPitch-1, side*roomPitch-1, rng)}
	for at := range h.cells {
		if h.inRoom(int32(at)) {
			h.cells[at] = '.'
		}
	}
	rooms := h.floor()
	h.join(side)

	h.start = rooms[rng.IntN(len(rooms))]
	order, _ := h.flood(h.start, "#")
	h.cells[h.start], h.cells[order[len(order)-1]] = '0', '1'
	h.doorways = h.only('.', h.doorways)
	return h
}

// join opens the doorways of a maze without loops, and a tenth of the others.
func (h *house) join(side int) {
	plan := newGrid(2*side-1, 2*side-1, h.rng)
	plan.carve()
	for at, symbol := range plan.cells {
		row, column := at/plan.width, at%plan.width
		if row%2 == column%2 || symbol != '.' && h.rng.IntN(10) != 0 {
			continue
		}
		down, across := roomSide, h.rng.IntN(roomSide)
		if column%2 == 1 {
			down, across = across, down
		}
		doorway := (row/2*roomPitch+down)*h.width + column/2*roomPitch + across
		h.cells[doorway] = '.'
		h.doorways = append(h.doorways, int32(doorway))
	}
}

func (h *house) inRoom(at int32) bool {
	return int(at)/h.width%roomPitch < roomSide && int(at)%h.width%roomPitch < roomSide
}

func (h *house) roomFloor() []int32 {
	return slices.DeleteFunc(h.floor(), func(at int32) bool { return !h.inRoom(at) })
}
