package job

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver"
)

// A Repair is a [solver.Repair] as a row has it. store.Repair has the same fields, and describes them.
type Repair struct {
	Aim           solver.Aim
	Found, Proved bool
	Count         int
	Edits, Maze   string
}

// KnownEdits says what a repair may do.
const KnownEdits = "a repair may open a wall (but not a rim that is all wall), remove a door, a gate or a one-way cell, " +
	"and put a key for a door or the exit on the floor"

// CheckAim takes none, too.
func CheckAim(aim solver.Aim) error {
	if aim != "" && aim != solver.AimWinnable && aim != solver.AimSafe {
		return fmt.Errorf("the aim of a repair is %q or %q, not %.40q", solver.AimWinnable, solver.AimSafe, aim)
	}
	return nil
}

// NewRepair returns what the solver found for an aim.
func NewRepair(aim solver.Aim, found solver.Repair) Repair {
	r := Repair{Aim: aim, Found: found.Found, Proved: found.Proved, Count: len(found.Edits), Maze: found.Maze}
	if r.Count > 0 {
		text, _ := json.Marshal(found.Edits) // symbols are valid text
		r.Edits = string(text)
	}
	return r
}

// List returns the edits.
func (r *Repair) List() (edits []solver.Edit) {
	_ = json.Unmarshal([]byte(r.Edits), &edits) // there may be none
	return edits
}

// Beats reports whether a repair says more than another for the same aim.
func (r *Repair) Beats(other *Repair) bool {
	return r.Found && (!other.Found || r.Count < other.Count) || r.Proved && !other.Proved && r.Found == other.Found
}

// An Origin says how the editor that a maze was read from counts its cells.
type Origin struct {
	Editor    string
	Left, Top int // the x and y that it gives the first
}

// mostWorded is how many edits a sentence lists.
const mostWorded = 20

// RepairWords says what the repair does, as in "open the wall at row 3, column 7",
// or why there is none. It is empty if none was needed or asked for. origin may be nil.
func (r *Result) RepairWords(origin *Origin) string {
	repair := &r.Repair
	rules, err := ParseRules(r.Rules)
	switch {
	case repair.Aim == "" || repair.Found && repair.Count == 0 || err != nil:
		return ""
	case !repair.Found && repair.Proved:
		return "no edits make it " + string(repair.Aim)
	case !repair.Found:
		return "the search for edits that make it " + string(repair.Aim) + " passed a limit"
	}
	legend, _ := grid.NewLegend(grid.Rules[solver.Goal](rules.Rules))
	var parts []string
	for i, e := range repair.List() {
		if i == mostWorded && repair.Count > i+1 {
			parts = append(parts, fmt.Sprintf("and %d more edits", repair.Count-i))
			break
		}
		words := editWords(legend, e)
		if origin != nil {
			words += fmt.Sprintf(" (x %d, y %d in %s)", origin.Left+e.Column-1, origin.Top+e.Row-1, origin.Editor)
		}
		parts = append(parts, words)
	}
	if !repair.Proved {
		parts = append(parts, "fewer edits may do")
	}
	return strings.Join(parts, "; ")
}

func editWords(l *grid.Legend, e solver.Edit) string {
	roleOf := func(symbol string) grid.Role { return l.Tile([]rune(symbol + "\x00")[0]).Role() }
	where := " at " + l.Where(grid.Place{Row: e.Row - 1, Column: e.Column - 1})
	switch role := roleOf(e.From); role {
	case grid.Wall:
		return "open the wall" + where
	case grid.Floor:
		return "put key " + e.To + where
	default:
		return fmt.Sprintf("remove %v %s%s", role, e.From, where)
	}
}
