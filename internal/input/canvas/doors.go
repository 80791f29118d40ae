package canvas

import (
	"image"
	"iter"
	"strings"

	"github.com/mazeq/mazeq/internal/job"
)

// A door that uses up a key and covers several cells is one door. The rules say
// that of its symbol, so all cells of the symbol that touch become one.

// widen makes one door of the cells that a thing has just painted.
func (c *Canvas) widen(p *paint, cells []image.Point) {
	if c.doors == nil {
		c.doors = make([]int32, len(c.cells))
	}
	if !strings.ContainsRune(c.wide, p.symbol) {
		c.wide += string(p.symbol)
	}
	const apart = -1
	for _, at := range cells {
		c.doors[c.index(at.X, at.Y)] = apart
	}
	c.doorCount++
	for stack := []int{c.index(cells[0].X, cells[0].Y)}; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack, c.doors[i] = stack[:len(stack)-1], c.doorCount
		for next := range c.beside(i) {
			if c.doors[next] == apart {
				stack, c.doors[next] = append(stack, next), c.doorCount
			}
		}
	}
	for _, at := range cells {
		if c.doors[c.index(at.X, at.Y)] == apart {
			c.refuse("%v at %s covers cells that do not touch side to side, and each part would use up a key", p, c.words(at.X, at.Y))
			return
		}
	}
}

func (c *Canvas) beside(i int) iter.Seq[int] {
	width := c.right - c.left
	return func(yield func(int) bool) {
		_ = (i < width || yield(i-width)) && (i+width >= len(c.cells) || yield(i+width)) &&
			(i%width == 0 || yield(i-1)) && (i%width == width-1 || yield(i+1))
	}
}

// checkDoors refuses separate doors that the rules would make one. Tiles are
// meant to join where the user has made their symbol wide.
func (c *Canvas) checkDoors() {
	if c.wide == "" {
		return
	}
	width := c.right - c.left
	for i, b := range c.cells {
		p := &c.paints[b]
		if !strings.ContainsRune(c.wide, p.symbol) || !c.isSpentDoor(p) {
			continue
		}
		for next := range c.beside(i) {
			switch other := &c.paints[c.cells[next]]; {
			case next < i || other.symbol != p.symbol || c.doors != nil && c.doors[i] != 0 && c.doors[i] == c.doors[next]:
			case p.isCell && other.isCell && strings.ContainsRune(c.rules.WideDoors, p.symbol):
			default:
				c.refuse("%v at %s touches %v, and as their symbol is a wide door one key would open both; part them, or make them one thing",
					p, c.words(c.left+i%width, c.top+i/width), other)
				return
			}
		}
	}
}

// widenedRules returns the rules of the level.
func (c *Canvas) widenedRules() (*job.Rules, error) {
	if c.wide == c.rules.WideDoors {
		return c.rules, nil
	}
	return job.ParseRules(c.rules.JSON, job.Setting{Field: "wide_doors", Value: c.wide})
}
