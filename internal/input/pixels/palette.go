package pixels

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A palette gives colours their symbols, and keeps account of those that have none.
type palette struct {
	tiles    tiles.Lookup
	defaults map[string]rune
	wall     string

	// recent has a slot for each hash of a colour, as a photograph has millions.
	recent [1 << 8]struct {
		colour color.NRGBA
		symbol rune
	}

	unknown     tiles.List
	row, column int // of the first of those, from 1
}

func newPalette(m *tiles.Map, rules *job.Rules) *palette {
	return &palette{
		tiles: m.Under(&rules.Rules), wall: rules.Wall,
		defaults: map[string]rune{"#000000": tiles.First(rules.Wall), "#ffffff": tiles.First(rules.Floor)},
	}
}

// token spells a colour as the web does.
func token(c color.NRGBA) string {
	switch c.A {
	case 0:
		return "transparent"
	case 0xff:
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// symbol returns what a colour stands for, or tiles.Unknown.
func (p *palette) symbol(c color.NRGBA) rune {
	slot := &p.recent[c.R+c.G*7+c.B*41+c.A*101]
	if slot.colour != c || slot.symbol == 0 {
		slot.colour, slot.symbol = c, p.lookUp(token(c))
	}
	return slot.symbol
}

func (p *palette) lookUp(token string) rune {
	switch entry := p.tiles.Entry(token); {
	case entry > 0:
		return entry
	case entry == 0 && p.defaults[token] != 0 && p.defaults[token] != tiles.Unknown:
		return p.defaults[token]
	case entry == tiles.Nothing || p.tiles.Others() != 0:
		return p.tiles.Fill()
	}
	return tiles.Unknown
}

// cell is symbol for the pixel that stands for a cell, which must have one.
func (p *palette) cell(c color.NRGBA, row, column int) rune {
	symbol := p.symbol(c)
	if symbol == tiles.Unknown && !p.unknown.Overflow {
		if p.unknown.Empty() {
			p.row, p.column = row+1, column+1
		}
		p.unknown.Add(token(c))
	}
	return symbol
}

func (p *palette) isWall(symbol rune) bool { return strings.ContainsRune(p.wall, symbol) }

func (p *palette) fault(f *file.File, rules *job.Rules) *job.Fault {
	advice := "; it has too many colours to list, so save it without smoothing, a colour for each kind of cell"
	if !p.unknown.Overflow {
		advice = f.AdviseTiles(&p.unknown, new(tiles.List), rules)
	}
	return job.NewFault(solver.BadSymbol, p.unknown.String(), "row %d, column %d is %q, which has no symbol%s", p.row, p.column, p.unknown.Tokens[0], advice)
}
