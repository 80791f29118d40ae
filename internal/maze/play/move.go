package play

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A Move is one of the eight directions.
type Move uint8

// The moves. The straight ones are in the order of the kinds of one-way cell.
const (
	Up Move = iota
	Down
	Left
	Right

	UpLeft
	DownRight
	UpRight
	DownLeft
)

// Moves lists the straight moves, and AllMoves the diagonal ones too.
var (
	Moves    = [...]Move{Up, Down, Left, Right}
	AllMoves = [...]Move{Up, Down, Left, Right, UpLeft, DownRight, UpRight, DownLeft}
)

const letters = "UDLR"

var (
	symbols       = [len(AllMoves)]rune([]rune(letters + "↖↘↗↙"))
	movesByLetter = [256]Move{'U': Up, 'D': Down, 'L': Left, 'R': Right}

	downward  = [len(AllMoves)]int{Up: -1, Down: 1, UpLeft: -1, DownRight: 1, UpRight: -1, DownLeft: 1}
	rightward = [len(AllMoves)]int{Left: -1, Right: 1, UpLeft: -1, DownRight: 1, UpRight: 1, DownLeft: -1}
)

// MoveOf returns the move of a character of a route.
func MoveOf(symbol rune) (move Move, ok bool) {
	if move = movesByLetter[byte(symbol)]; move.Symbol() == symbol {
		return move, true
	}
	i := slices.Index(symbols[:], symbol)
	return Move(max(i, 0)), i >= 0
}

// Symbol returns the move as a route has it.
func (m Move) Symbol() rune { return symbols[m&7] }

// Letter is Symbol for a straight move.
func (m Move) Letter() byte { return letters[m&3] }

// Diagonal reports whether the move is.
func (m Move) Diagonal() bool { return m >= UpLeft }

// Heading returns how far the move goes down and to the right.
func (m Move) Heading() (rows, columns int) { return downward[m&7], rightward[m&7] }

// Opposite returns the move that goes back.
func (m Move) Opposite() Move { return m ^ 1 }

// Spell returns some moves as a route.
func Spell(moves []Move) string {
	var route strings.Builder
	route.Grow(len(moves))
	for _, move := range moves {
		route.WriteRune(move.Symbol())
	}
	return route.String()
}

// Count returns how many moves a route has.
func Count(route string) int { return utf8.RuneCountInString(route) }

// Halve turns a route through the text of a lattice into one from cell to cell.
func Halve(route string) string {
	moves := make([]byte, len(route)/2)
	for i := range moves {
		moves[i] = route[2*i]
	}
	return string(moves)
}
