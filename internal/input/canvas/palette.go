package canvas

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver"
)

// A Brush paints one kind of thing. The zero Brush paints nothing.
type Brush int32

type paint struct {
	label            string
	symbol           rune
	tile             grid.Tile
	isCell, isTarget bool
}

func (p *paint) String() string  { return fmt.Sprintf("%.60q (%c)", p.label, p.symbol) }
func (p *paint) role() grid.Role { return p.tile.Role() }
func (p *paint) isGround() bool  { return p.role() == grid.Wall || p.role() == grid.Floor }

func (p *paint) isBareTarget() bool { return p.isTarget && p.role() == grid.Floor }

// isOpening reports whether the thing may stand in a wall.
func (p *paint) isOpening() bool {
	return slices.Contains([]grid.Role{grid.Door, grid.Gate, grid.OpenGate, grid.Exit}, p.role())
}

func (p *paint) isSingle() bool {
	return slices.Contains([]grid.Role{grid.Start, grid.Key, grid.Item, grid.Switch, grid.Portal, grid.Box}, p.role())
}

// IsSingle reports whether a thing takes one cell, however large it is drawn.
func (p *Palette) IsSingle(b Brush) bool { return p.paints[b].isSingle() }

// A Palette gives the things of one level their symbols, and keeps account of those that have none.
type Palette struct {
	file    *file.File
	rules   *job.Rules
	legend  *grid.Legend
	paints  []paint // by Brush; the first fills what is left unpainted
	brushes map[paint]Brush

	lacking     tiles.List // the labels of the things with no entry
	finer       tiles.List // their other tokens
	unaccounted tiles.List // the labels of those that need one
	doubt       string     // the first thing whose entry is unclear
}

// NewPalette returns the palette of a level under some valid rules.
func NewPalette(f *file.File, rules *job.Rules) *Palette {
	legend, _ := grid.NewLegend(grid.Rules[solver.Goal](rules.Rules))
	fill := f.Tiles.Under(&rules.Rules).Fill()
	return &Palette{file: f, rules: rules, legend: legend, paints: []paint{{"*", fill, legend.Tile(fill), true, false}}, brushes: map[paint]Brush{}}
}

// Brush looks a thing up.
func (p *Palette) Brush(t *Thing) Brush {
	ranks := t.ranks()
	symbol, rank := p.entryOf(t, ranks)
	p.checkSpelling(slices.Concat(ranks[:rank]...), cmp.Or(symbol, tiles.Nothing))
	if symbol == 0 {
		p.noteLacking(t, slices.Concat(ranks...))
	}
	if symbol <= 0 {
		return 0
	}
	return p.brushOf(t.label(), symbol, t.IsCell)
}

func (p *Palette) brushOf(label string, symbol rune, isCell bool) Brush {
	made := paint{label, symbol, p.legend.Tile(symbol), isCell, p.legend.Surface(symbol)&grid.Target != 0}
	if p.brushes[made] == 0 {
		p.brushes[made], p.paints = Brush(len(p.paints)), append(p.paints, made)
	}
	return p.brushes[made]
}

// onTarget returns what two things in one cell come to, one of which is a bare
// target. That is 0 unless the other is floor, or the rules have a symbol for both.
func (p *Palette) onTarget(target, other Brush) Brush {
	if !p.paints[target].isBareTarget() {
		target, other = other, target
	}
	thing := p.paints[other]
	if thing.role() == grid.Floor {
		return target
	}
	for _, symbol := range p.legend.Symbols(thing.role()) {
		if p.legend.Surface(symbol) == p.legend.Surface(thing.symbol)|grid.Target {
			return p.brushOf(thing.label, symbol, thing.isCell)
		}
	}
	return 0
}

// entryOf returns the symbol of a thing and the rank of the token that gives
// it, or else 0 and the number of ranks.
func (p *Palette) entryOf(t *Thing, ranks [][]string) (symbol rune, rank int) {
	rank = len(ranks)
	var chosen string
	for i, tokens := range ranks {
		for _, token := range tokens {
			if token == "" {
				continue
			}
			// Each is looked up, so that a name which another beats is not reported as matching nothing.
			switch entry := p.file.Tiles.Entry(tiles.Token(token)); {
			case entry == 0 || i > rank:
			case entry == symbol && entry > 0 && p.isSpent(p.legend.Tile(entry), grid.Key):
				p.doubt = cmp.Or(p.doubt, fmt.Sprintf("%.60q holds %.60q and %.60q, two keys that are used up; a cell has only one", t.label(), chosen, token))
			case entry == symbol:
			case symbol <= 0:
				symbol, rank, chosen = entry, i, token
			case entry != tiles.Nothing && p.doubt == "":
				p.doubt = fmt.Sprintf("%.60q is both %.60q and %.60q, which --tiles gives different symbols; a cell has only one", t.label(), chosen, token)
			}
		}
	}
	return symbol, rank
}

// isSpent reports whether a tile is a key, or a door, of a kind that is used up.
func (p *Palette) isSpent(tile grid.Tile, role grid.Role) bool {
	return tile.Role() == role && p.legend.Spent.Has(tile.Kind())
}

func (p *Palette) isSpentDoor(thing *paint) bool { return p.isSpent(thing.tile, grid.Door) }

// checkSpelling refuses to pass over a token that all but matches an entry.
func (p *Palette) checkSpelling(passed []string, symbol rune) {
	for _, token := range passed {
		if meant := p.file.Tiles.Misspelt(token, symbol); meant != "" {
			p.lacking.Add(token)
			p.doubt = cmp.Or(p.doubt, fmt.Sprintf("the level has %.60q, but --tiles spells it %.60q; mend one of them, or give both an entry", token, meant))
		}
	}
}

func (p *Palette) noteLacking(t *Thing, tokens []string) {
	label := t.label()
	if label != "" {
		p.lacking.Add(label)
	}
	for _, token := range tokens {
		if id, err := strconv.ParseUint(token, 10, 32); err == nil {
			token = fmt.Sprint(tiles.Unflipped(uint32(id)))
		}
		if token != label && token != "" {
			p.finer.Add(token)
		}
	}
	switch m := p.file.Tiles; {
	case m.Others() != 0:
	case !t.MayBeArt:
		p.unaccounted.Add(cmp.Or(label, "*"))
	case m != nil:
		m.PassedOver.Add(label)
	}
}
