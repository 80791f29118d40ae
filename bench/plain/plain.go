// Package plain is the search that levels are measured against: breadth first
// over whole states, with no pruning. It is as quick as that method readily
// gets. It knows only the dungeon preset, keeps a state in one word, and finds
// the number of moves without the route.
package plain

import (
	"bytes"
	"math/bits"
	"strings"
)

// A state has its cell in the lowest bits, then a bit for each kept key, for
// each switch, and for each token that is used: an item, a k or a K.
type state uint64

const (
	cellBits   = 20
	cellMask   = 1<<cellBits - 1
	firstKey   = state(1) << cellBits
	firstLever = firstKey << 6
	firstToken = firstLever << 2
)

// In the order up, down, left, right, so that the opposite of a move is move^1.
const arrows = "^v<>"

type level struct {
	cells              []byte // with walls all round
	token              []state
	twin               map[int]int
	offsets            [4]int
	items, keys, doors state
}

// Fewest returns the fewest moves, or -1. It panics if a state would not fit a word.
func Fewest(maze string) int {
	l := read(maze)
	front := []state{state(bytes.IndexByte(l.cells, '0'))}
	seen := map[state]struct{}{front[0]: {}}
	var next []state
	for moves := 1; len(front) > 0; moves++ {
		for _, from := range front {
			for move := range l.offsets {
				to, allowed := l.step(from, move)
				if !allowed {
					continue
				}
				if l.cells[to&cellMask] == '1' {
					return moves
				}
				if _, old := seen[to]; !old {
					seen[to] = struct{}{}
					next = append(next, to)
				}
			}
		}
		front, next = next, front[:0]
	}
	return -1
}

func read(maze string) *level {
	width := strings.IndexByte(maze, '\n') + 1
	border := strings.Repeat("#", width+1)
	l := &level{cells: []byte(border + strings.ReplaceAll(maze, "\n", "#") + border), twin: map[int]int{}}
	l.offsets, l.token = [4]int{-width, width, -1, 1}, make([]state, len(l.cells))
	sets, token := map[byte]*state{'$': &l.items, 'k': &l.keys, 'K': &l.doors}, firstToken
	for at, symbol := range l.cells {
		switch symbol {
		case '$', 'k', 'K':
			if token == 0 {
				panic("plain: too many items, keys and doors")
			}
			l.token[at] = token
			*sets[symbol] |= token
			token <<= 1
		case '@', '%', '&':
			first := bytes.IndexByte(l.cells, symbol)
			l.twin[first], l.twin[at] = at, first
		}
	}
	if len(l.cells) > cellMask {
		panic("plain: too many cells")
	}
	return l
}

func (l *level) step(s state, move int) (_ state, allowed bool) {
	from := int(s & cellMask)
	if here := l.cells[from]; here != '.' && here != arrows[move] && strings.IndexByte(arrows, here) >= 0 {
		return s, false
	}
	to := from + l.offsets[move]
	s, allowed = s&^cellMask, true
	switch symbol := l.cells[to]; symbol {
	case '.':
	case '#':
		allowed = false
	case '^', 'v', '<', '>':
		allowed = symbol != arrows[move^1]
	case '1':
		allowed = s&l.items == l.items
	case '$', 'k':
		s |= l.token[to]
	case 'K':
		s |= l.token[to]
		allowed = bits.OnesCount64(uint64(s&l.doors)) <= bits.OnesCount64(uint64(s&l.keys))
	case 'a', 'b', 'c', 'd', 'e', 'f':
		s |= firstKey << (symbol - 'a')
	case 'A', 'B', 'C', 'D', 'E', 'F':
		allowed = s&(firstKey<<(symbol-'A')) != 0
	case 's', 't':
		s ^= firstLever << (symbol - 's')
	case 'S', 'T':
		allowed = s&(firstLever<<(symbol-'S')) != 0
	case '_':
		allowed = s&firstLever == 0
	case '~':
		allowed = s&(firstLever<<1) == 0
	case '@', '%', '&':
		to = l.twin[to]
	}
	return s | state(to), allowed
}
