package solver_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/gen/sift"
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

func with(rules solver.Rules, change func(*solver.Rules)) solver.Rules {
	change(&rules)
	return rules
}

func TestReasonsOfOtherMoves(t *testing.T) {
	sokoban, thin := preset(t, "sokoban"), with(preset(t, "dungeon"), func(r *solver.Rules) { r.Walls = "between" })
	rink := with(everyMechanic, func(r *solver.Rules) { r.Ice = "i" })
	for _, c := range []struct {
		rules        solver.Rules
		maze, reason string
	}{
		{sokoban, "@$..", "there are too few boxes: 1, and the targets want 2"},
		{sokoban, "@$ #.", "walls cut off the target at row 1, column 5 from the start"},
		{sokoban, "@.$#", "box $ at row 1, column 3 is stuck: the walls let it be pushed to no target"},
		{sokoban, "@$$ ./####.", "the walls let no box be pushed to the target at row 2, column 5"},
		{sokoban, "@$$..", "box $ at row 1, column 2 is stuck: it and the boxes beside it hold each other in place"},
		{sokoban, "@$ $ ..", "every order of pushes leaves a box stuck, or out of reach, before each target has one; the first without is at row 1, column 6"},
		{everyMechanic, "0o#/#1#", "box o at row 1, column 2 is stuck in the way to exit 1 at row 2, column 2"},
		{rink, "0iii/##1#", "no slide stops on the ice at row 1, column 3, on the way to exit 1 at row 2, column 3"},
		{thin, "#######/#0.A.1#/#######", "door A at row 1, column 2 of the cells has no key in the maze: it needs a"},
		{thin, "#####/#0<1#/#####", "the way to exit 1 at row 1, column 2 of the cells goes against one-way cell < at the right side of row 1, column 1 of the cells"},
	} {
		got, err := newSolver(t, c.rules).Solve(t.Context(), strings.ReplaceAll(c.maze, "/", "\n"), solver.Options{})
		if err != nil || got.Reason != c.reason {
			t.Errorf("%s:\n got %s, %v\nwant %s", c.maze, got.Reason, err, c.reason)
		}
	}
}

func TestRulesOfMovesThatContradictThemselves(t *testing.T) {
	for says, change := range map[string]func(*solver.Rules){
		`unknown "diagonals" "yes"`:      func(r *solver.Rules) { r.Diagonals = "yes" },
		`unknown "diagonal_cost" "1.4"`:  func(r *solver.Rules) { r.Diagonals, r.DiagonalCost = "any", "1.4" },
		`but no "diagonals"`:             func(r *solver.Rules) { r.DiagonalCost = "sqrt2" },
		"the wall '#' a cost":            func(r *solver.Rules) { r.Costs = "#=2" },
		"'?' a cost but no meaning":      func(r *solver.Rules) { r.Costs = "?=2" },
		"the cost 0;":                    func(r *solver.Rules) { r.Costs = ".=0" },
		"the cost 1000001;":              func(r *solver.Rules) { r.Costs = ".=1000001" },
		"both the cost 2 and the cost 3": func(r *solver.Rules) { r.Costs = ".=2,.=3" },
		`".=1.5" in "costs"`:             func(r *solver.Rules) { r.Costs = "a=2,.=1.5" },
		`'a' in "ice"`:                   func(r *solver.Rules) { r.Ice = "a" },
		`"targets", which need the goal`: func(r *solver.Rules) { r.Targets = "." },
		`'1' in "targets"`:               func(r *solver.Rules) { r.Targets, r.Goal = "1", solver.GoalBoxes },
		`combined with "items"`:          func(r *solver.Rules) { r.Items, r.Goal = "$", solver.GoalBoxes },
		`'a' in "wide_doors"`:            func(r *solver.Rules) { r.WideDoors = "a" },
		`unknown "walls" "#"`:            func(r *solver.Rules) { r.Walls = "#" },
		"walls between cells cannot be":  func(r *solver.Rules) { r.Walls, r.Boxes = "between", "o" },
		"'.' as both floor and a box":    func(r *solver.Rules) { r.Boxes = "." },
	} {
		if _, err := solver.New(with(preset(t, "classic"), change)); faultOf(err) != solver.BadRules || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %s", err, says)
		}
	}
}

func TestCostsAsPeopleTypeThem(t *testing.T) {
	for costs, want := range map[string]float64{"~=5, ^=3": 12, " ~ = 5 ,^=3,": 12, " =4,,=2": 10, "==7, ~=2": 13, "~=5,~=5": 10} {
		rules := solver.Rules{Floor: "~^ ,=", Start: "0", Exit: "1", Costs: costs}
		if got, err := newSolver(t, rules).Solve(t.Context(), "0~^ ,=1", solver.Options{}); err != nil || got.Cost != want {
			t.Errorf("%q: got %v, %v, want %v", costs, got.Cost, err, want)
		}
	}
}

// The stops of a slide are found through words of 64 cells, and words of those.
func TestLongSlides(t *testing.T) {
	rng, r := rand.New(rand.NewPCG(2, 3)), newReferee(t, with(everyMechanic, func(r *solver.Rules) { r.Ice, r.Costs = "i", ",=3" }))
	for _, size := range []shape{{2, 63}, {3, 130}, {130, 3}, {2, 5000}, {5000, 2}, {70, 70}} {
		for _, stops := range []int{0, 6, 60} {
			r.agree(t, scatter(rng, size, "01"+strings.Repeat("##.,", stops/4), "i"))
		}
	}
	for range 6 {
		r.agree(t, scatter(rng, shape{2, 300}, "01o#.", "i"))
		r.agree(t, scatter(rng, shape{300, 2}, "01o#.", "i"))
	}
}

func TestALargeWarehousePassesItsLimit(t *testing.T) {
	family := gen.FindLevelFamily("boxes")
	_, err := newSolver(t, sift.RulesOf(family)).Solve(t.Context(), family.Level(20, 1, 0), solver.Options{MemoryLimit: 2 << 20})
	if faultOf(err) != solver.MemoryLimit {
		t.Errorf("got %v", err)
	}
}
