package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// QuestFamily names the mazes of a [Quest].
const QuestFamily = "quest"

const minQuestSide = 3

// A Quest is an endless, repeatable run of classic mazes that can be won, and
// only with every one of their keys.
//
// Each starts as a tree, in which a door on the way to something cannot be
// walked round. It is furnished from the end of play backwards: a door shuts off
// the exit or a key, and its own key goes where one still gets to. Loops are
// opened last, and only between cells that lie behind the same doors.
type Quest struct {
	Height, Width int
	Keys          int
	Aim           int // if above 0, routes tend to be no longer than this
	Seed          uint64
}

// Validate says why the quests cannot be made, or returns nil.
func (q Quest) Validate() error {
	if q.Keys < 0 || q.Keys > len(keys) {
		return fmt.Errorf("a quest has from 0 to %d kinds of key, not %d", len(keys), q.Keys)
	}
	return checkSides(q.Height, q.Width, minQuestSide)
}

// Maze returns maze i of a valid quest, or "" if that had no room for its keys.
func (q Quest) Maze(i int) string {
	g := newGrid(q.Height, q.Width, rand.New(rand.NewPCG(q.Seed, uint64(i))))
	t := g.burrow()
	depth := len(g.cells)
	if q.Aim > 0 && q.Aim < depth { // a route is the way to the exit, and there and back to each key
		depth = q.Aim - g.rng.IntN(q.Aim*2*q.Keys/(2*q.Keys+1)+1)
	}
	if !t.furnish(t.within(depth), g.shuffled(keys[:q.Keys])) {
		return ""
	}
	t.openLoops(g.rng.IntN(len(g.cells)/8 + 1))
	return g.String()
}

// A tree is a maze with one way from the start to each cell.
type tree struct {
	*grid
	order  []int32 // the open cells from the start on, nearest first
	parent []int32
	onWay  []bool // to the exit or a key
}

// burrow digs a tree of single cells, which fills sides of any length. Some
// trees have long passages, and some many forks.
func (g *grid) burrow() *tree {
	start, forking := int32(g.rng.IntN(len(g.cells))), g.rng.Float64()*g.rng.Float64()/2
	g.cells[start] = '.'
	for tips := []int32{start}; len(tips) > 0; {
		last := len(tips) - 1
		if g.rng.Float64() < forking {
			other := g.rng.IntN(len(tips))
			tips[last], tips[other] = tips[other], tips[last]
		}
		ahead := slices.DeleteFunc(g.around(make([]int32, 0, 4), tips[last], 1), func(at int32) bool {
			return g.cells[at] != '#' || len(g.only('.', g.around(make([]int32, 0, 4), at, 1))) > 1
		})
		if len(ahead) == 0 {
			tips = tips[:last]
			continue
		}
		next := ahead[g.rng.IntN(len(ahead))]
		g.cells[next], tips = '.', append(tips, next)
	}
	g.cells[start] = '0'
	order, parent := g.flood(start, "#")
	return &tree{g, order, parent, make([]bool, len(g.cells))}
}

// within returns the floor that is at most some moves from the start, nearest first.
func (t *tree) within(moves int) (floor []int32) {
	distance := make([]int32, len(t.cells))
	for _, at := range t.order[1:] {
		if distance[at] = distance[t.parent[at]] + 1; int(distance[at]) <= moves {
			floor = append(floor, at)
		}
	}
	return floor
}

// furnish puts the exit, and each key with its door, on some floor. It reports
// whether there was room.
func (t *tree) furnish(floor []int32, lastFirst string) bool {
	if !t.putFar('1', floor, 3) {
		return false
	}
	for i, key := range []byte(lastFirst) {
		way, _ := t.inReach(floor)
		if !t.putFar(doorOf(key), way, len(lastFirst)-i+1) { // the doors to come need room before it
			return false
		}
		if way, aside := t.inReach(floor); !t.putFar(key, aside, 2) && !t.putFar(key, way, 2) {
			return false
		}
	}
	return true
}

// inReach returns what is left of some floor before any door or the exit.
func (t *tree) inReach(floor []int32) (onWay, aside []int32) {
	shutOff := make([]bool, len(t.cells))
	for _, at := range floor {
		shutOff[at] = shutOff[t.parent[at]] || t.cells[at] == '1' || t.isDoor(at)
		switch {
		case shutOff[at] || t.cells[at] != '.':
		case t.onWay[at]:
			onWay = append(onWay, at)
		default:
			aside = append(aside, at)
		}
	}
	return onWay, aside
}

// putFar puts a symbol on the furthest of a few draws from some cells, if there are any.
func (t *tree) putFar(symbol byte, cells []int32, draws int) bool {
	if len(cells) == 0 {
		return false
	}
	furthest := 0
	for range draws {
		furthest = max(furthest, t.rng.IntN(len(cells)))
	}
	t.cells[cells[furthest]] = symbol
	for at := cells[furthest]; at != t.order[0]; at = t.parent[at] {
		t.onWay[at] = true
	}
	return true
}

// openLoops tries some cells, and knocks through each that is a wall inside one room.
func (t *tree) openLoops(tries int) {
	room := make([]byte, len(t.cells)) // the last door on the way to a cell
	for _, at := range t.order[1:] {
		if room[at] = room[t.parent[at]]; t.isDoor(at) {
			room[at] = t.cells[at]
		}
	}
	for range tries {
		at := int32(t.rng.IntN(len(t.cells)))
		open := slices.DeleteFunc(t.around(make([]int32, 0, 4), at, 1), func(at int32) bool { return t.cells[at] == '#' })
		if t.cells[at] == '#' && len(open) == 2 && room[open[0]] == room[open[1]] && !slices.ContainsFunc(open, t.isDoor) {
			t.cells[at], room[at] = '.', room[open[0]]
		}
	}
}

func (t *tree) isDoor(at int32) bool { return 'A' <= t.cells[at] && t.cells[at] <= 'Z' }
