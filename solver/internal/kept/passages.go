package kept

import (
	"encoding/binary"

	"github.com/mazeq/mazeq/solver/internal/wave"
)

// passages has a byte for each cell that says which ways lead out of it, so
// that following a passage takes few look-ups.
type passages struct {
	cells   []byte // a bit for each open direction, and landmarkBit
	stride  int
	offsets [4]int // by direction
}

const waysMask, landmarkBit = 15, 16

func (p *passages) index(s wave.Spot) int { return s.Row*p.stride + s.Column }
func (p *passages) spot(at int) wave.Spot {
	return wave.Spot{Row: at / p.stride, Column: at % p.stride}
}
func (p *passages) ways(at int) uint       { return uint(p.cells[at] & waysMask) }
func (p *passages) isLandmark(at int) bool { return p.cells[at]&landmarkBit != 0 }

func (p *passages) read(l *wave.Layout, passable wave.Plane, landmarks []landmark) {
	p.stride = (l.Width + 7) &^ 7
	p.offsets = [4]int{-p.stride, p.stride, -1, 1}
	p.cells = wave.Zeroed(p.cells, l.Height*p.stride)

	for top := 0; top < l.Height; top += len(wave.Band{}) {
		var before, here, after, above, below wave.Band
		l.Band(passable, top, 0, &here)
		for column := 0; column < l.Width; column += 64 {
			l.Band(passable, top, column+64, &after)
			l.Band(passable, top-len(here), column, &above)
			l.Band(passable, top+len(here), column, &below)
			var rows [1 + len(here) + 1]uint64
			rows[0], rows[len(rows)-1] = above[len(above)-1], below[0]
			copy(rows[1:], here[:])
			for i := range min(len(here), l.Height-top) {
				left, right := here[i]<<1|before[i]>>63, here[i]>>1|after[i]<<63
				spreadWays(p.cells[(top+i)*p.stride+column:], min(64, l.Width-column), rows[i], rows[i+2], left, right)
			}
			before, here = here, after
		}
	}
	for _, mark := range landmarks {
		p.cells[p.index(l.Spot(mark.at))] |= landmarkBit
	}
}

// spreadWays fills in n cells from a bit for each that is open in each
// direction. It works eight at a time, and may write over the next seven.
func spreadWays(cells []byte, n int, up, down, left, right uint64) {
	for i := 0; i < n; i += 8 {
		binary.LittleEndian.PutUint64(cells[i:i+8],
			bytesOfBits[uint8(up)]|bytesOfBits[uint8(down)]<<1|bytesOfBits[uint8(left)]<<2|bytesOfBits[uint8(right)]<<3)
		up, down, left, right = up>>8, down>>8, left>>8, right>>8
	}
}

// bytesOfBits has, for eight bits, a word with each in a byte of its own.
var bytesOfBits = func() (words [256]uint64) {
	for set := range words {
		for i := range 8 {
			words[set] |= uint64(set>>i&1) << (8 * i)
		}
	}
	return words
}()

// follow sets off in a direction and goes on to the next fork, dead end or
// landmark, writing its moves to path. It stops early if path is full.
//
//go:noinline
func (p *passages) follow(at, direction int, path []byte) (end, moves int, ways uint) {
	cells := p.cells
	for moves < len(path) {
		path[moves], at, moves = wave.Letters[direction&3], at+p.offsets[direction&3], moves+1
		ways = uint(cells[at] & onward[direction&3])
		direction = int(onlyWay[ways])
		if direction < 0 {
			break
		}
	}
	return at, moves, ways & waysMask
}

// onward keeps every bit of a cell but the way back.
var onward = [4]byte{^byte(1 << 1), ^byte(1 << 0), ^byte(1 << 3), ^byte(1 << 2)}

// onlyWay gives the direction of a cell with one way on and no landmark, or -1.
var onlyWay = func() (directions [256]int8) {
	for cell := range directions {
		directions[cell] = -1
	}
	directions[1], directions[2], directions[4], directions[8] = 0, 1, 2, 3
	return directions
}()
