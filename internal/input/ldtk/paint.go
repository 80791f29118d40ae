package ldtk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/input/canvas"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

func (l *level) paint(f *file.File, rules *job.Rules, defs []layerDef) (*canvas.Canvas, error) {
	if err := l.load(f.Path); err != nil {
		return nil, err
	}
	// Layers of tiles are only pictures, unless the user names one that was drawn by hand.
	layers := slices.DeleteFunc(l.Layers, func(layer layer) bool {
		return layer.Type != "IntGrid" && layer.Type != "Entities" && (layer.Type != "Tiles" || f.Tiles.Entry(layer.Name) <= 0)
	})
	if len(layers) == 0 {
		return nil, errors.New("the level has no IntGrid layer and no layer of entities; give a layer of tiles a symbol under its name in --tiles")
	}
	finest := slices.MinFunc(layers, func(a, b layer) int { return cmp.Compare(a.CellSize, b.CellSize) }).CellSize
	c, err := canvas.New(canvas.NewPalette(f, rules), canvas.Box{Right: math.Ceil(l.Width / finest), Bottom: math.Ceil(l.Height / finest)})
	if err != nil {
		return nil, err
	}
	for _, layer := range slices.Backward(layers) {
		p := painter{layer: &layer, canvas: c, finest: finest}
		if err := cmp.Or(p.paintValues(defs), p.paintTiles(), p.paintEntities()); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// A painter paints one layer.
type painter struct {
	*layer
	canvas *canvas.Canvas
	finest float64 // the size of the canvas's cells
}

func (p painter) paint(b canvas.Brush, x, y, width, height float64) error {
	if b == 0 {
		return nil
	}
	corner := canvas.Point{X: (x + p.OffsetX) / p.finest, Y: (y + p.OffsetY) / p.finest}
	return p.canvas.Paint(b, canvas.Upright(corner, canvas.Point{X: width / p.finest, Y: height / p.finest}))
}

func (p painter) paintCell(b canvas.Brush, column, row float64) error {
	return p.paint(b, column*p.CellSize, row*p.CellSize, p.CellSize, p.CellSize)
}

func (p painter) paintValues(defs []layerDef) error {
	if p.Type != "IntGrid" {
		return nil
	}
	if p.Columns < 1 || len(p.Cells) != p.Columns*p.Rows {
		return fmt.Errorf("layer %.40q has %d values for %d by %d cells; if LDtk older than 0.8 saved it, save it again", p.Name, len(p.Cells), p.Rows, p.Columns)
	}
	brushes := map[int32]canvas.Brush{0: 0}
	for i, value := range p.Cells {
		b, known := brushes[value]
		if !known {
			// Layers count their values apart, so one with no name takes its layer's.
			number := strconv.Itoa(int(value))
			b = p.canvas.Brush(&canvas.Thing{Class: cmp.Or(p.nameOf(value, defs), p.Name+"."+number), Name: number, Layer: p.Name, IsCell: true})
			brushes[value] = b
		}
		if err := p.paintCell(b, float64(i%p.Columns), float64(i/p.Columns)); err != nil {
			return err
		}
	}
	return nil
}

func (p painter) nameOf(value int32, defs []layerDef) string {
	for _, def := range defs {
		for i, named := range def.Values {
			if def.UID == p.Def && cmp.Or(named.Value, int32(i+1)) == value { // early versions only count them
				return named.Name
			}
		}
	}
	return ""
}

func (p painter) paintTiles() error {
	if p.Type != "Tiles" {
		return nil
	}
	b := p.canvas.Brush(&canvas.Thing{Layer: p.Name, IsCell: true})
	for _, tile := range p.Tiles {
		if err := p.paint(b, tile.At[0], tile.At[1], p.CellSize, p.CellSize); err != nil {
			return err
		}
	}
	return nil
}

func (p painter) paintEntities() (err error) {
	for _, e := range p.Entities {
		thing := canvas.Thing{Class: e.Class, Layer: p.Name}
		for _, field := range e.Fields {
			if err := noteValues(&thing, field.Name, field.Value); err != nil {
				return err
			}
		}
		if b := p.canvas.Brush(&thing); e.Cell != nil && p.canvas.IsSingle(b) {
			err = p.paintCell(b, e.Cell[0], e.Cell[1])
		} else {
			err = p.paint(b, e.At[0]-e.Pivot[0]*e.Width, e.At[1]-e.Pivot[1]*e.Height, e.Width, e.Height)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const maxValues = 1 << 16

// noteValues takes in a field's value, or each in its array. Points, tiles and
// references to other entities are objects, and name no kind of thing.
func noteValues(thing *canvas.Thing, name string, value jsontext.Value) error {
	if value.Kind() != '[' {
		thing.Note(name, canvas.Scalar(value))
		return nil
	}
	items := jsontext.NewDecoder(bytes.NewBuffer(value), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for _, err := items.ReadToken(); err == nil && items.PeekKind() != ']'; {
		if len(thing.Values) > maxValues {
			return file.TooLarge("an entity is past the limit of %d values", maxValues)
		}
		value, err = items.ReadValue()
		thing.Note("", canvas.Scalar(value))
	}
	return nil
}
