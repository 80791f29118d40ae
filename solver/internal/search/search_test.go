package search

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// drawLevel returns a small level under rules that each have a few of the fields.
func drawLevel(rng *rand.Rand) (*play.Game, string) {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	rules := grid.Rules[string]{
		Wall: "#", Floor: ".,", Start: "0", Exit: "1", Keys: "abk", Doors: "ABK", Spent: "k", Items: "$",
		OneWay: "^v<>", Portals: "@", Switches: "s", Gates: "S", OpenGates: "_",
		StartKeys: pick("", "", "a", "k", "kk"), ExitNeeds: pick("", "", "", "a", "k"), ClosedExit: pick("", "", "floor"),
		StartAt: pick("", "", "", "0,0"), Goal: pick("", "", "", "collect", "all-keys", "boxes"),
	}
	if rng.IntN(3) == 0 {
		rules.Diagonals, rules.Costs, rules.Ice, rules.WideDoors = pick("", "", "clear", "any"), pick("", ",=3,K=2"), pick("", ".", ",0"), pick("", "K")
	}
	if rules.Diagonals != "" {
		rules.DiagonalCost = pick("", "sqrt2")
	}
	things := "01" + pick("", "", "", "@@", ",,,")
	kits := rng.IntN(4)
	if rng.IntN(8) == 0 {
		rules, things, kits = grid.Rules[string]{Wall: "#", Floor: ".", Start: "0", Exit: "1", Diagonals: "clear", DiagonalCost: "sqrt2"}, "01", 0
	}
	switch rules.Goal {
	case "all-keys":
		rules.Floor, rules.Spent, rules.Items = ".,$", "", ""
	case "boxes":
		rules.Floor, rules.Items, rules.Boxes, rules.Targets, rules.ExitNeeds = ".,$x", "", "o", "x", ""
		things = "0" + pick("ox", "oox", "ooxx")
	}
	for range kits {
		things += pick("aA", "aAAbB", "KKK", "KKK", "kKK", "$$", "<>^v", "sS_", "1")
	}
	height, width := 1+rng.IntN(5), 4+rng.IntN(4)
	cells := make([]byte, height*width)
	for i, at := range rng.Perm(len(cells)) {
		if cells[at] = "...#"[rng.IntN(4)]; i < len(things) {
			cells[at] = things[i]
		}
	}
	var maze strings.Builder
	for ; len(cells) > 0; cells = cells[width:] {
		fmt.Fprintf(&maze, "%s\n", cells[:width])
	}
	legend, _ := grid.NewLegend(rules)
	g, fault := legend.Parse(maze.String())
	if fault != nil { // the start is placed on a thing
		return drawLevel(rng)
	}
	return play.NewGame(g), fmt.Sprintf("%+v\n%s", rules, &maze)
}

// answers gives what an engine says to each question that it takes.
func (e *engine) answers(l Level, winnable bool) map[string]string {
	played := func(route string, found bool, err error) string {
		s, legal, cost := l.Game.First(), 0, play.Cost{}
		for next := range l.Game.Trace(s, route) {
			if next.Event.Allowed() {
				legal, cost = legal+1, cost.Plus(l.Game.Cost(next.Price))
			}
		}
		_, canWin, _ := l.ShortestFrom(s)
		return fmt.Sprintf("%t in %d moves, %d legal, cost %v, won %t, can win %t, %v", found, play.Count(route), legal, cost, l.Game.Won(s), canWin, err)
	}
	said := map[string]string{}
	if e.shortest != nil {
		said["shortest"] = played(e.shortest(l))
	}
	if e.anyRoute != nil {
		said["any route"] = wins(l.Game)(e.anyRoute(l))
	}
	if e.winnable != nil {
		said["winnable"] = fmt.Sprint(e.winnable(l))
	}
	if e.region != nil && !winnable {
		said["region"] = fmt.Sprint(e.region(l))
	}
	if e.trap != nil && winnable {
		l = l.Unpriced()
		said["trap"] = played(e.trap(l))
	}
	return said
}

// wins says whether a route was found, and whether it wins with its last move.
func wins(game *play.Game) func(string, bool, error) string {
	return func(route string, found bool, err error) string {
		s, made := game.First(), 0
		for range game.Trace(s, route) {
			made++
		}
		return fmt.Sprint(found, made == play.Count(route) && game.Won(s), err)
	}
}

func TestEachEngineAgreesWithThePlainSearch(t *testing.T) {
	const levels = 6000
	rng, faster, last := rand.New(rand.NewPCG(22, 2)), engines[:len(engines)-1], &engines[len(engines)-1]
	accepted := map[string]int{}
	for range levels {
		game, text := drawLevel(rng)
		l := New(game, budget.New(t.Context(), 0))
		if l.wonAtOnce() {
			continue
		}
		winnable, _ := last.winnable(l)
		unsimplified := Level{game, l.Budget, game}
		want := last.answers(unsimplified, winnable)
		for _, got := range []string{want["any route"], wins(game)(l.Unpriced().firstRoute())} {
			if got != fmt.Sprint(winnable, winnable, nil) {
				t.Fatalf("any route: got %s where winnable is %t\n%s", got, winnable, text)
			}
		}
		for _, e := range faster {
			for _, l := range []Level{l, unsimplified} { // traits must be true of any game
				if !l.simple.Traits.Has(e.needs) {
					continue
				}
				accepted[e.name]++
				for question, got := range e.answers(l, winnable) {
					if got != want[question] {
						t.Fatalf("%s, %s:\n got %s\nwant %s\n%s", e.name, question, got, want[question], text)
					}
				}
			}
		}
	}
	for _, e := range faster {
		if accepted[e.name] < levels/20 {
			t.Errorf("%s took only %d levels", e.name, accepted[e.name])
		}
	}
}

func TestWhichEngineTakesALevel(t *testing.T) {
	legend, _ := grid.NewLegend(grid.Rules[string]{Floor: ".", Start: "0", Exit: "1", Keys: "ak", Doors: "AK", Spent: "k", StartKeys: "k", Switches: "s", Gates: "S"})
	for maze, want := range map[string]string{"0aAs1": "kept keys", "0SA1": "kept keys", "0KK1": "descent", "0kKK1": "landmarks", "0sS1": "landmarks"} {
		g, _ := legend.Parse(maze)
		if got := New(play.NewGame(g), budget.Budget{}).first(func(*engine) bool { return true }).name; got != want {
			t.Errorf("%s goes to %s, want %s", maze, got, want)
		}
	}
}
