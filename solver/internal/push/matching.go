package push

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// A matcher gives each target a box of its own, for the fewest pushes in all.
// It is the Hungarian method, cubic in the boxes at worst.
type matcher struct {
	floor *Floor
	work  int // boxes looked at since the last look at the clock

	// These count from 1. Box 0 is where the path for a new target begins.
	targetPrice, boxPrice, slack []int32
	owner, via                   []int // by box
	onPath                       []bool
}

func newMatcher(f *Floor, boxes int) *matcher {
	n := boxes + 1
	return &matcher{f, 0, make([]int32, len(f.Targets)+1), make([]int32, n), make([]int32, n), make([]int, n), make([]int, n), make([]bool, n)}
}

// pushes returns a lower bound on those that win, or never.
func (m *matcher) pushes(boxes []uint32, b *budget.Budget) (int32, error) {
	const checkEvery = 1 << 14
	clear(m.targetPrice)
	clear(m.boxPrice)
	clear(m.owner)
	for target := range m.floor.Targets {
		if !m.add(target+1, boxes) {
			return never, nil
		}
		if m.work > checkEvery {
			b.Toil(m.work / 4)
			m.work = 0
			if err := b.Check(); err != nil {
				return never, err
			}
		}
	}
	return -m.boxPrice[0], nil
}

// add finds the cheapest path from a target to a box that has no owner, and hands on the boxes along it.
func (m *matcher) add(target int, boxes []uint32) bool {
	for box := range m.slack {
		m.slack[box], m.onPath[box] = never, false
	}
	last := 0
	for m.owner[0] = target; m.owner[last] != 0; {
		m.onPath[last], m.work = true, m.work+len(boxes)
		owner, least, nearest := m.owner[last], int32(never/2), 0
		for box := 1; box < len(m.slack); box++ {
			if m.onPath[box] {
				continue
			}
			if slack := m.floor.from(grid.Cell(boxes[box-1]))[owner-1] - m.targetPrice[owner] - m.boxPrice[box]; slack < m.slack[box] {
				m.slack[box], m.via[box] = slack, last
			}
			if m.slack[box] < least {
				least, nearest = m.slack[box], box
			}
		}
		if nearest == 0 {
			return false
		}
		for box, onPath := range m.onPath {
			if onPath {
				m.targetPrice[m.owner[box]] += least
				m.boxPrice[box] -= least
			} else {
				m.slack[box] -= least
			}
		}
		last = nearest
	}
	for ; last != 0; last = m.via[last] {
		m.owner[last] = m.owner[m.via[last]]
	}
	return true
}
