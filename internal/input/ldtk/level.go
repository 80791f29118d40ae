package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/input/canvas"
	"github.com/mazeq/mazeq/internal/input/file"
)

// Lengths are in pixels, unless they count cells.

type level struct {
	Name     string  `json:"identifier"`
	Width    float64 `json:"pxWid"`
	Height   float64 `json:"pxHei"`
	External string  `json:"externalRelPath"`
	Layers   []layer `json:"layerInstances"` // from the top down
}

type layer struct {
	Name     string   `json:"__identifier"`
	Type     string   `json:"__type"`
	Def      int      `json:"layerDefUid"`
	Columns  int      `json:"__cWid"`
	Rows     int      `json:"__cHei"`
	CellSize float64  `json:"__gridSize"`
	OffsetX  float64  `json:"__pxTotalOffsetX"`
	OffsetY  float64  `json:"__pxTotalOffsetY"`
	Cells    []int32  `json:"intGridCsv"`
	Entities []entity `json:"entityInstances"`
}

type layerDef struct {
	UID    int `json:"uid"`
	Values []struct {
		Value int32  `json:"value"`
		Name  string `json:"identifier"`
	} `json:"intGridValues"`
}

type entity struct {
	Class  string     `json:"__identifier"`
	At     [2]float64 `json:"px"`      // of its pivot
	Pivot  [2]float64 `json:"__pivot"` // from 0 to 1
	Width  float64    `json:"width"`
	Height float64    `json:"height"`
	Fields []struct {
		Type  string         `json:"__type"`
		Value jsontext.Value `json:"__value"`
	} `json:"fieldInstances"`
}

// load reads the layers of a level that has a file of its own.
func (l *level) load(project string) error {
	if l.Layers != nil || l.External == "" {
		return nil
	}
	path, text, err := file.ReadNamed(project, l.External)
	if err != nil {
		return err
	}
	if err := canvas.Unmarshal(text, l); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (l *level) paint(f *file.File, defs []layerDef) (*canvas.Canvas, error) {
	if err := l.load(f.Path); err != nil {
		return nil, err
	}
	// Layers of tiles are only pictures, so their grids do not count.
	layers := slices.DeleteFunc(l.Layers, func(layer layer) bool { return layer.Type != "IntGrid" && layer.Type != "Entities" })
	if len(layers) == 0 {
		return nil, errors.New("the level has no IntGrid layer and no layer of entities")
	}
	finest := slices.MinFunc(layers, func(a, b layer) int { return cmp.Compare(a.CellSize, b.CellSize) }).CellSize
	c, err := canvas.New(f, canvas.Box{Right: math.Ceil(l.Width / finest), Bottom: math.Ceil(l.Height / finest)})
	if err != nil {
		return nil, err
	}
	for _, layer := range slices.Backward(layers) {
		p := painter{layer: &layer, canvas: c, finest: finest}
		if err := cmp.Or(p.paintCells(defs), p.paintEntities()); err != nil {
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

func (p painter) paint(x, y, width, height float64, symbol rune) error {
	x, y = x+p.OffsetX, y+p.OffsetY
	return p.canvas.Paint(canvas.Box{Left: x / p.finest, Top: y / p.finest, Right: (x + width) / p.finest, Bottom: (y + height) / p.finest}, symbol)
}

func (p painter) paintCells(defs []layerDef) error {
	if p.Type == "IntGrid" && (p.Columns < 1 || len(p.Cells) != p.Columns*p.Rows) {
		return fmt.Errorf("layer %.40q has %d values for %d by %d cells; if LDtk older than 0.8 saved it, save it again", p.Name, len(p.Cells), p.Rows, p.Columns)
	}
	symbols := map[int32]rune{0: 0}
	for i, value := range p.Cells {
		symbol, known := symbols[value]
		if !known {
			symbol = p.canvas.Symbol(p.nameOf(value, defs), strconv.Itoa(int(value)), p.Name)
			symbols[value] = symbol
		}
		x, y := float64(i%max(p.Columns, 1)), float64(i/max(p.Columns, 1))
		if err := p.paint(x*p.CellSize, y*p.CellSize, p.CellSize, p.CellSize, symbol); err != nil {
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

func (p painter) paintEntities() error {
	for _, e := range p.Entities {
		var values []string
		for _, field := range e.Fields {
			if !strings.Contains(field.Type, "EntityRef") { // its ids would only crowd a list of tokens
				values = append(values, canvas.Values(field.Value)...)
			}
		}
		symbol := p.canvas.Symbol(canvas.ObjectTokens(e.Class, values, "", p.Name)...)
		if err := p.paint(e.At[0]-e.Pivot[0]*e.Width, e.At[1]-e.Pivot[1]*e.Height, e.Width, e.Height, symbol); err != nil {
			return err
		}
	}
	return nil
}
