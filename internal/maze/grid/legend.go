package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Legend is a set of rules, checked and ready for look-ups. It never changes.
type Legend struct {
	Fields uint64 // a bit for each of FieldNames that the rules set

	Goal             Goal
	ExitNeeds, Spent KeySet
	StartKeys        [MaxKeys]int // by kind, how many are in hand at the start
	CrossClosedExit  bool
	StartAt, ExitAt  *Place // nil where symbols say where

	Diagonals    bool
	SolidCorners int   // how many of the two cells beside a diagonal move may be solid
	RootTwo      bool  // such a move costs √2 times what its cell does
	Costs        []int // of cells, rising from 1
	WideDoors    KeySet
	Between      bool // walls stand between cells; see lattice.go

	// Tiles reads flat text, which has a byte per cell: an ASCII symbol is
	// itself, and any other is a stand-in from 128 up.
	Tiles [256]Tile

	// The first symbol of each, or else the newline, which is in no row.
	WallByte, FloorByte byte

	symbols  [len(roles)][]rune // as the rules list them
	wide     map[rune]Tile      // nil if every symbol is ASCII
	ascii    asciiSet           // the symbols, and the newline
	harmless asciiSet           // those of which a maze may have any number

	surfaces map[rune]Surface // of the symbols that have one
	surfaced string           // those symbols

	displaced  string    // the symbols of a start or exit that is given by its place
	leastSites [256]Site // in a lattice, by ASCII symbol
}

// NewLegend checks some rules.
func NewLegend[G ~string](rules Rules[G]) (*Legend, *Fault) {
	l := &Legend{Fields: rules.fields(), Goal: cmp.Or(Goal(rules.Goal), ReachExit), CrossClosedExit: rules.ClosedExit == "floor", WallByte: '\n', FloorByte: '\n'}
	if fault := rules.check(l.Goal); fault != nil {
		return nil, fault
	}
	l.Diagonals, l.SolidCorners = rules.Diagonals != "", slices.Index(cornerRules, rules.Diagonals)
	l.RootTwo, l.Between = rules.DiagonalCost != "", rules.Walls != ""
	l.ascii.add('\n')
	for role, symbols := range [...]string{
		Wall: rules.Wall, Floor: rules.Floor, Start: rules.Start, Exit: rules.Exit, Key: rules.Keys, Door: rules.Doors,
		Item: rules.Items, OneWay: rules.OneWay, Portal: rules.Portals, Switch: rules.Switches, Gate: rules.Gates, OpenGate: rules.OpenGates,
		Box: rules.Boxes,
	} {
		if fault := l.list(Role(role), symbols); fault != nil {
			return nil, fault
		}
	}
	fault := cmp.Or(
		l.eachKey("exit_needs", rules.ExitNeeds, func(kind int) { l.ExitNeeds |= 1 << kind }),
		l.eachKey("spent", rules.Spent, func(kind int) { l.Spent |= 1 << kind }),
		l.eachKey("start_keys", rules.StartKeys, func(kind int) { l.StartKeys[kind]++ }),
		l.eachOf("wide_doors", rules.WideDoors, `"doors"`, func(door rune) { l.WideDoors |= 1 << l.Tile(door).Kind() }, Door),
		l.readSurfaces(rules.Ice, rules.Targets, rules.Costs),
		l.setPlace(&l.StartAt, Start, rules.StartAt),
		l.setPlace(&l.ExitAt, Exit, rules.ExitAt),
	)
	if fault != nil {
		return nil, fault
	}
	if l.Between {
		l.noteSites()
	}
	return l, nil
}

// list gives some symbols a role: a kind each, if the role has kinds.
func (l *Legend) list(role Role, symbols string) *Fault {
	for _, symbol := range symbols {
		tile := role.Tile(min(len(l.symbols[role]), roles[role].kinds-1))
		switch known := l.Tile(symbol); {
		case strings.ContainsRune("\x00\n\r\uFFFD", symbol):
			return badRules("the rules use %q, which cannot be a cell, as %s", symbol, describe(tile))
		case known == UnknownTile:
			l.symbols[role] = append(l.symbols[role], symbol)
			l.assign(symbol, tile)
		case known != tile || roles[role].kinds > 1:
			return badRules("the rules use %q as both %s and %s", symbol, describe(known), describe(tile))
		}
	}
	return nil
}

func (l *Legend) assign(symbol rune, tile Tile) {
	if symbol >= utf8.RuneSelf {
		if l.wide == nil {
			l.wide = make(map[rune]Tile)
		}
		l.wide[symbol] = tile
	}
	b := l.flatByte(symbol)
	l.Tiles[b] = tile
	l.ascii.add(symbol)
	if role := tile.Role(); role != Start && role != Portal {
		l.harmless.add(symbol)
	}
	switch {
	case tile == WallTile && l.WallByte == '\n':
		l.WallByte = b
	case tile == FloorTile && l.FloorByte == '\n':
		l.FloorByte = b
	}
}

func describe(t Tile) string {
	switch role := t.Role(); {
	case role == OpenGate:
		return fmt.Sprintf("open gate number %d", t.Kind()+1)
	case roles[role].kinds > 1:
		return fmt.Sprintf("%v number %d", role, t.Kind()+1)
	}
	return map[Role]string{Wall: "a wall", Floor: "floor", Start: "the start", Exit: "an exit", Item: "an item", Portal: "a portal", Box: "a box"}[t.Role()]
}

func (l *Legend) eachKey(field, keys string, note func(kind int)) *Fault {
	for _, key := range keys {
		kind := slices.Index(l.symbols[Key], key)
		if kind < 0 {
			return badRules(`the rules have %q in %q but not in "keys"`, key, field)
		}
		note(kind)
	}
	return nil
}

// setPlace reads the place of the start or the exit, if it has one, and turns
// the symbols of that role into floor.
func (l *Legend) setPlace(place **Place, role Role, text string) *Fault {
	if text == "" {
		return nil
	}
	p, ok := ParsePlace(text)
	if !ok {
		return badRules(`the rules have %.40q as "%v_at", which takes a row and a column counted from 0, such as "0,3" or "-1,-1"`, text, role)
	}
	for _, symbol := range l.symbols[role] {
		l.assign(symbol, FloorTile)
	}
	l.displaced += string(l.symbols[role])
	l.symbols[Floor], l.symbols[role] = append(l.symbols[Floor], l.symbols[role]...), nil
	*place, l.Tiles[standIn(role.Tile(0))] = &p, role.Tile(0)
	return nil
}

// Tile returns what a symbol means.
func (l *Legend) Tile(symbol rune) Tile {
	if symbol < utf8.RuneSelf {
		return l.Tiles[symbol]
	}
	return l.wide[symbol]
}

// Symbols returns the symbols of a role in the rules' order, which for keys,
// doors, switches and gates is by kind. The caller must not change them.
func (l *Legend) Symbols(role Role) []rune { return l.symbols[role] }

// AllSymbols lists every symbol that a maze may have.
func (l *Legend) AllSymbols() string { return string(slices.Concat(l.symbols[:]...)) }

// Spell lists the keys or the doors of some kinds, in the rules' order.
func (l *Legend) Spell(role Role, kinds KeySet) string {
	list := make([]byte, 0, MaxKeys*utf8.UTFMax)
	for kind := range kinds.Kinds() {
		list = utf8.AppendRune(list, l.symbols[role][kind])
	}
	return string(list)
}

// StartHeld returns the kinds of key that are in hand at the start.
func (l *Legend) StartHeld() (held KeySet) {
	for kind, n := range l.StartKeys[:len(l.symbols[Key])] {
		if n > 0 {
			held |= 1 << kind
		}
	}
	return held
}
