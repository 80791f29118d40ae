package picture

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A symbol is a character of the maze with its meaning. Cells share symbols.
type symbol struct {
	*look  // nil for wall and plain floor
	tile   grid.Tile
	char   rune
	label  rune // char, or a stand-in if the medium cannot show char
	placed bool // by the rules, so that char does not name it
	ink    ink  // also of a leg that ends on it
	frame  ink  // of the key that an exit needs, or 0

	surface grid.Surface
	cost    int
}

// marked reports whether the symbol is more than wall or plain floor.
func (s *symbol) marked() bool { return s.look != nil }

// standsOut reports whether it is more than a surface too, so that it hides a route.
func (s *symbol) standsOut() bool { return s.marked() && s.rank != underfoot }

func (s *symbol) isWall() bool { return s.tile == grid.WallTile }

func (b *board) readCells() {
	b.cells = make([]int32, b.height*b.width)
	b.symbols = []*symbol{{tile: grid.UnknownTile}}
	var ascii [utf8.RuneSelf]int32 // a map would take most of the time of a large maze
	known := map[rune]int32{}
	for p, char := range grid.Symbols(b.Maze) {
		var index int32
		if char < utf8.RuneSelf {
			index = ascii[char]
		} else {
			index = known[char]
		}
		if index == 0 {
			index = b.addSymbol(b.legend.Tile(char), char)
			known[char] = index
			if char < utf8.RuneSelf {
				ascii[char] = index
			}
		}
		b.cells[p.Row*b.width+p.Column] = index
	}
}

func (b *board) addSymbol(tile grid.Tile, char rune) (index int32) {
	s := &symbol{tile: tile, char: char, label: '?'}
	dress(s, b.legend)
	b.symbols = append(b.symbols, s)
	return int32(len(b.symbols) - 1)
}

// markPlaces adds the start and the exit that the rules give as places.
func (b *board) markPlaces() {
	put := func(tile grid.Tile, at grid.Cell) {
		cell := b.cellOf(at)
		b.cells[cell] = b.addSymbol(tile, b.at(cell).char)
		b.at(cell).placed = true
	}
	if exit := slices.Index(b.game.Tiles, grid.ExitTile); b.legend.ExitAt != nil && exit >= 0 {
		put(grid.ExitTile, grid.Cell(exit))
	}
	if b.legend.StartAt != nil {
		put(grid.StartTile, b.game.Start)
	}
}

// markedSymbols returns the symbols that have a mark, by role and then kind.
func (b *board) markedSymbols() []*symbol {
	marked := slices.DeleteFunc(slices.Clone(b.symbols), func(s *symbol) bool { return !s.marked() })
	slices.SortStableFunc(marked, func(x, y *symbol) int { return cmp.Or(cmp.Compare(x.tile, y.tile), cmp.Compare(x.surface, y.surface)) })
	return marked
}

// samples returns one symbol of each title in the maze, for the legend.
func (b *board) samples() (samples []*symbol) {
	for _, s := range b.markedSymbols() {
		isCrowd := s.cost > 1 && len(samples) >= maxEntries
		if !isCrowd && !slices.ContainsFunc(samples, func(other *symbol) bool { return other.title() == s.title() }) {
			samples = append(samples, s)
		}
	}
	return samples
}

// chooseLabels gives each symbol that the medium cannot show a stand-in that no
// other symbol has: if possible, the usual one of its role.
func (b *board) chooseLabels() {
	taken := map[rune]bool{}
	var unnamed []*symbol
	for _, s := range b.markedSymbols() {
		if b.labels(s.char) && !s.placed || s.rank == underfoot && s.cost == 1 { // which shows no label
			s.label, taken[s.char] = s.char, true
		} else {
			unnamed = append(unnamed, s)
		}
	}
	const spare = "23456789zyxwvutsrqponmlkjihgfedcbaZYXWVUTSRQPONMLKJIHGFEDCBA"
	for _, s := range unnamed {
		choices := s.usual[min(s.tile.Kind(), len(s.usual)):] + spare
		if s.placed {
			choices = strings.ToUpper(s.name) + spare
		}
		if free := strings.IndexFunc(choices, func(r rune) bool { return !taken[r] }); free >= 0 {
			s.label = rune(choices[free])
			taken[s.label] = true
		}
	}
}
