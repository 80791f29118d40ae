package play

import "github.com/mazeq/mazeq/internal/maze/grid"

// A Mask is a set of cells that can be used up. It lines up word for word with
// a State, so a search can ask which of them two states differ in.
type Mask []uint32

// NewMask returns the mask of some cells.
func (g *Game) NewMask(cells ...grid.Cell) Mask {
	m := make(Mask, g.words)
	for _, c := range cells {
		g.useUp(State(m), c)
	}
	return m
}

// Without writes over dst what a state has in common with those that differ from
// it only in which cells of a mask they have used.
func (g *Game) Without(dst, s State, m Mask) State {
	dst = append(dst[:0], s...)
	for i, cells := range m {
		dst[i] &^= cells
	}
	dst[leftWord], dst[heldWord] = 0, uint32(s.Held()&^g.Spent)
	clear(dst[fixedWords:][:g.Spent.Len()]) // the counts follow from the cells
	return dst
}
