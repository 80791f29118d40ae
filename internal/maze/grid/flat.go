package grid

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

// MaxCells is the most cells that a maze may have.
const MaxCells = 1 << 24

// This file is built for valid mazes, and leaves it to fault.go to say what is
// wrong with the others.

// Flat is a maze with a byte per cell, for [Legend.Tiles] to read, and a newline
// between rows. A symbol that the rules lack reads as UnknownTile.
type Flat struct {
	Text          []byte
	Height, Width int
}

func standIn(t Tile) byte { return utf8.RuneSelf + byte(t) }

func (l *Legend) flatByte(symbol rune) byte {
	if symbol < utf8.RuneSelf {
		return byte(symbol)
	}
	return standIn(l.wide[symbol])
}

// Flatten writes a maze over buffer, with the start and the exit at their
// places if the rules give any. It fails if the maze has no valid shape, or if
// a byte cannot say all about the start: on a wall, or on an exit. In a
// lattice it is for the caller to close the posts, and to ask whether tiles [Tile.Fits].
func (l *Legend) Flatten(buffer []byte, maze string) (Flat, bool) {
	f, ok := l.flatten(buffer, maze)
	if ok && l.Between {
		ok = latticeSides(f.Height, f.Width) && (l.displaced == "" || l.Check(maze) == nil)
	}
	if !ok || l.StartAt == nil && l.ExitAt == nil {
		return f, ok
	}
	start, exit, ok := placesIn(l, f.Text, f.Height, f.Width)
	if !ok {
		return f, false
	}
	if exit >= 0 && l.Tiles[f.Text[exit]] != WallTile {
		ok = l.Tiles[f.Text[exit]] == FloorTile
		f.Text[exit] = standIn(ExitTile)
	}
	if start >= 0 {
		ok = ok && l.Tiles[f.Text[start]] == FloorTile
		f.Text[start] = standIn(StartTile)
	}
	return f, ok
}

func (l *Legend) flatten(buffer []byte, maze string) (f Flat, ok bool) {
	maze, f.Text = strings.TrimSuffix(maze, "\n"), buffer[:0]
	switch hasStandIns := l.wide != nil || l.StartAt != nil || l.ExitAt != nil; {
	case len(maze) > 5*MaxCells: // the widest symbols, each on a row of its own
		return f, false
	case !hasStandIns || l.ascii.holdsAll(maze):
		f.Text = append(f.Text, maze...)
	default:
		for _, symbol := range maze {
			f.Text = append(f.Text, l.flatByte(symbol))
		}
	}
	measure := rowEnds                             // a stray newline reads as UnknownTile,
	if l.WallByte == '\n' || l.FloorByte == '\n' { // unless it stands in for a symbol that the rules lack
		measure = rectangle
	}
	f.Height, f.Width, ok = measure(unsafe.String(unsafe.SliceData(f.Text), len(f.Text))) // not kept
	return f, ok
}

// rectangle returns the size of flat text, and whether it has one within the limit.
func rectangle(text string) (height, width int, ok bool) {
	height, width, ok = rowEnds(text)
	return height, width, ok && strings.Count(text, "\n") == height-1
}

// rowEnds is rectangle that does not look for newlines within the rows.
func rowEnds(text string) (height, width int, ok bool) {
	if width = strings.IndexByte(text, '\n'); width < 0 {
		width = len(text)
	}
	height = (len(text) + 1) / (width + 1)
	if width == 0 || height*(width+1) != len(text)+1 || height*width > MaxCells {
		return 0, 0, false
	}
	for end := width; end < len(text); end += width + 1 {
		if text[end] != '\n' {
			return 0, 0, false
		}
	}
	return height, width, true
}

// placesIn returns where in flat text the rules put the start and the exit, or
// -1 for each that they leave to the symbols.
func placesIn[T string | []byte](l *Legend, text T, height, width int) (start, exit int, ok bool) {
	indexes := [2]int{-1, -1}
	for i, given := range [2]*Place{l.StartAt, l.ExitAt} {
		if given == nil {
			continue
		}
		p, inside := l.locate(*given, height, width)
		indexes[i] = p.Row*(width+1) + p.Column
		if !inside || !takesPlace(l.Tiles[text[indexes[i]]]) {
			return 0, 0, false
		}
	}
	return indexes[0], indexes[1], true
}

// takesPlace reports whether the start or the exit may be put on a tile.
func takesPlace(t Tile) bool { return t.Plain() || t == ExitTile }

// Check returns what is wrong with a maze, or nil.
func (l *Legend) Check(maze string) *Fault {
	if l.validASCII(strings.TrimSuffix(maze, "\n")) {
		return nil
	}
	return l.fault(maze)
}

// Valid is Check for a caller that needs no reason. It is far quicker on a maze that is not.
func (l *Legend) Valid(maze string) bool {
	return l.validASCII(strings.TrimSuffix(maze, "\n")) || l.wide != nil && l.fault(maze) == nil
}

// validASCII passes a valid maze that is all ASCII, far sooner than fault would.
func (l *Legend) validASCII(maze string) bool {
	height, width, ok := rectangle(maze)
	if !ok || !l.ascii.holdsAll(maze) || l.Between && !l.fitsLattice(maze, height, width) {
		return false
	}
	starts := 0
	for _, symbol := range l.symbols[Start] {
		starts += strings.Count(maze, string(symbol))
	}
	for _, symbol := range l.symbols[Portal] {
		if n := strings.Count(maze, string(symbol)); n != 0 && n != 2 {
			return false
		}
	}
	_, _, ok = placesIn(l, maze, height, width)
	return ok && (starts == 1 || l.StartAt != nil)
}
