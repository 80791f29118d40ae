package solver_test

import (
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

// kits are what a random level is furnished with, a few at a time.
var kits = []string{
	"aA", "aAA", "aabBB", "A", "kK", "kKK", "kkKKK", "kkkKKKK", "KKK", "jJJ", "jjJJkK", "$", "$$$",
	"^v<>", "<>", "<<>>^^vv", "@@", "%%", "@@%%", "sS", "sSS_", "ssS__", "tT~", "stST_~", "1",
	"o", "oo", "iii,,", "iiiiiiii",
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

func drawMechanics(rng *rand.Rand) (solver.Rules, []rune) {
	var chosen []mechanic
	for _, m := range mechanics {
		if rng.IntN(12) == 0 {
			chosen = append(chosen, m)
		}
	}
	return combine(chosen...)
}

func (tr terrain) draw(rng *rand.Rand) (solver.Rules, string) {
	rules, symbols := drawMechanics(rng)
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

// drawPacked leaves hardly any floor, so that things lie side by side, where
// the shortcuts of a search are likeliest to be wrong.
func drawPacked(rng *rand.Rand) (solver.Rules, string) {
	rules, _ := drawMechanics(rng)
	symbols := "##."[rng.IntN(3):]
	for range 1 + rng.IntN(3) {
		symbols += []string{"kK", "kKK", "kkK", "jJ", "aA", "$", "<>", "^v<>", "sS_", "s_", "t~T"}[rng.IntN(11)]
	}
	size := []shape{{1, 7}, {1, 10}, {2, 4}, {2, 6}, {3, 3}, {3, 4}}[rng.IntN(6)]
	cells := make([]rune, size.height*size.width)
	for at := range cells {
		cells[at] = rune(symbols[rng.IntN(len(symbols))])
	}
	fixed := []string{"01", "01", "011", "01@@", "01@@%%"}[rng.IntN(5)]
	for i, at := range rng.Perm(len(cells))[:len(fixed)] {
		cells[at] = rune(fixed[i])
	}
	return rules, joinRows(cells, size.width)
}

// drawRooms makes each room one cell and each doorway another, so that a small
// level has many doors to choose from.
func drawRooms(rng *rand.Rand) (solver.Rules, string) {
	rules, _ := drawMechanics(rng)
	inRooms, inDoorways := "...kk", "##.KKK"
	for range rng.IntN(3) {
		extra := [][2]string{{"k", ""}, {"", "##"}, {"jj", "JJ"}, {"a", "A"}, {"$", ""}, {"", "^v<>"}, {"s", "S_"}, {"", "k"}}[rng.IntN(8)]
		inRooms, inDoorways = inRooms+extra[0], inDoorways+extra[1]
	}
	size := []shape{{3, 7}, {3, 9}, {5, 5}, {5, 7}}[rng.IntN(4)]
	cells := make([]rune, size.height*size.width)
	var rooms []int
	for at := range cells {
		odd := at/size.width%2 + at%size.width%2
		choices := []string{inRooms, inDoorways, "#"}[odd]
		cells[at] = rune(choices[rng.IntN(len(choices))])
		if odd == 0 {
			rooms = append(rooms, at)
		}
	}
	fixed := []string{"01", "01", "011", "01@@"}[rng.IntN(4)]
	for i, room := range rng.Perm(len(rooms))[:len(fixed)] {
		cells[rooms[room]] = rune(fixed[i])
	}
	return rules, joinRows(cells, size.width)
}

func TestRandomLevels(t *testing.T) {
	t.Parallel()
	tryRandomLevels(t, some(300))
}

func tryRandomLevels(t *testing.T, count int) {
	try := func(name string, count int, draw func(*rand.Rand) (solver.Rules, string)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng, answered := rand.New(rand.NewPCG(uint64(count), uint64(crc32.ChecksumIEEE([]byte(name))))), 0
			for range count {
				rules, level := draw(rng)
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
	for _, tr := range terrains {
		try(tr.name, count, tr.draw)
	}
	try("packed", 10*count, drawPacked)
	try("rooms", 4*count, drawRooms)
	try("lattices", 4*count, drawLattice)
	try("rinks", 2*count, drawRink)
	try("warehouses", count, drawWarehouse)
	try("hills", count, drawHills)
}
