package picture

import (
	"fmt"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// These keep a film to a few megabytes. A trail with more has none.
const maxFilmMoves, maxFilmEvents = 4_000_000, 20_000

// A Film tells a page's player what each move does. A move with no event only
// goes to the next cell. Rows and columns count cells.
type Film struct {
	Moves  string      `json:"moves"`
	Scale  float64     `json:"scale"` // the width of a cell in the SVG
	Inset  float64     `json:"inset"` // how far in from its edge the first cell starts
	Events []FilmEvent `json:"events"`
}

// A FilmEvent is the state after some moves. The first is after none.
type FilmEvent struct {
	Move    int       `json:"move"`
	Row     int       `json:"row"`
	Column  int       `json:"column"`
	Jumps   bool      `json:"jumps,omitzero"` // so it did not get there in a line
	Hand    string    `json:"hand"`
	Uses    []int     `json:"uses"`    // the marks whose key, item or lock is now gone
	Flipped uint32    `json:"flipped"` // a bit for each kind of gate
	Push    *FilmPush `json:"push,omitzero"`
}

// A FilmPush says how far the mark of a box now is from where it is drawn.
type FilmPush struct {
	Mark    int `json:"mark"`
	Rows    int `json:"rows"`
	Columns int `json:"columns"`
}

func (d *drawing) film() *Film {
	t := &d.trail
	if len(t.moves) == 0 || len(t.moves) > maxFilmMoves {
		return nil
	}
	film := &Film{Moves: play.Spell(t.moves), Scale: float64(d.cell) / float64(d.block), Inset: float64(d.thin) / 2}
	if d.isLattice() && d.thin == 0 { // each edge is as wide as a cell
		film.Scale, film.Inset = 2*film.Scale, film.Scale/2
	}
	state, made := d.game.First(), 0
	film.Events = []FilmEvent{d.filmEvent(0, state)}
	for next := range d.game.Trace(state, film.Moves) {
		from, to := d.inCells(d.place(int(t.stood[made]))), d.inCells(d.place(int(t.stood[made+1])))
		if made++; next.Event != play.Moved || from.Add(heading(next.Move)) != to {
			e := d.filmEvent(made, state)
			d.noteChanges(&e, next, state)
			film.Events = append(film.Events, e)
		}
		if len(film.Events) > maxFilmEvents {
			return nil
		}
	}
	return film
}

func (d *drawing) filmEvent(made int, state play.State) FilmEvent {
	at := d.inCells(d.place(int(d.trail.stood[made])))
	e := FilmEvent{Move: made, Row: at.Y, Column: at.X, Hand: d.hand(state)}
	for kind := range grid.MaxSwitches {
		if state.Flipped(kind) {
			e.Flipped |= 1 << kind
		}
	}
	return e
}

// noteChanges adds what the move before an event did on its way.
func (d *drawing) noteChanges(e *FilmEvent, move play.Successor, state play.State) {
	last := leg{first: e.Move - 1, end: e.Move}
	for s := range d.trail.walk(last) {
		e.Jumps = s.entered != s.to
		if at := d.gameCell(s.entered); d.game.Used(state, at) || move.Event.Took() && at == move.To {
			e.Uses = append(e.Uses, d.whole(s.entered))
		}
	}
	for _, p := range d.trail.pushesOf(last) {
		by := d.place(int(p.to)).Sub(d.place(int(p.box)))
		e.Push = &FilmPush{int(p.box), by.Y, by.X}
	}
}

// hand describes what a state holds, as in "in hand: a, k ×2 · 3 items left".
func (d *drawing) hand(state play.State) string {
	var keys, parts []string
	for kind := range state.Held().Kinds() {
		key := d.clean(string(d.legend.Symbols(grid.Key)[kind]))
		if count := d.game.InHand(state, kind); count > 1 {
			key += fmt.Sprintf(" ×%d", count)
		}
		keys = append(keys, key)
	}
	switch {
	case len(keys) > 0:
		parts = append(parts, "in hand: "+strings.Join(keys, ", "))
	case d.game.Count(grid.Key) > 0 || d.legend.StartHeld() != 0:
		parts = append(parts, "no key in hand")
	}
	if d.game.Count(grid.Item) > 0 {
		parts = append(parts, plural(state.ItemsLeft(), "item")+" left")
	}
	if d.game.Goal == grid.Boxes {
		parts = append(parts, plural(d.game.EmptyTargets(state), "target")+" left")
	}
	return strings.Join(parts, " · ")
}
