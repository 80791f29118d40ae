package gen

import (
	"math"
	"strings"
	"testing"
)

func TestLevelsHoldWhatTheirSizeCounts(t *testing.T) {
	for _, c := range []struct {
		family     string
		size, rows int
		want       map[string]int
	}{
		{"dungeon", 1, 14, map[string]int{"0": 1, "1": 1, "K": 1, "k": 0}},
		{"dungeon", 12, 24, map[string]int{"0": 1, "1": 1, "K": 12, "k": 10}},
		{"dungeon", 300, 264, map[string]int{"K": 300, "k": 250}},
		{"picnic", 500, 29, map[string]int{"0": 1, "1": 1, "$": 500}},
		{"machine", 1, 4, map[string]int{"0": 1, "1": 1, "@": 2, "%": 2}},
		{"machine", 9, 44, map[string]int{"0": 1, "1": 1, "a": 1, "s": 1, "t": 1, "@": 2, "%": 2}},
		{"rubble", 1, 1, map[string]int{"0": 1}},
		{"rubble", 30, 30, nil},
		{"lattice", 6, 13, map[string]int{"0": 1, "1": 1, "a": 1, "C": 2}},
		{"terrain", 7, 7, nil},
		{"ice", 7, 7, map[string]int{"0": 1, "1": 1}},
	} {
		family := FindLevelFamily(c.family)
		for i := range 10 {
			level := family.Level(c.size, 1, i)
			if len(level) != c.rows*(c.rows+1)-1 {
				t.Fatalf("%s %d is not %d cells on a side\n%s", c.family, c.size, c.rows, level)
			}
			for symbol, want := range c.want {
				if got := strings.Count(level, symbol); got != want {
					t.Errorf("%s %d has %d of %s, want %d", c.family, c.size, got, symbol, want)
				}
			}
		}
	}
}

func TestSeedDecidesTheLevel(t *testing.T) {
	for _, f := range LevelFamilies {
		first := f.Level(f.Usual, 1, 3)
		if first != f.Level(f.Usual, 1, 3) || first == f.Level(f.Usual, 2, 3) || first == f.Level(f.Usual, 1, 4) {
			t.Errorf("a %s must follow from its seed and number, and from both", f.Name)
		}
	}
}

func TestCheckSize(t *testing.T) {
	for _, f := range LevelFamilies {
		for size, fits := range map[int]bool{0: false, 1: true, f.most: true, f.most + 1: false, math.MaxInt: false} {
			if err := f.CheckSize(size); (err == nil) != fits {
				t.Errorf("%s %d: got %v", f.Name, size, err)
			}
		}
	}
}
