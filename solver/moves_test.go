package solver_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

// asLattice puts the walls between the cells, in place of the mechanics that this does not allow.
func asLattice(r solver.Rules) solver.Rules {
	r.Floor += r.Boxes
	r.Walls, r.Diagonals, r.DiagonalCost, r.Ice, r.Boxes = "between", "", "", "", ""
	return r
}

// onEdges keeps the symbols that may stand between cells, and adds wall and floor.
func onEdges(symbols []rune) []rune {
	return append(slices.DeleteFunc(slices.Clone(symbols), func(s rune) bool { return !strings.ContainsRune("ABJKST_~^v<>,", s) }), '.', '#')
}

func TestEverySmallLatticeForEachMechanic(t *testing.T) {
	t.Parallel()
	for _, m := range mechanics {
		rules, symbols := combine(m)
		r := newReferee(t, asLattice(rules))
		for cells := range fillings(3, append(symbols, '.', '#')) {
			for _, e := range words(3, onEdges(symbols)) { // the last is on the rim
				r.agree(t, "#.#####\n#"+string([]rune{cells[0], e[0], cells[1], e[1], cells[2], e[2]})+"\n###.###")
			}
		}
	}
}

func drawLattice(rng *rand.Rand) (solver.Rules, string) {
	rules, symbols := drawMechanics(rng)
	symbols = append(symbols, []rune(kits[rng.IntN(len(kits))])...)
	symbols = slices.DeleteFunc(symbols, func(s rune) bool { return s == '@' || s == '%' })
	height, width := 3+2*rng.IntN(3), 7+2*rng.IntN(2)
	bySite := [][]rune{[]rune("##."), append(onEdges(symbols), []rune(".....#")...), append(symbols, []rune("......#")...)}
	cells := make([]rune, height*width)
	var rooms []int
	for at := range cells {
		site := at/width%2 + at%width%2
		if cells[at] = bySite[site][rng.IntN(len(bySite[site]))]; site == 2 {
			rooms = append(rooms, at)
		}
	}
	fixed := []string{"01", "01", "01", "01@@"}[rng.IntN(4)]
	for i, room := range rng.Perm(len(rooms))[:min(len(fixed), len(rooms))] {
		cells[rooms[room]] = rune(fixed[i])
	}
	if rng.IntN(20) == 0 { // anywhere, which mostly makes it invalid
		cells[rng.IntN(len(cells))] = rune("01aK?"[rng.IntN(5)])
	}
	return asLattice(rules), joinRows(cells, width)
}

// scatter puts things among cells that are drawn from some ground.
func scatter(rng *rand.Rand, size shape, things, ground string) string {
	cells := make([]rune, size.height*size.width)
	for i, at := range rng.Perm(len(cells)) {
		if cells[at] = rune(ground[rng.IntN(len(ground))]); i < len(things) {
			cells[at] = rune(things[i])
		}
	}
	return joinRows(cells, size.width)
}

func drawRink(rng *rand.Rand) (solver.Rules, string) {
	rules, _ := drawMechanics(rng)
	rules.Ice = "i"
	return rules, scatter(rng, shape{3 + rng.IntN(4), 4 + rng.IntN(4)}, "01"+kits[rng.IntN(len(kits))], "iiiiiiiii.##")
}

func drawWarehouse(rng *rand.Rand) (solver.Rules, string) {
	things := []string{"@$.", "@$$..", "@$$.", "+$$.", "@*$.", "@$$$...", "@$**.", "@$.."}[rng.IntN(8)]
	rules, _ := solver.Preset("sokoban")
	return rules, scatter(rng, shape{3 + rng.IntN(3), 4 + rng.IntN(3)}, things, "         #")
}

func drawHills(rng *rand.Rand) (solver.Rules, string) {
	rules, _ := solver.Preset("terrain")
	if rng.IntN(2) == 0 {
		rules.Diagonals, rules.DiagonalCost = []string{"clear", "one-corner", "any"}[rng.IntN(3)], "sqrt2"
	}
	return rules, scatter(rng, shape{1 + rng.IntN(12), 2 + rng.IntN(12)}, "", []string{"0111123456789", "1112", "01111"}[rng.IntN(3)])
}
