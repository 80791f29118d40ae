package tiled

import (
	"cmp"
	"math"
	"strings"

	"github.com/mazeq/mazeq/internal/input/canvas"
)

// An object's place and outline are pixels along the grid. Its rotation, its
// tile and all offsets are pixels on the screen. The two differ on an isometric map.

func (m *tileMap) isIsometric() bool { return m.Orientation == "isometric" }

func (m *tileMap) onScreen(p point) point {
	if m.isIsometric() {
		return point{(p.X - p.Y) * m.TileWidth / m.TileHeight / 2, (p.X + p.Y) / 2}
	}
	return p
}

func (m *tileMap) inCells(screen point) canvas.Point {
	x, y := screen.X/m.TileWidth, screen.Y/m.TileHeight
	if m.isIsometric() {
		return canvas.Point{X: y + x, Y: y - x}
	}
	return canvas.Point{X: x, Y: y}
}

// shapeOf returns where an object lies. origin is that of its layer.
func (m *tileMap) shapeOf(o *object, tile sprite, origin point) canvas.Shape {
	sin, cos := math.Sincos(*cmp.Or(o.Rotation, new(0.0)) * math.Pi / 180)
	turned := func(p point) canvas.Point { return m.inCells(point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}) }
	step := func(p point) canvas.Point { return turned(m.onScreen(p)) }
	at := m.inCells(origin).Plus(m.inCells(m.onScreen(point{o.X, o.Y})), 1)
	outline := func(corners points) (cells []canvas.Point) {
		for _, corner := range corners {
			cells = append(cells, at.Plus(step(corner), 1))
		}
		return cells
	}

	slab := canvas.Slab{Corner: at, Across: step(point{X: o.Width}), Down: step(point{Y: o.Height})}
	switch {
	case o.GID != 0:
		corner, across, down := m.footprint(o, tile)
		return canvas.Slab{Corner: at.Plus(turned(corner), 1), Across: turned(across), Down: turned(down)}
	case bool(o.Point):
		return canvas.Line{at}
	case len(o.Polygon) > 2:
		return canvas.Polygon(outline(o.Polygon))
	case len(o.Polygon) > 0:
		return canvas.Line(outline(o.Polygon))
	case len(o.Polyline) > 0:
		return canvas.Line(outline(o.Polyline))
	case bool(o.Ellipse):
		slab.Round = canvas.Point{X: 0.5, Y: 0.5}
	case bool(o.Capsule):
		radius := min(o.Width, o.Height) / 2
		slab.Round = canvas.Point{X: radius / o.Width, Y: radius / o.Height}
	}
	return slab
}

// footprint returns the ground under an object that shows a tile, on the screen
// and from the object's place. On an isometric map the picture stands upright,
// on a diamond as wide as it is.
func (m *tileMap) footprint(o *object, tile sprite) (corner, across, down point) {
	anchor := m.anchorOf(tile.alignment)
	corner = point{-anchor.X * o.Width, -anchor.Y * o.Height}
	if tile.size.X > 0 && tile.size.Y > 0 { // the offset is stretched with the picture
		corner.X += tile.offset.X * o.Width / tile.size.X
		corner.Y += tile.offset.Y * o.Height / tile.size.Y
	}
	if !m.isIsometric() {
		return corner, point{X: o.Width}, point{Y: o.Height}
	}
	half := point{o.Width / 2, o.Width / 2 * m.TileHeight / m.TileWidth}
	return point{corner.X + half.X, corner.Y + o.Height - 2*half.Y}, half, point{-half.X, half.Y}
}

// anchorOf returns the point of a tile, from 0 to 1, that lies at its object's place.
func (m *tileMap) anchorOf(alignment string) point {
	switch {
	case alignment != "" && alignment != "unspecified":
	case m.isIsometric():
		alignment = "bottom"
	default:
		alignment = "bottomleft"
	}
	along := func(near, far string) float64 {
		switch {
		case strings.Contains(alignment, near):
			return 0
		case strings.Contains(alignment, far):
			return 1
		}
		return 0.5
	}
	return point{along("left", "right"), along("top", "bottom")}
}
