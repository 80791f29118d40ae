package answer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Grading has the fields of solver.Grading, which documents them.
type Grading struct{ Expect, Accept, Bump, Cells, CountFrom, Actions string }

// The values of Bump that let play go on.
const (
	stay       = "stay"
	stayAtEdge = "stay-at-edge"
)

// Even checks a grading, and drops what makes no difference to it: defaults,
// spaces, repeats and the order of the accepted verdicts.
func (g Grading) Even() (Grading, error) {
	if g == (Grading{}) {
		return g, nil
	}
	g.Cells = strings.ReplaceAll(g.Cells, " ", "")
	return g, cmp.Or(
		choose("expect", &g.Expect, "any", "route", "count"),
		choose("bump", &g.Bump, "illegal", stay, stayAtEdge),
		choose("cells", &g.Cells, "", "row,column", "x,y"),
		choose("count_from", &g.CountFrom, "0", "1"),
		g.evenAccept(),
		g.checkActions(),
	)
}

// choose checks that a field has one of some values, and empties it for the first.
func choose(field string, value *string, values ...string) error {
	switch {
	case *value == "" || *value == values[0]:
		*value = ""
	case !slices.Contains(values, *value):
		return fmt.Errorf(`the grading's %s is %.40q; it may be "%s"`, field, *value, strings.TrimPrefix(strings.Join(values, `" or "`), `" or "`))
	}
	return nil
}

func (g *Grading) evenAccept() error {
	var longer, overshoot string
	for verdict := range strings.SplitSeq(g.Accept, ",") {
		switch verdict = strings.TrimSpace(verdict); verdict {
		case "":
		case "longer":
			longer = verdict
		case "overshoot":
			overshoot = verdict
		default:
			return fmt.Errorf(`the grading's accept has %.40q; it may have "longer" and "overshoot", with a comma between`, verdict)
		}
	}
	g.Accept = strings.Trim(longer+","+overshoot, ",")
	return nil
}

func (g *Grading) checkActions() error {
	switch {
	case !consistsOf(g.Actions, letters+diagonals) || utf8.RuneCountInString(g.Actions) > len(digits):
		return fmt.Errorf("the grading's actions are %.40q; they must be a move for each digit from 0, out of %s", g.Actions, letters+diagonals)
	case g.Actions != "" && g.Cells != "":
		return errors.New("the grading has both cells and actions, but numbers can stand for only one of them")
	}
	return nil
}

// Accepts reports whether an evened grading adds a verdict to the correct ones.
func (g Grading) Accepts(verdict string) bool {
	first, second, _ := strings.Cut(g.Accept, ",")
	return verdict != "" && (verdict == first || verdict == second)
}
