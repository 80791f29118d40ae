package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/mazeq/mazeq/solver"
)

// anyRoute and tail count more than they time, so they take one round.
func (b *bench) anyRoute() {
	rows := []string{"levels\tcount\tsolved\tproved shortest\tmedian\tslowest"}
	for _, set := range []levelSet{{"picnic", 300, 100}, {"dungeon", 48, 1000}, {"dungeon", 120, 300}} {
		s, engine, solved, shortest := samples{}, set.solver(), 0, 0
		for i := range set.count {
			r, took, err := b.solveWithin(time.Minute, engine, set.level(i), true)
			if err != nil {
				log.Panicf("%v, level %d: %v", set, i+1, err)
			}
			if s.add("ms", took); r.Solved {
				solved++
			}
			if r.Solved && !r.MaybeLonger {
				shortest++
			}
		}
		rows = append(rows, fmt.Sprintf("%v\t%d\t%d\t%d\t%.1f\t%.0f", set, set.count, solved, shortest, s.median("ms"), slices.Max(s["ms"])))
	}
	printTable("Any route: milliseconds until a level is answered", rows...)
}

// tail counts the levels whose fewest moves take long.
func (b *bench) tail() {
	const limit = 10 * time.Second
	set, overASecond, unanswered := levelSet{"dungeon", 48, 5000}, 0, 0
	s, engine := samples{}, set.solver()
	for i := range set.count {
		_, took, err := b.solveWithin(limit, engine, set.level(i), false)
		if s.add("ms", took); took > 1000 {
			overASecond++
		}
		if err != nil {
			unanswered++
		}
	}
	printTable("Tail: the fewest moves", "levels\tcount\tmedian ms\tover 1 s\tover 10 s or 512 MiB",
		fmt.Sprintf("%v\t%d\t%.1f\t%d\t%d", set, set.count, s.median("ms"), overASecond, unanswered))
}

func (b *bench) solveWithin(limit time.Duration, engine *solver.Solver, level string, anyRoute bool) (r solver.Result, took float64, err error) {
	ctx, cancel := context.WithTimeout(b.ctx, limit)
	defer cancel()
	took = milliseconds(func() { r, err = engine.Solve(ctx, level, solver.Options{AnyRoute: anyRoute, MemoryLimit: 512 << 20}) })
	return r, took, err
}
