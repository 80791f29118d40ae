package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/mazeq/mazeq/internal/input/canvas"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/solver"
)

func paint(f *file.File, m *tileMap) (*canvas.Canvas, error) {
	switch {
	case m.Orientation != "orthogonal":
		return nil, fmt.Errorf("its orientation is %.20q, and only an orthogonal map is a grid of squares", m.Orientation)
	case !(m.TileWidth > 0 && m.TileHeight > 0):
		return nil, errors.New("its tiles have no size")
	}
	w := walker{tileMap: m, library: library{f.Path, map[string]*tileset{}, map[string]*template{}}}
	for i := range m.Tilesets {
		if err := w.loadTileset(f.Path, &m.Tilesets[i]); err != nil {
			return nil, err
		}
	}
	if _, err := countTiles(m.Layers); err != nil {
		return nil, err
	}

	bounds := canvas.Box{Right: m.Width, Bottom: m.Height}
	if m.Infinite {
		bounds = canvas.Nowhere
		w.symbol = func(...string) rune { return 0 }
		w.visit = func(box canvas.Box, _ rune) error {
			bounds = bounds.Union(box.Cells())
			return nil
		}
		if err := w.walk(m.Layers, point{}); err != nil {
			return nil, err
		}
	}
	c, err := canvas.New(f, bounds)
	if err != nil {
		return nil, err
	}
	w.symbol, w.visit = c.Symbol, c.Paint
	return c, w.walk(m.Layers, point{})
}

// countTiles returns how many tiles some layers claim, before any is unpacked.
func countTiles(layers []layer) (total int, err error) {
	for i := range layers {
		chunks, _ := layers[i].chunks()
		for _, c := range chunks {
			if c.Width < 0 || c.Height < 0 || float64(c.Width)*float64(c.Height) > solver.MaxCells {
				return 0, file.ErrTooManyCells
			}
			total += c.Width * c.Height
		}
		inGroup, err := countTiles(layers[i].Layers)
		if err != nil {
			return 0, err
		}
		total += inGroup
	}
	if total > canvas.MaxStrokes {
		return 0, canvas.ErrTooManyStrokes
	}
	return total, nil
}

// A walker visits a map's tiles and objects from the bottom up.
type walker struct {
	*tileMap
	library
	symbol  func(tokens ...string) rune
	visit   func(canvas.Box, rune) error
	details int // the properties and corners of objects so far, which templates can multiply
}

func (w *walker) walk(layers []layer, offset point) error {
	for i := range layers {
		l := &layers[i]
		origin := point{offset.X + l.OffsetX, offset.Y + l.OffsetY}
		if err := cmp.Or(w.walkTiles(l, origin), w.walkObjects(l, origin)); err != nil {
			return fmt.Errorf("layer %.40q: %w", l.Name, err)
		}
		if err := w.walk(l.Layers, origin); err != nil {
			return err
		}
	}
	return nil
}

// maxCachedTiles is more kinds than any real layer has.
const maxCachedTiles = 1 << 16

func (w *walker) walkTiles(l *layer, origin point) error {
	symbols := map[uint32]rune{}
	visit := func(x, y int, gid uint32) error {
		id := tiles.Unflipped(gid)
		if id == 0 {
			return nil
		}
		symbol, known := symbols[gid]
		if !known {
			_, tile := findTile(w.Tilesets, id)
			symbol = w.symbol(strconv.Itoa(int(gid)), tile.class(), l.Name)
		}
		if !known && len(symbols) < maxCachedTiles {
			symbols[gid] = symbol
		}
		left, top := float64(x)+origin.X/w.TileWidth, float64(y)+origin.Y/w.TileHeight
		return w.visit(canvas.Box{Left: left, Top: top, Right: left + 1, Bottom: top + 1}, symbol)
	}
	chunks, packing := l.chunks()
	for i := range chunks {
		if err := chunks[i].eachTile(packing, visit); err != nil {
			return err
		}
	}
	return nil
}

const maxDetails = 1 << 22

var errTooManyDetails = file.TooLarge("its objects are past the limit of %d properties and corners", maxDetails)

func (w *walker) walkObjects(l *layer, origin point) error {
	for _, o := range l.Objects {
		set, err := w.inherit(&o, w.Tilesets)
		if err != nil {
			return err
		}
		w.details += len(o.Properties) + len(o.Polygon) + len(o.Polyline)
		if w.details > maxDetails {
			return errTooManyDetails
		}
		var values []string
		for _, p := range o.Properties {
			values = append(values, p.values()...)
		}
		box := canvas.Nowhere
		for _, corner := range o.corners(set) {
			x, y := (origin.X+corner.X)/w.TileWidth, (origin.Y+corner.Y)/w.TileHeight
			box = box.Union(canvas.Box{Left: x, Top: y, Right: x, Bottom: y})
		}
		if err := w.visit(box, w.symbol(canvas.ObjectTokens(o.class(), values, o.Name, l.Name)...)); err != nil {
			return err
		}
	}
	return nil
}
