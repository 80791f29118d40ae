package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mazeq/mazeq/internal/input/canvas"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

func paint(f *file.File, rules *job.Rules, m *tileMap, classes classes) (*canvas.Canvas, error) {
	switch {
	case m.Orientation != "orthogonal" && !m.isIsometric():
		return nil, fmt.Errorf("its orientation is %.20q; only orthogonal and isometric maps are read, whose cells lie in rows and columns", m.Orientation)
	case !(m.TileWidth > 0 && m.TileHeight > 0):
		return nil, errors.New("its tiles have no size")
	}
	w := walker{tileMap: m, classes: classes, library: library{f.Path, map[string]*tileset{}, map[string]*template{}}}
	for i := range m.Tilesets {
		if err := w.loadTileset(f.Path, &m.Tilesets[i]); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(m.Tilesets, func(a, b tileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	if _, err := countTiles(m.Layers); err != nil {
		return nil, err
	}

	palette, bounds := canvas.NewPalette(f, rules), canvas.Box{Right: m.Width, Bottom: m.Height}
	if m.Infinite {
		extent := canvas.NewExtent(palette)
		if err := w.walkAll(extent); err != nil {
			return nil, err
		}
		bounds = extent.Box()
	}
	c, err := canvas.New(palette, bounds)
	if err != nil {
		return nil, err
	}
	return c, w.walkAll(c)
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
