package corners

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A sight is the number of a corner and, in its low byte, a bit for each of the
// one or two moves that lead there.
type sight uint32

func (s sight) corner() int32 { return int32(s >> 8) }

// sightsOf returns what a corner sees.
func (c *Chart) sightsOf(n int32) []sight {
	if c.corners[n].endSight < 0 {
		first := len(c.sights)
		c.sights = c.look(c.sights, c.cell(c.corners[n].point))
		c.corners[n].firstSight, c.corners[n].endSight = int32(first), int32(len(c.sights))
	}
	return c.sights[c.corners[n].firstSight:c.corners[n].endSight]
}

// look appends the corners that a cell sees: those to which every way that would be
// shortest on an open map is free of walls and of other corners. One such way goes
// diagonally first, so it casts straight rays from each cell of the four diagonals.
func (c *Chart) look(seen []sight, from grid.Cell) []sight {
	// cast returns how far a later ray beside this one may go.
	cast := func(at grid.Cell, move play.Move, most int32, after sight) int32 {
		length := c.rays.Length(at, int(move))
		if stop := at + grid.Cell(length+1)*c.offsets[move]; length < most && c.IsOpen(stop) {
			seen = append(seen, sight(c.number(stop))<<8|after|1<<move)
		}
		return min(length, most)
	}
	var reach [len(play.Moves)]int32
	for _, move := range play.Moves {
		reach[move] = cast(from, move, grid.MaxCells, 0)
	}
	for _, slant := range play.AllMoves[len(play.Moves):] {
		rows, columns := slant.Heading()
		vertical, level := byHeading[1+rows][1], byHeading[1][1+columns]
		down, across, tall, wide := c.offsets[vertical], c.offsets[level], reach[vertical], reach[level]
		for at := from; c.kinds[at+down]&c.kinds[at+across]&open != 0 && c.IsOpen(at+down+across); {
			if at += down + across; c.kinds[at]&between == 0 {
				seen = append(seen, sight(c.number(at))<<8|1<<slant)
				break
			}
			if tall > 0 {
				tall = cast(at, vertical, tall, 1<<slant)
			}
			if wide > 0 {
				wide = cast(at, level, wide, 1<<slant)
			}
		}
	}
	return seen
}

// onward has a bit for each move that a shortest route may make after coming to
// a corner by some moves, in any order. It bends by half a right angle at most,
// unless it goes round a wall.
func (c *Chart) onward(at grid.Cell, arrivedBy uint8) uint8 {
	allowed := bends[arrivedBy]
	for _, move := range play.Moves {
		if arrivedBy>>move&1 == 0 {
			continue
		}
		for _, turn := range [...]play.Move{move ^ 2, move ^ 3} {
			if c.IsOpen(max(0, at-c.offsets[move]+c.offsets[turn])) {
				allowed &^= 1 << turn
			}
		}
	}
	return allowed
}

// bends is onward where there are walls to go round on both sides.
var bends = func() (allowed [256]uint8) {
	for arrivedBy := range allowed {
		allowed[arrivedBy] = 0xff
		for _, in := range play.AllMoves {
			for _, out := range play.AllMoves {
				inRows, inColumns := in.Heading()
				outRows, outColumns := out.Heading()
				if along := inRows*outRows + inColumns*outColumns; arrivedBy>>in&1 != 0 && (along < 0 || along == 0 && in.Diagonal()) {
					allowed[arrivedBy] &^= 1 << out
				}
			}
		}
	}
	return allowed
}()
