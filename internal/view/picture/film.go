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
// goes to the next cell.
type Film struct {
	Moves  string      `json:"moves"`
	Scale  float64     `json:"scale"` // the width of a cell in the SVG
	Events []FilmEvent `json:"events"`
}

// A FilmEvent is the state after some moves. The first is after none.
type FilmEvent struct {
	Move    int    `json:"move"`
	Row     int    `json:"row"`
	Column  int    `json:"column"`
	Hand    string `json:"hand"`
	Uses    int    `json:"uses"`    // the cell whose key, item or lock is now gone, or -1
	Flipped uint32 `json:"flipped"` // a bit for each kind of gate
}

func (d *drawing) film() *Film {
	t := &d.trail
	if t.moves == "" || len(t.moves) > maxFilmMoves {
		return nil
	}
	film := &Film{Moves: t.moves, Scale: float64(d.cell) / float64(d.block)}
	state, made := d.game.First(), 0
	film.Events = []FilmEvent{d.filmEvent(0, int(t.stood[0]), play.Moved, state)}
	for next := range d.game.Trace(state, t.moves) {
		from, cell := d.place(int(t.stood[made])), int(t.stood[made+1])
		if next.Event != play.Moved || from.Add(headings[t.moves[made]]) != d.place(cell) {
			film.Events = append(film.Events, d.filmEvent(made+1, cell, next.Event, state))
		}
		if len(film.Events) > maxFilmEvents {
			return nil
		}
		made++
	}
	return film
}

func (d *drawing) filmEvent(made, cell int, event play.Event, state play.State) FilmEvent {
	at := d.place(cell)
	e := FilmEvent{Move: made, Row: at.Y, Column: at.X, Hand: d.hand(state), Uses: -1}
	if event == play.TookKey || event == play.TookItem || event == play.OpenedDoor {
		e.Uses = cell
	}
	for kind := range grid.MaxSwitches {
		if state.Flipped(kind) {
			e.Flipped |= 1 << kind
		}
	}
	return e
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
	return strings.Join(parts, " · ")
}
