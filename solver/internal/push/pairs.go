package push

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// pairs knows from where the player could bring two boxes to targets, if there
// were no others. Most positions that are lost show it in some pair. It is found
// by pulling each two boxes away from the targets, at a flood for each pair of cells.
type pairs struct {
	numbers []int32 // by cell, of those from which a box gets to some target
	live    int     // how many those are
	cells   int
	canWin  []uint64 // a bit for each pair and each cell of the player
}

// turnsBeforePairs returns after how many positions a search has cost about as
// much as the table will, or 0 if that would be too large.
func (f *Floor) turnsBeforePairs() int {
	const mostBits = 1 << 27
	live := 0
	for _, isLive := range f.live {
		if isLive {
			live++
		}
	}
	if live*live > mostBits/len(f.live) {
		return 0
	}
	return live*live/8 + 1
}

func newPairs(f *Floor, w *walker, b *budget.Budget) (*pairs, error) {
	t := &pairs{numbers: make([]int32, len(f.live)), cells: len(f.live)}
	for at, isLive := range f.live {
		if t.numbers[at] = int32(t.live); isLive {
			t.live++
		}
	}
	words := t.live*t.live*t.cells/64 + 1
	if err := b.Reserve(8 * words); err != nil {
		return nil, err
	}
	t.canWin = make([]uint64, words)

	var stack [][3]grid.Cell // the player and the boxes
	for i, first := range f.Targets {
		for _, second := range f.Targets[:i] {
			for _, step := range w.steps { // wherever the player is, a walk leads to the side of a box
				stack = append(stack, [3]grid.Cell{first + step, first, second}, [3]grid.Cell{second + step, first, second})
			}
		}
	}
	for len(stack) > 0 {
		player, boxes := stack[len(stack)-1][0], [2]grid.Cell(stack[len(stack)-1][1:])
		stack = stack[:len(stack)-1]
		if w.filled[player] || player == boxes[0] || player == boxes[1] || t.allows(player, boxes[0], boxes[1]) {
			continue
		}
		w.flood(position{uint32(player), uint32(boxes[0]), uint32(boxes[1])})
		for _, at := range w.walked {
			bit := t.bit(at, boxes[0], boxes[1])
			t.canWin[bit/64] |= 1 << (bit % 64)
		}
		for i, box := range boxes {
			for _, move := range play.Moves {
				if to := f.game.Beside(box, move); w.reached(to) && f.live[to] {
					stack = append(stack, [3]grid.Cell{f.game.Beside(to, move), to, boxes[1-i]})
				}
			}
		}
		if err := b.Check(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *pairs) bit(player, a, b grid.Cell) uint {
	return uint((int(t.numbers[min(a, b)])*t.live+int(t.numbers[max(a, b)]))*t.cells + int(player))
}

func (t *pairs) allows(player, a, b grid.Cell) bool {
	bit := t.bit(player, a, b)
	return t.canWin[bit/64]>>(bit%64)&1 != 0
}

// rulesOut reports whether a box that has just been pushed makes a lost pair with another.
func (t *pairs) rulesOut(p position, pushed grid.Cell) bool {
	for _, other := range p[1:] {
		if grid.Cell(other) != pushed && !t.allows(p.At(), pushed, grid.Cell(other)) {
			return true
		}
	}
	return false
}
