package solver_test

import (
	"context"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/solver"
)

// drawRuin has so many walls that a repair takes several edits.
func drawRuin(rng *rand.Rand) (solver.Rules, string) {
	rules, symbols := drawMechanics(rng)
	things := "01" + strings.ReplaceAll(string(symbols), "@", "") + kits[rng.IntN(len(kits))]
	return rules, scatter(rng, shape{3 + rng.IntN(2), 4 + rng.IntN(3)}, things[:min(len(things), 12)], "##...")
}

// withOddFloor makes ice or a target of what is cleared.
func withOddFloor(rng *rand.Rand) (solver.Rules, string) {
	rules := everyMechanic
	rules.Floor, rules.Ice = "i.x", "i"
	things, ground := "01"+[]string{"", "A", "kKK", "o", "<"}[rng.IntN(5)], "ii.##"
	if rng.IntN(2) == 0 {
		rules.Floor, rules.Goal, rules.Targets, rules.Items = "x.i", solver.GoalBoxes, "x", ""
		things, ground = "0o"+[]string{"", "x", "ox", "xA", "xxA"}[rng.IntN(5)], "...#"
	}
	return rules, scatter(rng, shape{2 + rng.IntN(2), 4}, things, ground)
}

func TestRepairsAreTheCheapest(t *testing.T) {
	t.Parallel()
	draws := map[string]func(*rand.Rand) (solver.Rules, string){
		"corridors": terrains[0].draw, "rough": terrains[2].draw, "packed": drawPacked, "rooms": drawRooms, "ruins": drawRuin,
		"lattices": drawLattice, "rinks": drawRink, "hills": drawHills, "odd floors": withOddFloor,
	}
	for name, draw := range draws {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			count, confirmed := some(100), 0
			rng := rand.New(rand.NewPCG(uint64(count), uint64(crc32.ChecksumIEEE([]byte(name)))))
			for range count {
				rules, level := draw(rng)
				for _, aim := range []solver.Aim{solver.AimWinnable, solver.AimSafe} {
					if confirmRepair(t, rules, level, aim) {
						confirmed++
					}
				}
			}
			if confirmed < count/8 {
				t.Errorf("of %d levels, the oracle confirmed only %d repairs with edits", count, confirmed)
			}
		})
	}
}

// A countdown has a deadline that passes at the same point of a search on every run.
type countdown struct {
	context.Context
	looks int
}

func (c *countdown) Err() error {
	if c.looks--; c.looks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// confirmRepair reports whether the repair has edits, and the oracle could try all that are cheaper.
func confirmRepair(t *testing.T, rules solver.Rules, level string, aim solver.Aim) bool {
	t.Helper()
	judge := oracle.New(rules, level)
	if judge.MaxStates = 2000; judge.Fault != "" {
		return false
	}
	s, err := solver.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	ctx := &countdown{t.Context(), 600}
	got, err := s.Repair(ctx, level, aim, solver.Options{})
	if ctx.looks < 0 { // the count may be proved, while a tie is still open
		got.Proved = false
	} else if !got.Proved {
		t.Errorf("%s under %+v\n%s\n%+v is not proved", aim, rules, level, got)
	}
	if err == nil {
		err = judge.CheckRepair(aim, got, 400)
	}
	if err != nil && !errors.Is(err, oracle.ErrTooLarge) {
		t.Errorf("%s under %+v\n%s\n%+v: %v", aim, rules, level, got, err)
	}
	return err == nil && got.Proved && got.Edits != nil
}
