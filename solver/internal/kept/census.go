package kept

import (
	"math/bits"

	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A census numbers the cells of a plane from 1, in the order of their bits.
// That leaves 0 for the start.
type census struct {
	cells wave.Plane
	rank  []int32 // by word, the number of its first cell
	end   int     // one past the last number
}

func (c *census) take(cells wave.Plane) {
	c.cells, c.rank, c.end = cells, wave.Zeroed(c.rank, len(cells)), 1
	for word, some := range cells {
		c.rank[word] = int32(c.end)
		c.end += bits.OnesCount64(some)
	}
}

func (c *census) index(at wave.Cell) int32 {
	return c.rank[at.Word()] + int32(bits.OnesCount64(c.cells[at.Word()]&(at.Bit()-1)))
}

// measureFrom returns, by number, how far each cell is from the nearest source
// with every door open, or the limit if that is less. It reuses the memory of moves.
func (c *census) measureFrom(p *puzzle, sources wave.Plane, limit int, moves []int32) []int32 {
	moves = wave.Zeroed(moves, c.end)
	for i := 1; i < len(moves); i++ {
		moves[i] = int32(limit)
	}
	wave.Measure(p.board.Arena, sources, p.passableWith(p.everyKey()), c.cells, limit, func(at wave.Cell, time int) {
		i := c.index(at)
		moves[i] = min(moves[i], int32(time))
	})
	return moves
}
