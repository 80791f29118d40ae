package main

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

// An atlas is a Moving AI map: the walls of a small maze, enlarged.
type atlas struct {
	name, family string
	side, scale  int
}

var atlases = []atlas{{"caves, 256×256", "caves", 64, 4}, {"a maze with wide corridors, 512×512", "labyrinth", 32, 16}}

// writeScenarios writes the map, and some distinct scenarios that have a route. It returns the paths of both.
func (b *bench) writeScenarios(a atlas, count int) (mapPath, scenarios string) {
	small, _ := gen.Series{Family: a.family, Height: a.side, Width: a.side, Seed: 1}.Maze(0)
	var rows []string
	for row := range strings.SplitSeq(small, "\n") {
		var wide strings.Builder
		for _, symbol := range row {
			wide.WriteString(strings.Repeat(map[bool]string{true: "@", false: "."}[symbol == '#'], a.scale))
		}
		for range a.scale {
			rows = append(rows, wide.String())
		}
	}
	side, maze := len(rows), strings.Join(rows, "\n")
	mapPath, scenarios = filepath.Join(b.dir, a.family+".map"), filepath.Join(b.dir, fmt.Sprint(a.family, count, ".scen"))
	check(os.WriteFile(mapPath, fmt.Appendf(nil, "type octile\nheight %d\nwidth %[1]d\nmap\n%s\n", side, maze), 0o644))

	// The ends lie in the region of a start from which a quarter of the map is in reach.
	rng, rules := rand.New(rand.NewPCG(1, 1)), solver.Rules{Wall: "@", Floor: ".", Exit: "1"}
	var ends []int
	for len(ends) < side*side/4 {
		ends, rules.StartAt = nil, fmt.Sprint(rng.IntN(side), ",", rng.IntN(side))
		for at, stood := range must(must(solver.New(rules)).Region(b.ctx, maze, solver.Options{})).Stood {
			if stood {
				ends = append(ends, at)
			}
		}
	}
	rng.Shuffle(len(ends), func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
	text := []byte("version 1\n")
	for i, from := range ends[:count] {
		to := ends[len(ends)-1-i]
		text = fmt.Appendln(text, 0, filepath.Base(mapPath), side, side, from%side, from/side, to%side, to/side, 0)
	}
	check(os.WriteFile(scenarios, text, 0o644))
	return mapPath, scenarios
}

// scenarios compares plain solve on the routes of one map with A*, which gets the first of them.
func (b *bench) scenarios() {
	const count, forTextbook = 5000, 200
	var rows []string
	for _, a := range atlases {
		s := samples{}
		mapPath, all := b.writeScenarios(a, count)
		_, few := b.writeScenarios(a, forTextbook)
		for range *rounds {
			ours, got := b.timeSolve(b.mazeq, []string{"solve", "--concurrency", "1", all}, os.DevNull, count)
			theirs, want := b.timeSolve(b.textbook("octile"), []string{mapPath}, few, forTextbook)
			costs := bytes.Fields(got)
			for i, cost := range bytes.Fields(want) {
				if math.Abs(must(strconv.ParseFloat(string(cost), 64))-must(strconv.ParseFloat(string(costs[i]), 64))) > 1e-6 {
					log.Panicf("scenario %d: mazeq says %s, its peer %s", i+1, costs[i], cost)
				}
			}
			s.add("ratio", theirs/ours)
			s.add("µs", ours)
		}
		rows = append(rows, fmt.Sprintf("%s\t%.0f× (%.0f)", a.name, s.median("ratio"), s.median("µs")))
	}
	printTable("Moves: scenarios, times a textbook A* in C++ (µs of CPU each)", rows...)
}
