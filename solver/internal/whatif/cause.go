package whatif

import (
	"fmt"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver/internal/general"
)

// A Diagnosis says why a maze has no route. Package solver documents the codes.
type Diagnosis struct{ Code, Reason string }

// Each rung of the ladder waives less than the one above. The first on which
// there is no route has brought back the rule that is to blame.
var ladder = []struct {
	code    string
	waived  waivers
	explain func(*survey) string
	roughly string
}{
	{"walled_off", closedExit | allDoors | spending | gates | oneWay, explainWalls, "walls cut off the goal"},
	{"behind_exit", allDoors | spending | gates | oneWay, explainExit, "an item lies behind an exit"},
	{"key_missing", fetching | spending | gates | oneWay, explainMissingKey, "a door has no key in the maze"},
	{"key_unreachable", spending | gates | oneWay, explainLockedKey, "a key cannot be had"},
	{"keys_run_out", gates | oneWay, explainSpending, "the keys run out"},
	{"gate_shut", oneWay, explainGate, "a gate stays shut"},
	{"one_way", 0, explainOneWay, "a one-way cell is in the way"},
}

// Cause diagnoses the maze. With an error, it says as much as it knows.
func (q Inquiry) Cause() (Diagnosis, error) {
	g := q.grid
	if g.Goal == grid.ReachExit && g.Count(grid.Exit) == 0 {
		return Diagnosis{"no_exit", explainNoExit(g)}, nil
	}
	bearing, passed := bearingOn(g), ^waivers(0)
	for _, rung := range ladder {
		waived := rung.waived & bearing
		if waived == passed {
			continue
		}
		looser := q
		if waived != 0 {
			looser = NewInquiry(waive(g, waived), q.budget)
			switch winnable, err := general.New(looser.grid).Winnable(q.budget); {
			case err != nil:
				return Diagnosis{"undiagnosed", "there is no route, and the search for the cause passed a limit"}, err
			case winnable:
				passed = waived
				continue
			}
		}
		s, err := looser.survey()
		if err != nil {
			return Diagnosis{rung.code, rung.roughly + "; the search for the place passed a limit"}, err
		}
		return Diagnosis{rung.code, rung.explain(s)}, nil
	}
	panic("whatif: the last rung waives nothing, and so has no route")
}

func explainNoExit(g *grid.Grid) string {
	if g.ExitAt != nil {
		return g.ExitInWall()
	}
	return fmt.Sprintf("the maze has no exit %.40q", string(g.Symbols(grid.Exit)))
}
