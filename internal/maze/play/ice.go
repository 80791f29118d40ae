package play

import (
	"sync"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/rays"
)

// OnIce reports whether a move that gets to a cell goes on.
func (g *Game) OnIce(c grid.Cell) bool { return g.SurfaceAt(c)&grid.Ice != 0 }

// longSlide is the cells after which a straight slide takes the rest in one hop.
const longSlide = 128

// slide goes on with a move that has come onto ice.
func (g *Game) slide(s State, next Successor) Successor {
	for cells := 1; g.OnIce(s.At()) && !g.Won(s); cells++ {
		if cells%longSlide == 0 && !next.Move.Diagonal() {
			next.To = g.glide(s, next.Move)
		}
		to, event := g.advance(s, next.Move, false)
		if !event.Allowed() {
			if event.Shut() {
				next.StoppedBy = to
			}
			break
		}
		next = next.goneOn(to, event)
	}
	return next
}

// glide goes as far as there is bare ice with no box, and returns that cell.
func (g *Game) glide(s State, move Move) grid.Cell {
	cells, ahead := grid.Cell(g.BareIce().Length(s.At(), int(move))), g.offsets[move]
	for box := range g.Boxes(s) {
		if apart := box - s.At(); apart%ahead == 0 && apart/ahead > 0 {
			cells = min(cells, apart/ahead-1)
		}
	}
	s.Place(s.At() + cells*ahead)
	return s.At()
}

// A rink is made when first needed.
type rink struct {
	once sync.Once
	rays *rays.Rays
}

// BareIce returns rays that stop at all but bare ice, in a game that has some.
func (g *Game) BareIce() *rays.Rays {
	g.rink.once.Do(func() {
		var bare [256]uint8
		bare[grid.FloorTile], bare[grid.StartTile] = 1, 1
		passes, surfaces := make([]uint8, len(g.Tiles)), g.Underfoot[:len(g.Tiles)]
		for at, tile := range g.Tiles {
			passes[at] = bare[tile] & uint8(surfaces[at]&grid.Ice/grid.Ice)
		}
		g.rink.rays = rays.New(passes, 1, g.Stride())
	})
	return g.rink.rays
}
