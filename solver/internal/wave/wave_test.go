package wave

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mazeq/mazeq/solver/internal/budget"
)

// A field is random open cells, of which a few are marked.
type field struct {
	*Arena
	open, marks Plane
	start       Spot
}

func newField(rng *rand.Rand, height, width int, walls float64) field {
	f := field{Arena: Borrow(height, width, budget.New(context.Background(), 0)), start: Spot{rng.IntN(height), rng.IntN(width)}}
	f.open, f.marks = f.NewPlane(), f.NewPlane()
	for i := range height * width {
		if s := (Spot{i / width, i % width}); s == f.start || rng.Float64() >= walls {
			f.open.Set(f.Cell(s))
		}
	}
	return f
}

// distances is the plain breadth-first search.
func (f field) distances() map[Spot]int {
	moves := map[Spot]int{f.start: 0}
	for queue := []Spot{f.start}; len(queue) > 0; queue = queue[1:] {
		for direction := range Directions {
			next := queue[0].Before(direction)
			if _, seen := moves[next]; !seen && f.Contains(next) && f.open.Has(f.Cell(next)) {
				moves[next], queue = moves[queue[0]]+1, append(queue, next)
			}
		}
	}
	return moves
}

func (f field) startWave() *Wave {
	v := f.StartWave(0, f.open, f.marks, f.Color(f.Cell(f.start)))
	v.Enter(f.Cell(f.start), 0)
	return v
}

// eachField covers both layouts, and sizes on each side of a tile's and a block's.
func eachField(t *testing.T, test func(t *testing.T, f field, rng *rand.Rand)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, size := range []Spot{{1, 1}, {9, 33}, {64, 64}, {65, 1}, {1, 300}, {300, 15}, {96, 16}, {7, 65}, {72, 80}, {127, 97}, {190, 260}} {
		for _, walls := range []float64{0, 0.1, 0.3, 0.38, 0.42} {
			f := newField(rng, size.Row, size.Column, walls)
			t.Run(fmt.Sprint(size, walls), func(t *testing.T) { test(t, f, rng) })
			f.Release()
		}
	}
}

// With purego this runs the twins in Go, and without it the vector kernels.
func TestAWaveEntersEachCellAtItsDistance(t *testing.T) {
	eachField(t, func(t *testing.T, f field, rng *rand.Rand) {
		moves, marked := f.distances(), 0
		for at := range f.open.Cells {
			if moves[f.Spot(at)] > 0 && rng.IntN(1+len(moves)/20) == 0 {
				f.marks.Set(at)
				marked++
			}
		}
		v := f.startWave()
		for time, alive := 0, true; alive; {
			time, alive = v.Advance(time, time+1+rng.IntN(60))
			for at := range v.Hits {
				marked--
				if moves[f.Spot(at)] != time {
					t.Fatalf("hit %v at time %d, want %d", f.Spot(at), time, moves[f.Spot(at)])
				}
			}
		}
		if marked != 0 {
			t.Errorf("%d marks were missed", marked)
		}
		for at := range f.open.Cells {
			want, reached := moves[f.Spot(at)]
			if v.CanEnter(at) == reached || v.phase.Has(at) != (phaseAt(want) != 0) {
				t.Fatalf("%v: can enter is %t and phase %t, at distance %d", f.Spot(at), v.CanEnter(at), v.phase.Has(at), want)
			}
		}
		for at := range f.marks.Cells {
			if from, time := v.Retrace(f.open, f.Spot(at), make([]byte, moves[f.Spot(at)])); from != f.start || time != 0 {
				t.Fatalf("the trail from %v ends on %v at time %d", f.Spot(at), from, time)
			}
		}
	})
}

func TestAFloodFillsWhatAWalkReaches(t *testing.T) {
	eachField(t, func(t *testing.T, f field, _ *rand.Rand) {
		got, want := f.NewPlane(), f.NewPlane()
		for s := range f.distances() {
			want.Set(f.Cell(s))
		}
		got.Set(f.Cell(f.start))
		f.Flood(got, f.open, nil)
		if !slices.Equal(got, want) {
			t.Errorf("reached %d cells, want %d", got.Count(), want.Count())
		}
	})
}

func TestBandsReadAndWriteThePlane(t *testing.T) {
	eachField(t, func(t *testing.T, f field, _ *rand.Rand) {
		written := f.NewPlane()
		for column := 0; column < f.Width; column += 64 {
			var strip []uint64
			for top := 0; top < f.Height; top += len(Band{}) {
				var band Band
				f.Band(f.open, top, column, &band)
				strip = append(strip, band[:]...)
				for i := range 64 * len(band) {
					s := Spot{top + i/64, column + i%64}
					if want := f.Contains(s) && f.open.Has(f.Cell(s)); band[i/64]>>(i%64)&1 != 0 != want {
						t.Fatalf("%v: want %t", s, want)
					}
				}
			}
			f.SetStrip(written, column, strip)
		}
		if !slices.Equal(written, f.open) {
			t.Error("writing what was read gives another plane")
		}
	})
}

func benchmarkSizes(b *testing.B, run func(f field)) {
	for _, side := range []int{64, 65, 300, 1000} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			f := newField(rand.New(rand.NewPCG(1, 2)), side, side, 0.25)
			defer f.Release()
			for b.Loop() {
				run(f)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/cell")
		})
	}
}

func BenchmarkWave(b *testing.B) {
	benchmarkSizes(b, func(f field) { f.startWave().Advance(0, math.MaxInt32) })
}

func BenchmarkFlood(b *testing.B) {
	benchmarkSizes(b, func(f field) {
		defer f.Rewind(f.Checkpoint())
		reached := f.NewPlane()
		reached.Set(f.Cell(f.start))
		f.Flood(reached, f.open, nil)
	})
}
