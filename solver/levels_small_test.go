package solver_test

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

// A mechanic is one thing that rules can add to a plain maze.
type mechanic struct {
	name    string
	symbols string // that a level needs to show it
	rules   func(*solver.Rules)
}

// everyMechanic are the rules that mechanics adjust. A second spent key, j,
// meets the first wherever a mechanic asks for it.
var everyMechanic = solver.Rules{
	Wall: "#", Floor: ".,ix", Start: "0", Exit: "1", Keys: "abjk", Doors: "ABJK", Spent: "jk", Items: "$",
	OneWay: "^v<>", Portals: "@%", Switches: "st", Gates: "ST", OpenGates: "_~", Boxes: "oO",
}

var mechanics = []mechanic{
	{"kept keys", "aA", nil},
	{"spent keys", "kK", nil},
	{"items", "$", nil},
	{"one-way", "^v<>", nil},
	{"portals", "@", nil},
	{"switches", "sS_", nil},
	{"two exits", "1", nil},
	{"kept start key", "aA", func(r *solver.Rules) { r.StartKeys += "a" }},
	{"spent start key", "kK", func(r *solver.Rules) { r.StartKeys += "k" }},
	{"second spent kind", "jJ", func(r *solver.Rules) { r.StartKeys += "j" }},
	{"exit needs kept", "a", func(r *solver.Rules) { r.ExitNeeds += "a" }},
	{"exit needs spent", "kK", func(r *solver.Rules) { r.ExitNeeds += "k" }},
	{"closed exit", "$", func(r *solver.Rules) { r.ClosedExit = "floor" }},
	{"start at", "", func(r *solver.Rules) { r.StartAt = "0,-1" }},
	{"exit at", "", func(r *solver.Rules) { r.ExitAt = "-1,0" }},
	{"collect", "$", func(r *solver.Rules) { r.Goal = solver.GoalCollect }},
	{"all keys", "bB", func(r *solver.Rules) { r.Goal = solver.GoalAllKeys }},
	{"clear diagonals", "", func(r *solver.Rules) { r.Diagonals = "clear" }},
	{"one corner at √2", "", func(r *solver.Rules) { r.Diagonals, r.DiagonalCost = "one-corner", "sqrt2" }},
	{"any diagonal", "", func(r *solver.Rules) { r.Diagonals = "any" }},
	{"costs", ",", func(r *solver.Rules) { r.Costs = ",=3,K=5,1=2,i=4,o=2,@=2" }},
	{"ice", "i", func(r *solver.Rules) { r.Ice += "i" }},
	{"start on ice", "i", func(r *solver.Rules) { r.Ice += "i0" }},
	{"boxes", "o", nil},
	{"targets", "oOx", func(r *solver.Rules) { r.Goal = solver.GoalBoxes }},
	{"wide doors", "kK", func(r *solver.Rules) { r.WideDoors = "K" }},
}

// combine returns the rules with some mechanics, and their symbols, each once.
func combine(chosen ...mechanic) (rules solver.Rules, symbols []rune) {
	rules = everyMechanic
	for _, m := range chosen {
		symbols = append(symbols, []rune(m.symbols)...)
		if m.rules != nil {
			m.rules(&rules)
		}
	}
	switch rules.Goal { // some allow no items or spent keys
	case solver.GoalAllKeys:
		rules.Floor, rules.Spent, rules.Items = rules.Floor+"$", "", ""
	case solver.GoalBoxes:
		rules.Floor, rules.Targets, rules.Items = rules.Floor+"$", "xO", ""
	}
	slices.Sort(symbols)
	return rules, slices.Compact(symbols)
}

type shape struct{ height, width int }

func TestEverySmallLevelForEachPairOfMechanics(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		tryEveryLevel(t, math.MaxInt, shape{1, 3})
		return
	}
	tryEveryLevel(t, math.MaxInt, shape{1, 4}, shape{2, 2})
}

// tryEveryLevel takes a seeded sample where a pair has more than some number of a shape.
func tryEveryLevel(t *testing.T, most int, shapes ...shape) {
	for i, first := range mechanics {
		for _, second := range mechanics[i:] {
			t.Run(first.name+" and "+second.name, func(t *testing.T) {
				t.Parallel()
				rules, symbols := combine(first, second)
				r := newReferee(t, rules)
				for _, shape := range shapes {
					levels := slices.Collect(fillings(shape.height*shape.width, append(symbols, '.', '#')))
					levels = slices.DeleteFunc(levels, func(cells []rune) bool { return !first.shows(cells) || !second.shows(cells) }) // those belong to one mechanic alone
					rand.New(rand.NewPCG(1, 1)).Shuffle(len(levels), func(i, j int) { levels[i], levels[j] = levels[j], levels[i] })
					for _, cells := range levels[:min(most, len(levels))] {
						r.agree(t, joinRows(cells, shape.width))
					}
				}
			})
		}
	}
}

func (m mechanic) shows(cells []rune) bool {
	return m.symbols == "" || strings.ContainsAny(string(cells), m.symbols)
}

// fillings yields every way to fill some cells with a start, an exit after it,
// and symbols. Those with the exit first are these turned round.
func fillings(count int, symbols []rune) iter.Seq[[]rune] {
	return func(yield func([]rune) bool) {
		for _, others := range words(count-2, symbols) {
			for exit := range count {
				for start := range exit {
					cells := slices.Insert(slices.Clone(others), start, '0')
					if !yield(slices.Insert(cells, exit, '1')) {
						return
					}
				}
			}
		}
	}
}

func words(length int, symbols []rune) (all [][]rune) {
	if length == 0 {
		return [][]rune{nil}
	}
	for _, shorter := range words(length-1, symbols) {
		for _, symbol := range symbols {
			all = append(all, append(slices.Clip(shorter), symbol))
		}
	}
	return all
}
