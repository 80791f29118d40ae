package whatif

import (
	"fmt"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver/internal/budget"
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
}{
	{"walled_off", closedExit | allDoors | spending | gates | oneWay, explainWalls},
	{"behind_exit", allDoors | spending | gates | oneWay, explainExit},
	{"key_missing", fetching | spending | gates | oneWay, explainMissingKey},
	{"key_unreachable", spending | gates | oneWay, explainLockedKey},
	{"keys_run_out", gates | oneWay, explainSpending},
	{"gate_shut", oneWay, explainGate},
	{"one_way", 0, explainOneWay},
}

// Cause diagnoses a maze with no route. With an error, it says as much as it knows.
func Cause(g *grid.Grid, b budget.Budget) (Diagnosis, error) {
	if g.Goal == grid.ReachExit && g.Count(grid.Exit) == 0 {
		return Diagnosis{"no_exit", explainNoExit(g)}, nil
	}
	bearing, passed := bearingOn(g), ^waivers(0)
	for _, rung := range ladder {
		waived := rung.waived & bearing
		if waived == passed {
			continue
		}
		variant := waive(g, waived)
		if waived != 0 {
			switch winnable, err := general.New(variant).Winnable(b); {
			case err != nil:
				return Diagnosis{"undiagnosed", "there is no route, and the search for the cause passed a limit"}, err
			case winnable:
				passed = waived
				continue
			}
		}
		s, err := newSurvey(variant, b)
		if err != nil {
			return Diagnosis{rung.code, "there is no route, and the search for the place passed a limit"}, err
		}
		return Diagnosis{rung.code, rung.explain(s)}, nil
	}
	panic("whatif: the last rung waives nothing, and so has no route")
}

func explainNoExit(g *grid.Grid) string {
	if g.ExitAt != nil {
		return fmt.Sprintf("the maze has no exit: exit_at %q, counted from 0, is a wall", g.ExitAt)
	}
	return fmt.Sprintf("the maze has no exit %.40q", string(g.Symbols(grid.Exit)))
}
