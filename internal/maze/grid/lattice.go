package grid

import (
	"strings"
	"unicode/utf8"
)

// Where walls stand between cells, the text is a lattice. Counted from 0, cells
// lie where row and column are both odd, posts where both are even, and edges
// between. A Place and a Cell still count in the text, and every post is read as
// a wall, since no move goes there.

// A Site is what a place is in a lattice.
type Site uint8

// The sites. Each takes all the symbols that the one before it does.
const (
	Post Site = iota
	Edge
	Room // a cell proper, as is every place of a maze that is no lattice
)

// Site returns that of a place within the maze.
func (l *Legend) Site(p Place) Site {
	if !l.Between {
		return Room
	}
	return Site(p.Row&1 + p.Column&1)
}

// InCells returns the height and width of a text, or a cell's place in it, as counted in cells.
func (l *Legend) InCells(row, column int) (int, int) {
	if l.Between {
		return row / 2, column / 2
	}
	return row, column
}

// InText returns the place in the text of a cell that is counted from 0.
func (l *Legend) InText(p Place) Place {
	if l.Between {
		return Place{2*p.Row + 1, 2*p.Column + 1}
	}
	return p
}

// Fits reports whether the tile may stand on a site.
func (t Tile) Fits(site Site) bool { return site >= t.leastSite() }

func (t Tile) leastSite() Site {
	switch t.Role() {
	case Wall, Floor:
		return Post
	case Door, Gate, OpenGate, OneWay:
		return Edge
	}
	return Room
}

// leastSite returns the first site that takes a symbol. A start or an exit
// keeps to cells even where a place has made floor of it.
func (l *Legend) leastSite(symbol rune) Site {
	if strings.ContainsRune(l.displaced, symbol) {
		return Room
	}
	return l.Tile(symbol).leastSite()
}

func latticeSides(height, width int) bool { return min(height, width) >= 3 && height&width&1 == 1 }

// fitsLattice is latticeFault for a rectangle of ASCII, and far quicker.
func (l *Legend) fitsLattice(maze string, height, width int) bool {
	if !latticeSides(height, width) {
		return false
	}
	var posts, edges Site // the union of what they hold
	for row := 0; row < height; row += 2 {
		line := maze[row*(width+1):][:width]
		for i := 1; i < len(line); i += 2 {
			posts, edges = posts|l.leastSites[line[i-1]], edges|l.leastSites[line[i]]
		}
		posts |= l.leastSites[line[width-1]]
	}
	for row := 1; row < height; row += 2 {
		line := maze[row*(width+1):][:width]
		for i := 0; i < len(line); i += 2 {
			edges |= l.leastSites[line[i]]
		}
	}
	return posts == Post && edges <= Edge
}

func (l *Legend) latticeFault(maze string) *Fault {
	const otherwise = `; if walls fill whole cells here, set the rules' "walls" to nothing`
	if height, width := sizeOf(maze); !latticeSides(height, width) {
		return faultAt(Place{-1, -1}, BadShape,
			"with walls between cells, H×W cells take 2H+1 rows of 2W+1 symbols, but the text is %d×%d%s", height, width, otherwise)
	}
	for p, symbol := range Symbols(maze) {
		if site := l.Site(p); site < l.leastSite(symbol) {
			return faultAt(p, BadShape, "%q at %s of the text is on %s%s", symbol, p.Words(), [...]string{
				Post: "a post between cells, which is only wall or floor",
				Edge: "an edge between cells, which is only wall, floor, a door, a gate or one-way",
			}[site], otherwise)
		}
	}
	return nil
}

func (l *Legend) noteSites() {
	for symbol := range rune(utf8.RuneSelf) {
		l.leastSites[symbol] = l.leastSite(symbol)
	}
}

func (g *Grid) closePosts() {
	for row := 0; row < g.Height; row += 2 {
		line := g.Tiles[g.Cell(Place{Row: row}):][:g.Width]
		for i := 0; i < len(line); i += 2 {
			line[i] = WallTile
		}
	}
}

// Where gives a place within a maze as reasons do: from 1, and in a lattice by its cells.
func (l *Legend) Where(p Place) string {
	if !l.Between {
		return p.Words()
	}
	cell := Place{max(p.Row-1, 0) / 2, max(p.Column-1, 0) / 2}
	words, middle := cell.Words()+" of the cells", l.InText(cell)
	switch {
	case p.Row < middle.Row:
		return "the top of " + words
	case p.Row > middle.Row:
		return "the bottom of " + words
	case p.Column < middle.Column:
		return "the left side of " + words
	case p.Column > middle.Column:
		return "the right side of " + words
	}
	return words
}
