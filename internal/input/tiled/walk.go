package tiled

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/mazeq/mazeq/internal/input/canvas"
	"github.com/mazeq/mazeq/internal/input/tiles"
)

// A walker puts a map's tiles and objects on a surface, from the bottom up.
type walker struct {
	*tileMap
	library
	classes classes
	surface canvas.Surface
	details int // the properties and corners so far, which templates and classes can multiply
}

func (w *walker) walkAll(surface canvas.Surface) error {
	w.surface, w.details = surface, 0
	return w.walk(w.Layers, setting{})
}

// A setting is what a layer and the groups around it give its things.
type setting struct {
	origin point
	layer  string
	around [][]string
}

func (w *walker) walk(layers []layer, group setting) error {
	for i := range layers {
		l := &layers[i]
		var own canvas.Thing
		if err := w.describe(&own, traits{Class: l.Class, Properties: l.Properties}); err != nil {
			return err
		}
		in := setting{point{group.origin.X + l.OffsetX, group.origin.Y + l.OffsetY}, l.Name, nil}
		in.around = append([][]string{own.Flags, {own.Class}, {group.layer}}, group.around...)
		w.details += len(in.around)
		if err := cmp.Or(w.walkTiles(l, in), w.walkObjects(l, in)); err != nil {
			return fmt.Errorf("layer %.40q: %w", l.Name, err)
		}
		if err := w.walk(l.Layers, in); err != nil {
			return err
		}
	}
	return nil
}

// A stamp is what one kind of tile does in one layer.
type stamp struct {
	brush  canvas.Brush
	centre canvas.Point // of the tile in the first row and column
}

func (w *walker) walkTiles(l *layer, in setting) error {
	stamps := map[uint32]stamp{}
	visit := func(x, y int, gid uint32) (err error) {
		if tiles.Unflipped(gid) == 0 {
			return nil
		}
		s, known := stamps[gid]
		if !known {
			s, err = w.stamp(gid, in)
			stamps[gid] = s
		}
		w.surface.PaintCell(s.brush, s.centre.Plus(canvas.Point{X: float64(x), Y: float64(y)}, 1))
		return err
	}
	chunks, packing := l.chunks()
	for i := range chunks {
		if err := chunks[i].eachTile(packing, visit); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) stamp(gid uint32, in setting) (stamp, error) {
	tile, origin := findTile(w.Tilesets, gid), in.origin
	thing := canvas.Thing{ID: strconv.FormatUint(uint64(gid), 10), Layer: in.layer, Around: in.around, IsCell: true, MayBeArt: tile.class() == ""}
	err := w.describe(&thing, tile.traits)
	// The offset of a tile of another size only lines its picture up with its cell.
	if tile.size == (point{w.TileWidth, w.TileHeight}) {
		origin = point{origin.X + tile.offset.X, origin.Y + tile.offset.Y}
	}
	return stamp{w.surface.Brush(&thing), w.inCells(origin).Plus(canvas.Point{X: 0.5, Y: 0.5}, 1)}, err
}

func (w *walker) walkObjects(l *layer, in setting) error {
	for _, o := range l.Objects {
		tile, err := w.inherit(&o, w.Tilesets)
		if err != nil {
			return err
		}
		w.details += len(o.Polygon) + len(o.Polyline)
		thing := canvas.Thing{Name: o.Name, Layer: in.layer, Around: in.around}
		if o.class() != "" && tiles.IsNumber(o.Name) { // it counts the objects of its class, and would pass for a tile
			thing.Name = ""
		}
		if err := w.describe(&thing, o.traits); err != nil {
			return err
		}
		if err := w.surface.Paint(w.surface.Brush(&thing), w.shapeOf(&o, tile, in.origin)); err != nil {
			return err
		}
	}
	return nil
}
