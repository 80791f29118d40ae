package solver_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

// kits are what a random level is furnished with, a few at a time.
var kits = []string{
	"aA", "aAA", "aabBB", "A", "kK", "kKK", "kkKKK", "kkkKKKK", "KKK", "jJJ", "jjJJkK", "$", "$$$",
	"^v<>", "<>", "<<>>^^vv", "@@", "%%", "@@%%", "sS", "sSS_", "ssS__", "tT~", "stST_~", "1",
}

// A terrain is the size and the walls of some random levels.
type terrain struct {
	name          string
	height, width int // at most
	kits          int // at most
	wall          func(rng *rand.Rand, row, column int) bool
}

var terrains = []terrain{
	{"corridor", 1, 14, 3, func(*rand.Rand, int, int) bool { return false }},
	{"open", 4, 5, 3, func(rng *rand.Rand, _, _ int) bool { return rng.IntN(10) == 0 }},
	{"rough", 6, 7, 4, func(rng *rand.Rand, _, _ int) bool { return rng.IntN(4) == 0 }},
	{"pillars", 7, 9, 5, func(rng *rand.Rand, row, column int) bool {
		return row%2+column%2 == 2 || row%2+column%2 == 1 && rng.IntN(4) == 0
	}},
	{"comb", 3, 15, 5, func(rng *rand.Rand, row, column int) bool { return row != 1 && column%2 == 1 && rng.IntN(6) != 0 }},
}

func (tr terrain) draw(rng *rand.Rand) (solver.Rules, string) {
	var chosen []mechanic
	for _, m := range mechanics {
		if rng.IntN(10) == 0 {
			chosen = append(chosen, m)
		}
	}
	rules, symbols := combine(chosen...)
	things := "01" + strings.ReplaceAll(string(symbols), "@", "")
	for _, kit := range rng.Perm(len(kits))[:1+rng.IntN(tr.kits)] {
		if !strings.ContainsAny(kits[kit], "@%") || !strings.ContainsAny(things, "@%") {
			things += kits[kit]
		}
	}

	height, width := tr.height-rng.IntN((tr.height+1)/2), tr.width-rng.IntN(tr.width/2)
	cells := make([]rune, height*width)
	for at := range cells {
		cells[at] = '.'
		if tr.wall(rng, at/width, at%width) {
			cells[at] = '#'
		}
	}
	for _, at := range rng.Perm(len(cells)) {
		if cells[at] == '.' && things != "" {
			cells[at], things = rune(things[0]), things[1:]
		}
	}
	return rules, joinRows(cells, width)
}

func TestRandomLevels(t *testing.T) {
	t.Parallel()
	tryRandomLevels(t, 300)
}

func tryRandomLevels(t *testing.T, count int) {
	for i, tr := range terrains {
		t.Run(tr.name, func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(uint64(count), uint64(i)))
			answered := 0
			for range count {
				rules, level := tr.draw(rng)
				r := newReferee(t, rules)
				r.maxStates = 10_000
				if r.agree(t, level) {
					answered++
				}
			}
			if answered < count*8/10 {
				t.Errorf("the oracle answered only %d of %d", answered, count)
			}
		})
	}
}
