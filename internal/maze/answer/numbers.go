package answer

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

const digits = "0123456789"

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

var countForm = regexp.MustCompile(`^([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?$`)

func isCount(claim string) bool { return isDigit(claim[0]) && countForm.MatchString(claim) }

// isNumbers reports whether a claim is whole numbers, with only separators between.
func isNumbers(claim string) (is bool) {
	for at := skipGap(claim, 0); at < len(claim); at = skipGap(claim, at+1) {
		if is = isDigit(claim[at]); !is {
			break
		}
	}
	return is
}

// number reads the digits at an offset. One that is past any limit stays so.
func number(text string, at int) (n, end int) {
	for end = at; end < len(text) && isDigit(text[end]); end++ {
		n = min(10*n+int(text[end]-'0'), 4*MaxMoves)
	}
	return n, end
}

// readNumbers reads a count, or cells.
func readNumbers(claim string, how Grading, dialect Dialect) (Answer, error) {
	if how.Cells != "" && isNumbers(claim) {
		if cells, paired := readCells(claim, how); paired {
			return Answer{Kind: Route, Cells: cells}, nil
		}
	}
	switch {
	case isCount(claim):
	case how.Cells != "":
		return Answer{}, errors.New("the answer's numbers are no count, and do not make pairs")
	default:
		return Answer{}, errors.New(`the answer's numbers are no count; if they are cells, set the grading's "cells" to "row,column" or "x,y", ` +
			`and if they stand for moves, set its "actions", as --grade actions=LDRU does`)
	}
	count, _ := strconv.ParseFloat(strings.ReplaceAll(claim, ",", ""), 64) // one that is too large is infinite
	if !dialect.Fractions && count != math.Trunc(count) {
		return Answer{}, fmt.Errorf("the count %.24q has a fraction, but every cost under these rules is whole", claim)
	}
	return Answer{Kind: Count, Count: count}, nil
}

// readCells takes a minus for a sign, unless it follows a digit as in "3-4".
func readCells(claim string, how Grading) (cells []grid.Place, paired bool) {
	first, _ := number(how.CountFrom, 0)
	var pair [2]int
	count := 0
	for at := skipGap(claim, 0); at < len(claim); count++ {
		n, end := number(claim, at)
		if at > 0 && claim[at-1] == '-' && (at == 1 || !isDigit(claim[at-2])) {
			n = -n
		}
		pair[count%2], at = n-first, skipGap(claim, end)
		if count%2 == 0 {
			continue
		}
		if how.Cells == "x,y" {
			pair[0], pair[1] = pair[1], pair[0]
		}
		cells = append(cells, grid.Place{Row: pair[0], Column: pair[1]})
	}
	return cells, count%2 == 0
}

// readActions takes each digit for a move.
func readActions(claim, actions string) (Answer, error) {
	moveOf := []rune(actions)
	var moves strings.Builder
	for _, r := range claim {
		switch digit := strings.IndexRune(digits, r); {
		case digit >= len(moveOf):
			return Answer{}, fmt.Errorf("the digit %d stands for no move, since the actions %s are 0 to %d", digit, actions, len(moveOf)-1)
		case digit >= 0:
			moves.WriteRune(moveOf[digit])
		}
	}
	return Answer{Kind: Route, Moves: moves.String()}, nil
}
