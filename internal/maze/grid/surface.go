package grid

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Surface is what a symbol is like underfoot, whatever its role: ice, a
// target, and above those bits its index in [Legend.Costs].
type Surface uint16

// The parts of a Surface.
const (
	Ice Surface = 1 << iota
	Target

	costShift         = iota
	Costly    Surface = 1<<16 - 1<<costShift // any of these bits
)

// The most that a cell may cost, and the most symbols that may have a cost.
const (
	MaxCost   = 1_000_000
	maxPriced = 10_000
)

// CostIndex returns where [Legend.Costs] has the cost of entering the surface.
func (s Surface) CostIndex() int { return int(s >> costShift) }

// Surface returns that of a symbol.
func (l *Legend) Surface(symbol rune) Surface { return l.surfaces[symbol] }

// HasSurfaces reports whether a maze has any ice, target or cost.
func (l *Legend) HasSurfaces(maze string) bool {
	return l.surfaced != "" && strings.ContainsAny(maze, l.surfaced)
}

// A space may be a symbol, so it is skipped only where it cannot be one.
var costPattern = regexp.MustCompile(`^(?s) *?(.) *= *(\d+) *(?:,|$)`)

// ParseCosts reads a list such as "~=5,^=3".
func ParseCosts(text string) (map[rune]int, *Fault) {
	costs := map[rune]int{}
	for rest := text; strings.TrimSpace(rest) != ""; {
		match := costPattern.FindStringSubmatch(rest)
		if match == nil {
			return nil, badRules(`the rules have %.40q in "costs", which gives single symbols a whole number each, as in "~=5,^=3"`, rest)
		}
		symbol, _ := utf8.DecodeRuneInString(match[1])
		cost, _ := strconv.Atoi(match[2]) // the largest int, if it is too long
		switch known, repeated := costs[symbol]; {
		case cost < 1 || cost > MaxCost:
			return nil, badRules("the rules give %q the cost %.20s; a cost is from 1 to %d", symbol, match[2], MaxCost)
		case repeated && known != cost:
			return nil, badRules("the rules give %q both the cost %d and the cost %d", symbol, known, cost)
		case len(costs) == maxPriced:
			return nil, badRules("the rules give more than %d symbols a cost", maxPriced)
		}
		costs[symbol], rest = cost, rest[len(match[0]):]
	}
	return costs, nil
}

// readSurfaces follows the listing of the roles.
func (l *Legend) readSurfaces(ice, targets, costList string) *Fault {
	l.Costs = []int{1}
	if ice+targets+costList == "" {
		return nil
	}
	l.surfaces = map[rune]Surface{}
	costs, fault := ParseCosts(costList)
	fault = cmp.Or(
		fault,
		l.eachOf("ice", ice, `"floor" or "start"`, func(symbol rune) { l.surfaces[symbol] |= Ice }, Floor, Start),
		l.eachOf("targets", targets, `"floor", "start" or "boxes"`, func(symbol rune) { l.surfaces[symbol] |= Target }, Floor, Start, Box),
	)
	l.Costs = slices.Compact(append(l.Costs, slices.Sorted(maps.Values(costs))...))
	for _, symbol := range slices.Sorted(maps.Keys(costs)) {
		switch index, _ := slices.BinarySearch(l.Costs, costs[symbol]); {
		case l.Tile(symbol) == WallTile:
			return badRules("the rules give the wall %q a cost, but a wall is never entered", symbol)
		case l.Tile(symbol) == UnknownTile:
			return badRules(`the rules give %q a cost but no meaning; add it to "floor"`, symbol)
		case index > 0:
			l.surfaces[symbol] |= Surface(index) << costShift
		}
	}
	l.surfaced = string(slices.Sorted(maps.Keys(l.surfaces)))
	return fault
}

// eachOf notes the symbols of a field, which must have one of some roles.
func (l *Legend) eachOf(field, symbols, others string, note func(rune), roles ...Role) *Fault {
	for _, symbol := range symbols {
		if !slices.Contains(roles, l.Tile(symbol).Role()) {
			return badRules("the rules have %q in %q but not in %s", symbol, field, others)
		}
		note(symbol)
	}
	return nil
}

// laySurfaces lets each newline fall on the wall after its row.
func (g *Grid) laySurfaces(isASCII bool) {
	g.Underfoot = make([]Surface, len(g.Tiles))
	surfaces, union := g.Underfoot[g.Stride():], Surface(0)
	if isASCII {
		var bySymbol [256]Surface
		for symbol, surface := range g.surfaces {
			bySymbol[min(symbol, utf8.RuneSelf)] = surface
		}
		surfaces = surfaces[:len(g.maze)]
		for at, symbol := range []byte(g.maze) {
			surfaces[at] = bySymbol[symbol]
			union |= bySymbol[symbol]
		}
	} else {
		for _, symbol := range g.maze {
			surfaces[0] = g.surfaces[symbol]
			surfaces, union = surfaces[1:], union|surfaces[0]
		}
	}
	g.Surfaces = union
}

// SurfaceAt returns the surface of a cell, as far as Surfaces has it.
func (g *Grid) SurfaceAt(c Cell) Surface {
	if g.Surfaces == 0 {
		return 0
	}
	return g.Underfoot[c] & g.Surfaces
}

// CellsWith returns the cells that have a surface, in rising order.
func (g *Grid) CellsWith(s Surface) (cells []Cell) {
	if g.Surfaces&s == 0 {
		return nil
	}
	for at, surface := range g.Underfoot {
		if surface&s != 0 {
			cells = append(cells, Cell(at))
		}
	}
	return cells
}
