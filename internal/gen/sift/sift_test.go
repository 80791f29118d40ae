package sift

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/solver"
)

func fill(ctx context.Context, o Order, rules solver.Rules, candidate func(int) string) (finds []Find, err error) {
	if o.Solver, err = solver.New(rules); err != nil {
		return nil, err
	}
	if o.Patience == 0 {
		o.Patience = time.Hour
	}
	err = o.Fill(ctx, candidate, func(f Find) error { finds = append(finds, f); return nil })
	return finds, err
}

func preset(name string) solver.Rules {
	rules, _ := solver.Preset(name)
	return rules
}

func TestQuestsKeepTheirPromises(t *testing.T) {
	rng, classic := rand.New(rand.NewPCG(1, 2)), preset("classic")
	for seed := range uint64(150) {
		q := gen.Quest{Height: 3 + rng.IntN(9), Width: 3 + rng.IntN(9), Seed: seed}
		if seed < 10 {
			q.Height, q.Width = 3, 3
		}
		q.Keys = rng.IntN(min(6, q.Height*q.Width/4) + 1)
		o := Order{Count: 12, Steps: AnySteps}
		if seed%2 == 1 {
			o.Steps.Low = 2*q.Keys + 1 + rng.IntN(q.Height*q.Width/4)
			o.Steps.High = o.Steps.Low + 2 + rng.IntN(10)
			q.Aim = o.Steps.High
		}
		finds, err := fill(t.Context(), o, classic, q.Maze)
		again, _ := fill(t.Context(), o, classic, q.Maze)
		if err != nil || len(finds) != o.Count || !slices.Equal(finds, again) {
			t.Fatalf("%+v, %+v: %d mazes, %v; the same again: %t", q, o.Steps, len(finds), err, slices.Equal(finds, again))
		}
		seen := map[string]bool{}
		for _, f := range finds {
			rows, steps := strings.Split(f.Maze, "\n"), oracle.New(classic, f.Maze).Steps()
			if len(rows) != q.Height || len(rows[0]) != q.Width || seen[f.Maze] || steps != f.Steps || steps < o.Steps.Low || steps > o.Steps.High {
				t.Errorf("%+v, %+v: said to take %d steps, takes %d, seen before: %t\n%s", q, o.Steps, f.Steps, steps, seen[f.Maze], f.Maze)
			}
			seen[f.Maze] = true
			for i, key := range "abcdef" {
				needed := oracle.New(classic, strings.ReplaceAll(f.Maze, string(key), ".")).Steps() < 0
				if present := strings.ContainsRune(f.Maze, key); present != (i < q.Keys) || needed != present {
					t.Errorf("%+v: key %c is there: %t, and needed: %t\n%s", q, key, present, needed, f.Maze)
				}
			}
		}
	}
}

func TestEveryQuestCanBeWon(t *testing.T) {
	for i := range 2000 {
		maze := gen.Quest{Height: 3 + i%8, Width: 3 + i%11, Keys: i % 7}.Maze(i)
		if maze != "" && oracle.New(preset("classic"), maze).Steps() < 0 {
			t.Fatalf("quest %d cannot be won\n%s", i, maze)
		}
	}
}

func TestFillKeepsJustTheMazesThatFit(t *testing.T) {
	family := gen.FindLevelFamily("dungeon")
	level := func(i int) string { return family.Level(3, 1, i) }
	var truths []solver.Result
	for i := range 120 {
		truths = append(truths, oracle.New(RulesOf(family), level(i)).Answer())
	}
	for _, c := range []struct {
		order Order
		fits  func(solver.Result) bool
	}{
		{Order{Steps: AnySteps}, func(solver.Result) bool { return true }},
		{Order{Only: Solved, Steps: AnySteps}, func(r solver.Result) bool { return r.Solved }},
		{Order{Only: Unsolvable, Steps: AnySteps}, func(r solver.Result) bool { return !r.Solved }},
		{Order{Only: Losable, Steps: AnySteps}, func(r solver.Result) bool { return r.Solved && r.Losable }},
		{Order{Only: Safe, Steps: Range{40, 50}}, func(r solver.Result) bool { return r.Solved && !r.Losable && r.Steps >= 40 && r.Steps <= 50 }},
	} {
		var want []Find
		for i, truth := range truths {
			if !truth.Solved {
				truth.Steps = -1
			}
			if c.fits(truth) {
				want = append(want, Find{i, level(i), truth.Steps})
			}
		}
		c.order.Count = len(want)
		if got, err := fill(t.Context(), c.order, RulesOf(family), level); err != nil || len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%+v: %v\n got %v\nwant %v", c.order, err, got, want)
		}
	}
}

func TestGivingUpSaysWhatWasFound(t *testing.T) {
	mazes := []string{"0.1", "", "0#1", "01", "0...1", "00", "0..1"}
	finds, err := fill(t.Context(), Order{Count: 3, Steps: Range{2, 3}}, preset("classic"), func(i int) string { return mazes[min(i, len(mazes)-1)] })
	want := "found 2 of the 3 asked for, and no other in 50,000 tries\nof 50,007 tried: 2 as asked, 50,000 repeats, " +
		"1 with no room for the keys, 1 invalid, 1 unsolvable, 1 too short, 1 too long; the routes had 1 to 4 steps"
	if len(finds) != 2 || err == nil || err.Error() != want {
		t.Errorf("got %d mazes and: %v", len(finds), err)
	}
}

func TestLimitsEndOrSkipASearch(t *testing.T) {
	hard := gen.FindLevelFamily("dungeon").Level(48, 1, 0)
	candidate := func(i int) string { return []string{hard, "01"}[min(i, 1)] }
	o := Order{Count: 1, Steps: AnySteps, MemoryLimit: 16 << 10}
	if finds, err := fill(t.Context(), o, preset("dungeon"), candidate); err != nil || finds[0].Number != 1 {
		t.Errorf("past the memory limit: got %v, %v; want the next maze", finds, err)
	}
	o.Patience = time.Nanosecond
	if _, err := fill(t.Context(), o, preset("dungeon"), candidate); err == nil || !strings.Contains(err.Error(), "--patience") {
		t.Errorf("out of patience: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fill(ctx, o, preset("dungeon"), candidate); !errors.Is(err, context.Canceled) {
		t.Errorf("interrupted: got %v", err)
	}
}
