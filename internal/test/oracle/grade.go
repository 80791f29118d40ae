package oracle

import "github.com/mazeq/mazeq/solver"

// Grade returns the grade of a route in the letters U, D, L and R, but for its Note.
func (m *Maze) Grade(route string) solver.Grade {
	states := m.follow(route)
	made := len(states) - 1
	grade := solver.Grade{Steps: made, Left: m.fewest(states[made], strict)}
	switch won, whole := m.won(states[made], strict), made == len(route); {
	case won && whole && made == m.Steps():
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
