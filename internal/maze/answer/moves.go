package answer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

// A reading is a text taken in one notation, with its numbers before or after their moves.
type reading struct {
	*notation
	Dialect
	text         string
	numbersFirst bool

	at      int // how far the text fits
	moveEnd int // of the last move, or 0 once it has its number
	moves   []byte
	count   int     // of those
	times   []int32 // of the first few, up to the last with a number
	total   int
}

// readMoves reads a text from an offset on as a route.
func readMoves(text string, from int, dialect Dialect) (Answer, error) {
	from = skipGap(text, from)
	if from == len(text) {
		return Answer{}, errors.New("the answer has only punctuation")
	}
	furthest := reading{text: text, at: from}
	for i := range notations {
		after := reading{notation: &notations[i], Dialect: dialect, text: text, at: from}
		before := after
		before.numbersFirst = true
		fitsAfter := after.read()
		fitsBefore := (after.times != nil || !fitsAfter && isDigit(text[after.at])) && before.read()
		switch {
		case fitsAfter && fitsBefore && !sameRoute(after.moves, after.allTimes(), before.allTimes()):
			return Answer{}, errors.New("each number could count the move before it or the one after; put a separator between the runs, or a number on every move")
		case fitsAfter:
			return after.answer()
		case fitsBefore:
			return before.answer()
		}
		for _, r := range []*reading{&after, &before} {
			if r.at > furthest.at {
				furthest = *r
			}
		}
	}
	return Answer{}, furthest.fault(from)
}

// read reports whether all the rest of the text fits. If not, it stops within the text.
func (r *reading) read() bool {
	for r.at < len(r.text) {
		if !r.readWords() && !r.readRun() {
			return false
		}
		r.at = skipGap(r.text, r.at)
	}
	return true
}

// readWords takes the plain words at hand, and reports whether there were any. It
// has no branch on which word comes, since a route's turns cannot be predicted.
func (r *reading) readWords() bool {
	if r.words == nil {
		return false
	}
	const lowerCase = 0x2020202020202020
	text := unsafe.Slice(unsafe.StringData(r.text), len(r.text)) // read only
	words, moves, at, end := r.words, r.moves, r.at, r.moveEnd
	for at+8 <= len(text) {
		eight := binary.LittleEndian.Uint64(text[at:])
		w := &words[eight%32]
		if (eight|lowerCase)&w.mask != w.text || !plainGaps[text[at+int(w.width)]] {
			break
		}
		if moves == nil {
			moves = make([]byte, 0, len(text)/4)
		}
		moves, end = append(moves, w.letter), at+int(w.width)
		for at = end + 1; at < len(text) && plainGaps[text[at]]; {
			at++
		}
	}
	taken := len(moves) - len(r.moves)
	r.moves, r.at, r.moveEnd, r.count, r.total = moves, at, end, r.count+taken, r.total+taken
	return taken > 0
}

// readRun takes a move with any number before it, or the number after a move.
func (r *reading) readRun() bool {
	times, at := number(r.text, r.at)
	numbered := at > r.at
	switch {
	case numbered && r.text[r.at] == '0':
		return false
	case numbered && !r.numbersFirst:
		if r.moveEnd == 0 || r.joinEnd(r.moveEnd) != r.at || !r.mayEnd(at) {
			return false
		}
		r.repeat(times)
		r.at, r.moveEnd = at, 0
		return true
	case numbered:
		if at = r.joinEnd(at); at < 0 {
			return false
		}
	}
	name := r.nameAt(r.text, at, r.Dialect)
	if at += len(name.text); name.text == "" || !r.mayEnd(at) {
		return false
	}
	r.moves, r.count, r.total, r.at, r.moveEnd = append(r.moves, name.move...), r.count+1, r.total+1, at, at
	if numbered {
		r.repeat(times)
	}
	return true
}

// joinEnd returns the end of what joins a move and its number, or -1. That is
// nothing for a sign, and spaces for a word.
func (r *reading) joinEnd(at int) int {
	if r.words == nil {
		return at
	}
	if end := len(r.text) - len(strings.TrimLeft(r.text[at:], " ")); end > at {
		return end
	}
	return -1
}

func (r *reading) mayEnd(at int) bool {
	return r.words == nil || at == len(r.text) || gapAt(r.text, at) > 0
}

// repeat gives the last move its number.
func (r *reading) repeat(times int) {
	r.allTimes()[r.count-1] = int32(times)
	r.total += times - 1
}

func (r *reading) allTimes() []int32 {
	for len(r.times) < r.count {
		r.times = append(r.times, 1)
	}
	return r.times
}

// sameRoute reports whether two ways to count some moves come to the same, as for "R2R".
func sameRoute(moves []byte, a, b []int32) bool {
	var last rune
	i, ahead := 0, 0
	for _, move := range string(moves) {
		if move != last && ahead != 0 {
			return false
		}
		last, ahead, i = move, ahead+int(a[i]-b[i]), i+1
	}
	return true
}

func (r *reading) answer() (Answer, error) {
	if r.total > MaxMoves {
		return Answer{}, fmt.Errorf("the route is past the limit of %d moves", MaxMoves)
	}
	a := Answer{Kind: Route, Moves: unsafe.String(unsafe.SliceData(r.moves), len(r.moves))} // nothing else has the bytes
	if r.total > r.count {
		a.Times = r.allTimes()
	}
	return a, nil
}
