package gen

import (
	"math/rand/v2"
	"strings"
)

// dungeon has doors that each use up a key, and keys for five in six. It is
// furnished along one tour of its doors, so that most keys lie before their own.
func dungeon(doors int, rng *rand.Rand) *grid {
	h := newHouse(3+(doors+3)/6, rng)
	h.place(strings.Repeat("K", doors), h.doorways)
	anywhere := h.roomFloor()

	t := tour{house: h, met: make([]bool, len(h.cells))}
	t.enter(h.start)
	for range doors * 5 / 6 {
		if rng.IntN(5) == 0 {
			t.dropKey(&anywhere)
		} else {
			t.dropKey(&t.visited)
		}
		t.enter(t.draw(&t.locked))
	}
	return h.grid
}

// A tour opens the doors of a house one at a time.
type tour struct {
	*house
	met     []bool
	visited []int32 // the cells of rooms that it has got to
	locked  []int32 // the doors that it has met and not opened
}

// enter goes everywhere from a cell that needs no further key.
func (t *tour) enter(from int32) {
	t.met[from] = true
	for todo := []int32{from}; len(todo) > 0; todo = todo[1:] {
		if t.inRoom(todo[0]) {
			t.visited = append(t.visited, todo[0])
		}
		for _, at := range t.around(make([]int32, 0, 4), todo[0], 1) {
			switch {
			case t.met[at] || t.cells[at] == '#':
			case t.cells[at] == 'K':
				t.locked = append(t.locked, at)
			default:
				todo = append(todo, at)
			}
			t.met[at] = true
		}
	}
}

// dropKey puts a key on one of some cells, if any is still floor.
func (t *tour) dropKey(cells *[]int32) {
	for len(*cells) > 0 {
		if at := t.draw(cells); t.cells[at] == '.' {
			t.cells[at] = 'k'
			return
		}
	}
}

// draw takes a cell out of a list at random.
func (t *tour) draw(cells *[]int32) int32 {
	list := *cells
	i := t.rng.IntN(len(list))
	at := list[i]
	list[i] = list[0]
	*cells = list[1:]
	return at
}
