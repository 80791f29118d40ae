package grid

import (
	"iter"
	"slices"
	"strings"
)

// A Cell is an index into [Grid.Tiles].
type Cell int32

// A Grid is a valid maze, parsed. It never changes.
type Grid struct {
	*Legend
	Height, Width int

	// Tiles has the maze row by row, with a wall after each row and a row of
	// walls above and below, so that no move needs a bounds test. The tile of
	// Start is a wall or an exit if the rules put it on one.
	Tiles []Tile
	Start Cell

	Marks  []Cell         // the cells that are not plain, in rising order
	Counts [TileCount]int // of those, by tile
	Twins  map[Cell]Cell  // the other end of each portal

	// Written is Tiles as they were parsed. A variant may make floor of a door,
	// but that cell is still no way round a corner, and no place for a box.
	Written []Tile

	Surfaces  Surface   // the union of the cells'; a variant may leave some out
	Underfoot []Surface // by cell, unless the maze has none

	maze string
}

// Parse returns the cells of a maze, or what is wrong with it.
func (l *Legend) Parse(maze string) (*Grid, *Fault) {
	if fault := l.Check(maze); fault != nil {
		return nil, fault
	}
	g := &Grid{Legend: l, maze: strings.TrimSuffix(maze, "\n")}
	text, isASCII := g.maze, l.ascii.holdsAll(g.maze)
	if !isASCII {
		flat, _ := l.flatten(make([]byte, 0, len(text)), text)
		text = string(flat.Text)
	}
	g.Height, g.Width, _ = rectangle(text)
	g.Tiles = slices.Repeat([]Tile{WallTile}, (g.Height+2)*g.Stride())
	g.Marks = make([]Cell, 0, 32)
	for row := range g.Height {
		g.readRow(g.Cell(Place{Row: row}), text[row*g.Stride():][:g.Width])
	}
	if l.Between {
		g.closePosts()
	}
	if l.HasSurfaces(g.maze) {
		g.laySurfaces(isASCII)
	}
	g.Written = g.Tiles
	start, exit, _ := placesIn(l, text, g.Height, g.Width)
	if start >= 0 {
		g.placeStart(Cell(start + g.Stride()))
	}
	if exit >= 0 {
		g.placeExit(Cell(exit + g.Stride()))
	}
	g.pairPortals()
	return g, nil
}

func (g *Grid) readRow(first Cell, row string) {
	tiles, meanings := g.Tiles[first:][:len(row)], &g.Legend.Tiles
	for column := range len(row) {
		tile := meanings[row[column]]
		tiles[column] = tile
		if tile >= StartTile { // wall and floor come first
			g.put(first+Cell(column), tile)
		}
	}
}

func (g *Grid) put(at Cell, tile Tile) {
	g.Tiles[at] = tile
	if tile == StartTile {
		g.Start = at
		return
	}
	g.Marks = append(g.Marks, at)
	g.Counts[tile]++
}

func (g *Grid) placeStart(at Cell) {
	g.Start = at
	if g.Tiles[at] == FloorTile {
		g.Tiles[at] = StartTile
	}
}

func (g *Grid) placeExit(at Cell) {
	if g.Tiles[at] != WallTile {
		g.put(at, ExitTile)
		slices.Sort(g.Marks)
	}
}

func (g *Grid) pairPortals() {
	if g.Count(Portal) == 0 {
		return
	}
	g.Twins = make(map[Cell]Cell)
	firstEnds := map[rune]Cell{}
	for p, symbol := range Symbols(g.maze) {
		at := g.Cell(p)
		if g.Tiles[at].Role() != Portal {
			continue
		}
		if first, seen := firstEnds[symbol]; seen {
			g.Twins[at], g.Twins[first] = first, at
		}
		firstEnds[symbol] = at
	}
}

// Stride returns the distance from a cell to the one below it.
func (g *Grid) Stride() int { return g.Width + 1 }

// Cell returns the cell at a place within the maze.
func (g *Grid) Cell(p Place) Cell { return Cell((p.Row+1)*g.Stride() + p.Column) }

// CellAt returns the cell at a place as rules give it, or one of the border if that is outside.
func (g *Grid) CellAt(given Place) Cell {
	if p, inside := g.locate(given, g.Height, g.Width); inside {
		return g.Cell(p)
	}
	return 0
}

// Place returns where a cell is, counted from 0.
func (g *Grid) Place(c Cell) Place { return Place{int(c)/g.Stride() - 1, int(c) % g.Stride()} }

// Contains reports whether a cell is part of the maze, and not of its border.
func (g *Grid) Contains(c Cell) bool {
	p := g.Place(c)
	return uint(p.Row) < uint(g.Height) && p.Column < g.Width
}

// Symbol returns what the maze has at a cell. It reads the text up to there.
func (g *Grid) Symbol(c Cell) rune { return SymbolAt(g.maze, g.Place(c)) }

// Words gives the place of a cell as reasons do.
func (g *Grid) Words(c Cell) string { return g.Where(g.Place(c)) }

// Name describes a cell.
func (g *Grid) Name(c Cell) string { return g.Describe(g.Tiles[c].Role(), g.Symbol(c), g.Place(c)) }

// Count returns how many cells have a role that is not plain.
func (g *Grid) Count(role Role) (n int) {
	for _, cells := range g.Counts[role.Tile(0):][:roles[role].kinds] {
		n += cells
	}
	return n
}

// Present returns the kinds of a role that the maze contains.
func (g *Grid) Present(role Role) (kinds KeySet) {
	for kind, cells := range g.Counts[role.Tile(0):][:roles[role].kinds] {
		if cells > 0 {
			kinds |= 1 << kind
		}
	}
	return kinds
}

// Variant returns the same maze under another legend, with each tile that is
// not plain replaced by what change makes of it. Portals must stay portals.
func (g *Grid) Variant(l *Legend, change func(Cell, Tile) Tile) *Grid {
	v := &Grid{Legend: l, Height: g.Height, Width: g.Width, Tiles: slices.Clone(g.Tiles), Start: g.Start, Twins: g.Twins, maze: g.maze}
	v.Written, v.Surfaces, v.Underfoot = g.Written, g.Surfaces, g.Underfoot
	v.Marks = make([]Cell, 0, len(g.Marks))
	for _, at := range g.Marks {
		tile := change(at, g.Tiles[at])
		v.Tiles[at] = tile
		if !tile.Plain() {
			v.Marks = append(v.Marks, at)
			v.Counts[tile]++
		}
	}
	return v
}

// Bent returns the same cells without some surfaces, under a legend that bend has changed.
func (g *Grid) Bent(without Surface, bend func(*Legend)) *Grid {
	bent, legend := *g, *g.Legend
	bend(&legend)
	bent.Legend, bent.Surfaces = &legend, g.Surfaces&^without
	return &bent
}

// PutBoxes finishes a variant whose boxes were made floor.
func (g *Grid) PutBoxes(cells iter.Seq[Cell]) {
	for at := range cells {
		g.put(at, Box.Tile(0))
	}
	slices.Sort(g.Marks)
}

// SymbolsOf returns the symbols of some cells, which must be in rising order.
func (g *Grid) SymbolsOf(cells []Cell) map[rune]bool {
	found := map[rune]bool{}
	for p, symbol := range Symbols(g.maze) {
		if len(cells) == 0 {
			break
		}
		if g.Cell(p) == cells[0] {
			found[symbol], cells = true, cells[1:]
		}
	}
	return found
}
