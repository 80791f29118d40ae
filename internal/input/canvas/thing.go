package canvas

import (
	"cmp"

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
	Around [][]string // by rank, those of the layer's properties, its class and its groups

	IsCell   bool // it is part of a layer of cells, and does not stand on one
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
	return append([][]string{{t.ID}, kinds, t.Flags, {t.Class}, {t.Name}, {t.Layer}}, t.Around...)
}

// label is the token by which reasons name the thing, and ask for its entry.
func (t *Thing) label() string { return cmp.Or(t.Class, t.Name, t.Layer, t.ID) }
