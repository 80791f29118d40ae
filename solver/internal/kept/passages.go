package kept

import (
	"encoding/binary"
	"math/bits"

	"github.com/mazeq/mazeq/solver/internal/wave"
)

// passages has a byte for each cell that says which ways lead out of it, so
// that following a passage takes few look-ups.
type passages struct {
	cells  []byte // a bit for each open direction, and landmarkBit
	stride int
	steps  [256]step // by the ways on from a cell; empty unless there is just one
}

// A step is a move along a passage.
type step struct {
	offset   int32
	letter   byte
	onward   byte // every bit of the next cell but the way back
	straight byte // the cell that leads on in the same direction
}

const waysMask, landmarkBit = 15, 16

func (p *passages) index(s wave.Spot) int { return s.Row*p.stride + s.Column }
func (p *passages) spot(at int) wave.Spot {
	return wave.Spot{Row: at / p.stride, Column: at % p.stride}
}
func (p *passages) ways(at int) uint       { return uint(p.cells[at] & waysMask) }
func (p *passages) isLandmark(at int) bool { return p.cells[at]&landmarkBit != 0 }

func (p *passages) read(l *wave.Layout, passable wave.Plane, landmarks []landmark) {
	p.stride = l.Width
	if l.Width > 64 { // or the end of a row would be written over the start of the next
		p.stride += 7
	}
	for direction, d := range wave.Directions {
		way, back := byte(1)<<direction, byte(1)<<(direction^1)
		p.steps[way] = step{int32(d.Row*p.stride + d.Column), wave.Letters[direction], ^back, way | back}
	}
	p.cells = wave.Zeroed(p.cells, l.Height*p.stride+7)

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
// Each move waits for the look-ups of the one before. A passage that has run
// straight for a while is expected to go on so, which needs no such wait.
//
//go:noinline
func (p *passages) follow(at, direction int, path []byte) (end, moves int, ways uint) {
	cells, step, recent := p.cells, p.steps[1<<(direction&3)], uint64(0)
	for moves < len(path) {
		path[moves], at, moves = step.letter, at+int(step.offset), moves+1
		recent = recent<<8 | uint64(step.letter)
		if recent == bits.RotateLeft64(recent, 8) {
			for cells[at] == step.straight && moves < len(path) {
				path[moves], at, moves = step.letter, at+int(step.offset), moves+1
			}
		}
		ways = uint(cells[at] & step.onward)
		step = p.steps[ways]
		if step.letter == 0 {
			break
		}
	}
	return at, moves, ways & waysMask
}
