package oracle

import (
	"fmt"

	"github.com/mazeq/mazeq/solver"
)

// Grade returns the grade of a route that has a character a move, but for its Note.
// bump is that of a solver.Grading.
func (m *Maze) Grade(route, bump string) solver.Grade {
	s, paid, symbols := m.first(), tally{}, []rune(route)
	for _, symbol := range symbols {
		move := moveOf(symbol)
		next, allowed := m.step(s, move, strict)
		if m.won(s, strict) || !allowed && !m.forgives(s.at, move, bump) {
			break
		}
		if allowed {
			s, paid = next, m.pay(paid, s.at, move)
		} else {
			paid.straight, paid.moves = paid.straight+1, paid.moves+1
		}
	}
	grade := solver.Grade{Steps: paid.moves, Left: m.fewest(s, strict)}
	switch won, whole := m.won(s, strict), paid.moves == len(symbols); {
	case won && whole && paid.cost() == m.cheapest().cost():
		grade.Verdict = solver.Optimal
	case won && whole:
		grade.Verdict = solver.Longer
	case won:
		grade.Verdict = solver.Overshoot
	case whole:
		grade.Verdict = solver.Unfinished
	default:
		grade.Verdict = solver.Illegal
	}
	return grade
}

func (m *Maze) forgives(at, move int, bump string) bool {
	if move >= straightMoves && m.rules.Diagonals == "" {
		return false
	}
	return bump == "stay" || bump == "stay-at-edge" && m.offset(at, m.pitch()*moves[move].rows, m.pitch()*moves[move].column) < 0
}

// pitch is how many places of the text lie from one cell to the next.
func (m *Maze) pitch() int {
	if m.isLattice() {
		return 2
	}
	return 1
}

// Cells returns the start and the cell after each move of a route that can be made,
// as "row,column". The route returned takes the first move that ends on each.
func (m *Maze) Cells(route string) (cells, same string) {
	s := m.first()
	for i, target := range m.follow(route) {
		cells += fmt.Sprintf("%d,%d ", target.at/m.width/m.pitch(), target.at%m.width/m.pitch())
		for move := 0; i > 0; move++ {
			if move == len(moves) { // an earlier choice has made a difference
				return "", ""
			}
			if next, allowed := m.step(s, move, strict); allowed && next.at == target.at {
				s, same = next, same+string(moves[move].symbol)
				break
			}
		}
	}
	return cells, same
}
