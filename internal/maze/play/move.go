package play

// A Move is a step to one of the four cells beside a cell.
type Move uint8

// The moves, in the order of the kinds of one-way cell.
const (
	Up Move = iota
	Down
	Left
	Right
)

// Moves lists them all.
var Moves = [...]Move{Up, Down, Left, Right}

const letters = "UDLR"

// MoveOf returns the move of one of the letters U, D, L and R.
func MoveOf(letter byte) (move Move, ok bool) {
	move = movesByLetter[letter]
	return move, move.Letter() == letter
}

var movesByLetter = [256]Move{'U': Up, 'D': Down, 'L': Left, 'R': Right}

// Letter returns the move as a route has it.
func (m Move) Letter() byte { return letters[m&3] }

// Opposite returns the move that goes back.
func (m Move) Opposite() Move { return m ^ 1 }
