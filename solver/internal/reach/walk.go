package reach

import (
	"cmp"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// A walk goes from settled state to settled state. The three searches of this
// package differ in which of the next states they want, and in what order.
type walk struct {
	*Map
	budget *budget.Budget
	effort int // the nodes that it may visit, or 0 for any number
	states play.Set
	notes  []note // by state

	here, there *zone      // of the state being left, and of the one that a choice leads to
	from, to    play.State // those states
	options     []option
	before      int // the visits of the map's own set before this walk
	checked     int // the visits at the last look at the clock
}

// An option is a settled state that one choice leads to.
type option struct {
	state int32
	rank  int64 // the greatest is tried first
}

type note struct {
	mark   mark
	parent int32
}

type mark uint8

const (
	unseen mark = iota
	queued
	leadsThere // to what the search is looking for
	leadsNowhere
)

// perState covers what the searches keep beside each state.
const perState = 32

func (m *Map) newWalk(b *budget.Budget, leaveItems bool) walk {
	return walk{Map: m, budget: b, here: m.newZone(leaveItems), there: m.newZone(leaveItems), before: m.scratch.visits}
}

func (w *walk) visits() int { return w.here.visits() + w.there.visits() + w.scratch.visits - w.before }

// standOn makes a state the one being left.
func (w *walk) standOn(s play.State) {
	w.from, w.options = append(w.from[:0], s...), w.options[:0]
	w.here.settle(w.from)
}

// try makes a choice and settles there.
func (w *walk) try(choice node) error {
	w.to = append(w.to[:0], w.from...)
	w.game.Enter(w.to, w.cells[choice])
	w.there.settle(w.to)
	switch {
	case w.effort > 0 && w.visits() > w.effort:
		return budget.ErrGaveUp
	case w.visits() < w.checked+1<<14:
		return w.budget.CheckMemory()
	}
	w.checked = w.visits()
	return w.budget.Check()
}

func (w *walk) number(s play.State) int32 {
	number, isNew := w.states.Add(s)
	if isNew {
		w.budget.Spend(s.Bytes() + perState)
		w.notes = append(w.notes, note{})
	}
	return number
}

// keep adds the state that was last tried to the options.
func (w *walk) keep(rank int64) { w.options = append(w.options, option{w.number(w.to), rank}) }

// keepOnly makes it the only one.
func (w *walk) keepOnly() { w.options = append(w.options[:0], option{state: w.number(w.to)}) }

// search goes depth first from a state, until visit finds what it is looking
// for. Otherwise visit sets the options of the state being left. What a search
// learns about the states on its way holds for the next.
func (w *walk) search(first play.State, visit func() (found bool, err error)) (bool, error) {
	w.standOn(first)
	root := w.number(w.from)
	if known := w.notes[root].mark; known != unseen {
		return known == leadsThere, nil
	}
	w.notes[root] = note{queued, -1}
	seen, stack := []int32{root}, []int32{root}
	for len(stack) > 0 {
		state := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		w.standOn(w.states.At(state))
		found, err := visit()
		if err != nil {
			w.markAll(seen, unseen)
			return false, err
		}
		if found || slices.ContainsFunc(w.options, func(o option) bool { return w.notes[o.state].mark == leadsThere }) {
			w.markAll(seen, unseen)
			for ; state >= 0; state = w.notes[state].parent {
				w.notes[state].mark = leadsThere
			}
			return true, nil
		}
		slices.SortStableFunc(w.options, func(a, b option) int { return cmp.Compare(a.rank, b.rank) })
		for _, o := range w.options {
			if w.notes[o.state].mark == unseen {
				w.notes[o.state] = note{queued, state}
				seen, stack = append(seen, o.state), append(stack, o.state)
			}
		}
	}
	w.markAll(seen, leadsNowhere)
	return false, nil
}

func (w *walk) markAll(states []int32, m mark) {
	for _, state := range states {
		w.notes[state].mark = m
	}
}

func (w *walk) keysInHand(s play.State) (keys int64) {
	for kind := range s.Held().Kinds() {
		keys += int64(w.game.InHand(s, kind))
	}
	return keys
}

// gained reports whether the last choice brought a node within reach.
func (w *walk) gained(n node) bool { return w.there.isHome(n) && !w.here.isHome(n) }
