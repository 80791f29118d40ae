package main

import (
	"fmt"
	"slices"

	"github.com/mazeq/mazeq/internal/gen"
)

// moves compares whole-process CPU on levels with other moves than the classic.
func (b *bench) moves() {
	b.lattices()
	textbook := b.textbook("moves")
	rows := []string{"side\tterrain\tice"}
	for _, c := range []struct{ side, count int }{{50, 4000}, {500, 60}, {1500, 8}, {4096, 2}} {
		row := fmt.Sprint(c.side)
		for _, family := range []string{"terrain", "ice"} {
			s, path := samples{}, b.generate(family, c.side, c.count)
			for range *rounds {
				ours, got := b.timeSolve(b.mazeq, slices.Concat(solveArgs, gen.FindLevelFamily(family).Flags()), path, c.count)
				theirs, want := b.timeSolve(textbook, []string{family}, path, c.count)
				agree(got, want)
				s.add("ratio", theirs/ours)
				s.add("ns", 1000*ours/float64(c.side*c.side))
			}
			row += fmt.Sprintf("\t%.2f× (%.1f)", s.median("ratio"), s.median("ns"))
		}
		rows = append(rows, row)
	}
	printTable("Moves: times a textbook search in C++ (ns of CPU per cell)", rows...)
	b.warehouses(textbook)
	b.scenarios()
}

func (b *bench) warehouses(textbook string) {
	const count = 200
	s, path := samples{}, b.generate("boxes", 4, count)
	for range *rounds {
		ours, got := b.timeSolve(b.mazeq, slices.Concat(solveArgs, gen.FindLevelFamily("boxes").Flags()), path, count)
		theirs, want := b.timeSolve(textbook, []string{"boxes"}, path, count)
		agree(got, want)
		s.add("ratio", theirs/ours)
		s.add("ms", ours/1000)
	}
	printTable("Moves: four boxes in 10×10", fmt.Sprintf("times a textbook search in C++\t%.0f× (%.2f ms)", s.median("ratio"), s.median("ms")))
}

func (b *bench) lattices() {
	head, row := "cells on a side", "lattice over plain"
	for _, c := range []struct{ side, count int }{{10, 40_000}, {25, 20_000}, {250, 200}} {
		s, path := samples{}, b.generate("lattice", c.side, c.count)
		for range *rounds {
			plain, _ := b.timeSolve(b.mazeq, solveArgs, path, c.count)
			between, _ := b.timeSolve(b.mazeq, slices.Concat(solveArgs, gen.FindLevelFamily("lattice").Flags()), path, c.count)
			s.add("ratio", between/plain)
		}
		head, row = head+fmt.Sprint("\t", c.side), row+fmt.Sprintf("\t%.2f", s.median("ratio"))
	}
	printTable("Moves: CPU for the same text, read as a lattice and as a plain maze", head, row)
}
