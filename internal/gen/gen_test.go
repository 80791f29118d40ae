package gen

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

func TestFamiliesHaveTheirCharacter(t *testing.T) {
	rules, _ := solver.Preset("classic")
	s, _ := solver.New(rules)
	unsolvable := map[string][2]int{ // of 200
		"scatter": {30, 80}, "vault": {0, 10}, "corridors": {0, 0}, "rooms": {0, 0}, "keyless": {140, 195}, "crowded": {0, 10},
		"braided": {0, 0}, "caves": {10, 90}, "bands": {40, 110}, "snake": {0, 0},
		"labyrinth": {0, 0}, "field": {0, 30}, "dense": {0, 40}, "gauntlet": {0, 0},
	}
	for family, want := range unsolvable {
		got := 0
		for i := range 200 {
			maze, _ := Series{Family: family, Height: 27, Width: 41, Seed: 1}.Maze(i)
			result, err := s.Solve(t.Context(), maze, solver.Options{})
			if err != nil || len(maze) != 27*42-1 {
				t.Fatalf("%s %d: %v\n%s", family, i, err, maze)
			}
			if !result.Solved {
				got++
			}
		}
		if got < want[0] || got > want[1] {
			t.Errorf("%s: %d of 200 are unsolvable, want %v", family, got, want)
		}
	}
}

func TestSeedDecidesTheMaze(t *testing.T) {
	maze := func(seed uint64, i int) string {
		m, _ := Series{Family: Mixed, Height: 20, Width: 20, Seed: seed}.Maze(i)
		return m
	}
	first := maze(1, 3)
	if first != maze(1, 3) || first == maze(2, 3) || first == maze(1, 9) {
		t.Error("a maze must follow from its seed and number, and from both")
	}
}

func TestValidate(t *testing.T) {
	for want, s := range map[string]Series{
		"unknown family": {Family: "castles", Height: 20, Width: 20},
		"too small":      {Family: Mixed, Height: 20, Width: 19},
		"too large":      {Family: Mixed, Height: 4097, Width: 4096},
	} {
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", s, err, want)
		}
	}
}

// Users name their benchmarks by family, size and seed. The sum is of what the release wrote.
func TestReleasedFamiliesKeepTheirMazes(t *testing.T) {
	sum := sha256.New()
	for family := range strings.FieldsSeq("scatter vault corridors rooms keyless crowded braided caves bands snake labyrinth field dense gauntlet mixed") {
		for i := range 7 {
			maze, _ := Series{Family: family, Height: 23, Width: 31, Seed: 3}.Maze(i)
			fmt.Fprintln(sum, maze)
		}
	}
	for name := range strings.FieldsSeq("dungeon picnic machine rubble tunnels") {
		for i := range 3 {
			family := FindLevelFamily(name)
			fmt.Fprintln(sum, family.Level(family.Usual, 3, i))
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)); got != "8ba0ab6cb5cd6c08f93df43a2018d68562adefca747cf5b79a9f2a17ba5c0660" {
		t.Errorf("the mazes have changed: their sum is %s", got)
	}
}
