package diagnosis

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
)

// Each rung of the ladder waives less than the one above. The first on which
// there is no route has brought back the rule that is to blame.
var ladder = []struct {
	code    string
	waived  waivers
	explain func(*survey) string
	roughly string
}{
	{walledOff, closedExit | allDoors | spending | gates | oneWay | boxes | ice, explainWalls, "walls cut off the goal"},
	{behindExit, allDoors | spending | gates | oneWay | boxes | ice, explainExit, "an item lies behind an exit"},
	{keyMissing, fetching | spending | gates | oneWay | boxes | ice, explainMissingKey, "a door has no key in the maze"},
	{keyUnreachable, spending | gates | oneWay | boxes | ice, explainLockedKey, "a key cannot be had"},
	{keysRunOut, gates | oneWay | boxes | ice, explainSpending, "the keys run out"},
	{gateShut, oneWay | boxes | ice, explainGate, "a gate stays shut"},
	{againstOneWay, boxes | ice, explainOneWay, "a one-way cell is in the way"},
	{boxStuck, ice, explainBox, "a box gets stuck"},
	{cannotStop, 0, explainIce, "no play can stop on the ice where it needs to"},
}

// Cause diagnoses the maze. With an error, it says as much as it knows.
func (q Inquiry) Cause() (Cause, error) {
	g := q.level.Game.Grid
	if g.Goal == grid.ReachExit && g.Count(grid.Exit) == 0 {
		return Cause{noExit, sayNoExit(g.Legend)}, nil
	}
	if !q.level.Game.Traits.Has(Needs) {
		return Cause{undiagnosed, "no play reaches the goal"}, nil
	}
	bearing, passed := bearingOn(g), ^waivers(0)
	for _, rung := range ladder {
		waived := rung.waived & bearing
		if waived == passed {
			continue
		}
		looser := q
		if waived != 0 {
			looser = NewInquiry(q.level.Under(waive(g, waived)))
			switch winnable, err := looser.level.Winnable(); {
			case err != nil:
				return Cause{undiagnosed, "there is no route, and the search for the cause passed a limit"}, err
			case winnable:
				passed = waived
				continue
			}
		}
		reason, err := looser.reason(rung.code, rung.explain)
		if err != nil {
			reason = rung.roughly + "; the search for the place passed a limit"
		}
		return Cause{rung.code, reason}, err
	}
	panic("diagnosis: the last rung waives nothing, and so has no route")
}

func (q Inquiry) reason(code string, explain func(*survey) string) (string, error) {
	if code == boxStuck && q.level.Game.Goal == grid.Boxes {
		return explainTargets(q.level)
	}
	s, err := q.survey()
	if err != nil {
		return "", err
	}
	return explain(s), nil
}
