package picture

import (
	"image"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A board has every place of the text, so those of a lattice include its edges
// and posts. They are drawn thin, and are not counted as rows or columns.

// isLattice does not hold for an invalid maze, which is drawn as it is written.
func (b *board) isLattice() bool { return b.game != nil && b.legend.Between }

func (b *board) site(cell int) grid.Site {
	if !b.isLattice() {
		return grid.Room
	}
	return b.legend.Site(grid.Place{Row: cell / b.width, Column: cell % b.width})
}

// inCells counts a size, or the place of a cell, as users do.
func (b *board) inCells(p image.Point) image.Point {
	if b.isLattice() {
		p.Y, p.X = b.legend.InCells(p.Y, p.X)
	}
	return p
}

// thinOut stretches the ground of a lattice, so that a pixel is as wide as a wall.
func (d *drawing) thinOut(source *image.Paletted) *image.Paletted {
	pitch := d.cell / d.thin
	place := func(pixel int) int { return pixel/pitch*2 + min(pixel%pitch, 1) }
	stretched := image.NewPaletted(image.Rectangle{Max: d.grid.Size().Div(d.thin)}, source.Palette)
	for y := range stretched.Rect.Dy() {
		from, to := source.Pix[place(y)*source.Stride:], stretched.Pix[y*stretched.Stride:][:stretched.Stride]
		for x := range to {
			to[x] = from[place(x)]
		}
	}
	return stretched
}

// junctions has the glyph of a post, by whether there is more than floor above it, below, to its left and to its right.
const junctions = "∙╵╷│╴┘┐┤╶└┌├─┴┬┼"

// latticeCell returns a place of a lattice on a terminal, given how it looks as a cell.
func (t *terminal) latticeCell(cell int, asCell string) string {
	at, s := t.place(cell), t.at(cell)
	columns, wall := t.cellColumns+1, "─"
	if at.X%2 == 0 {
		columns, wall = t.edgeColumns, "│"
	}
	switch site := t.site(cell); {
	case site == grid.Post:
		return t.post(at)
	case site == grid.Room && s.isWall():
		return t.paint(dim, strings.Repeat(wallGlyph, columns))
	case site == grid.Room && t.edgeColumns > 1: // the wall before it has a space after it
		return asCell + " "
	case site == grid.Room || s.standsOut():
		return padding("", columns-t.cellColumns) + asCell
	case t.isEdited(cell):
		return t.paint(background(changeInk), editGlyph) + padding(editGlyph, columns)
	case !s.isWall():
		return padding("", columns)
	case wall == "│":
		return t.paint(dim, wall) + padding(wall, columns)
	}
	return t.paint(dim, strings.Repeat(wall, columns))
}

func (t *terminal) post(at image.Point) string {
	sides := 0
	for i, by := range []image.Point{{0, -1}, {0, 1}, {-1, 0}, {1, 0}} {
		if edge := at.Add(by); edge.In(image.Rect(0, 0, t.width, t.height)) && t.at(edge.Y*t.width+edge.X).tile != grid.FloorTile {
			sides |= 1 << i
		}
	}
	onward := []string{" ", "─"}[sides>>3]
	return t.paint(dim, string([]rune(junctions)[sides])+strings.Repeat(onward, t.edgeColumns-1))
}

// widestEdge returns the columns that the upright edges of a lattice take.
func (t *terminal) widestEdge() int {
	for cell := range t.cells {
		if t.place(cell).X%2 == 0 && t.site(cell) == grid.Edge && t.at(cell).standsOut() {
			return t.cellColumns
		}
	}
	return 1
}
