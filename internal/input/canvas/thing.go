package canvas

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/input/tiles"
)

// A Thing is a tile, an object or an IntGrid value, known by its tokens. The
// first that has an entry decides, in the order of the fields. Any may be empty.
type Thing struct {
	ID     string
	Values []string // of its properties; each makes the token CLASS.VALUE
	Flags  []string // the names of its properties that are true
	Class  string
	Name   string
	Layer  string

	MayBeArt bool // it needs no entry, as most tiles are only pictures
}

// Note takes in one value of a property.
func (t *Thing) Note(name, value string) {
	if value == "true" && name != "" {
		t.Flags = append(t.Flags, name)
	}
	if tiles.IsNumber(value) {
		value = tiles.Token(value)
	}
	if value != "" {
		t.Values = append(t.Values, value)
	}
}

// ranks returns the tokens in order. Those of one rank have no order among them.
func (t *Thing) ranks() [][]string {
	var kinds []string
	for _, value := range t.Values {
		if t.Class != "" {
			kinds = append(kinds, t.Class+"."+value)
		}
	}
	return [][]string{{t.ID}, kinds, t.Flags, {t.Class}, {t.Name}, {t.Layer}}
}

// label is the token by which reasons name the thing, and ask for its entry.
func (t *Thing) label() string { return cmp.Or(t.Class, t.Name, t.Layer, t.ID) }

// A Brush paints one kind of thing. The zero Brush paints nothing.
type Brush int32

type paint struct {
	label  string
	symbol rune
	tile   grid.Tile
}

func (p *paint) String() string  { return fmt.Sprintf("%.60q (%c)", p.label, p.symbol) }
func (p *paint) role() grid.Role { return p.tile.Role() }
func (p *paint) isGround() bool  { return p.role() == grid.Wall || p.role() == grid.Floor }

// isOpening reports whether the thing may stand in a wall.
func (p *paint) isOpening() bool {
	return slices.Contains([]grid.Role{grid.Door, grid.Gate, grid.OpenGate, grid.Exit}, p.role())
}

func (p *paint) isSingle() bool {
	return slices.Contains([]grid.Role{grid.Start, grid.Key, grid.Item, grid.Switch, grid.Portal}, p.role())
}

// IsSingle reports whether a thing takes one cell, however large it is drawn.
func (c *Canvas) IsSingle(b Brush) bool { return c.paints[b].isSingle() }

// An account lists the things that the tiles have no entry for.
type account struct {
	lacking     tiles.List // the labels of all of them
	finer       tiles.List // their other tokens
	unaccounted tiles.List // the labels of those that need one
	doubt       string     // the first thing whose entry is unclear
}

// Brush looks a thing up.
func (c *Canvas) Brush(t *Thing) Brush {
	ranks := t.ranks()
	symbol, rank := c.entryOf(t, ranks)
	c.checkSpelling(slices.Concat(ranks[:rank]...), cmp.Or(symbol, tiles.Nothing))
	if symbol == 0 {
		c.noteLacking(t, slices.Concat(ranks...))
	}
	if symbol <= 0 {
		return 0
	}
	p := paint{t.label(), symbol, c.legend.Tile(symbol)}
	if c.brushes[p] == 0 {
		c.brushes[p], c.paints = Brush(len(c.paints)), append(c.paints, p)
	}
	return c.brushes[p]
}

// entryOf returns the symbol of a thing and the rank of the token that gives
// it, or else 0 and the number of ranks.
func (c *Canvas) entryOf(t *Thing, ranks [][]string) (symbol rune, rank int) {
	rank = len(ranks)
	var chosen string
	for i, tokens := range ranks {
		for _, token := range tokens {
			if token == "" {
				continue
			}
			// Each is looked up, so that a name which another beats is not reported as matching nothing.
			switch entry := c.file.Tiles.Entry(tiles.Token(token)); {
			case entry == 0 || i > rank || entry == symbol:
			case symbol <= 0:
				symbol, rank, chosen = entry, i, token
			case entry != tiles.Nothing && c.doubt == "":
				c.doubt = fmt.Sprintf("%.60q is both %.60q and %.60q, which --tiles gives different symbols; a cell has only one", t.label(), chosen, token)
			}
		}
	}
	return symbol, rank
}

// checkSpelling refuses to pass over a token that all but matches an entry.
func (c *Canvas) checkSpelling(passed []string, symbol rune) {
	for _, token := range passed {
		if meant := c.file.Tiles.Misspelt(token, symbol); meant != "" {
			c.lacking.Add(token)
			c.doubt = cmp.Or(c.doubt, fmt.Sprintf("the level has %.60q, but --tiles spells it %.60q; mend one of them, or give both an entry", token, meant))
		}
	}
}

func (c *Canvas) noteLacking(t *Thing, tokens []string) {
	label := t.label()
	if t.MayBeArt { // games mark the tiles that matter in this way
		c.lacking.Add(t.Flags...)
	}
	if label != "" {
		c.lacking.Add(label)
	}
	for _, token := range tokens {
		if id, err := strconv.ParseUint(token, 10, 32); err == nil {
			token = fmt.Sprint(tiles.Unflipped(uint32(id)))
		}
		if token != label && token != "" {
			c.finer.Add(token)
		}
	}
	if !t.MayBeArt && c.file.Tiles.Others() == 0 {
		c.unaccounted.Add(cmp.Or(label, "*"))
	}
}
