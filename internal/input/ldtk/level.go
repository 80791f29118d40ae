package ldtk

import (
	"fmt"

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
	Tiles    []struct {
		At [2]float64 `json:"px"`
	} `json:"gridTiles"`
}

type layerDef struct {
	UID    int `json:"uid"`
	Values []struct {
		Value int32  `json:"value"`
		Name  string `json:"identifier"`
	} `json:"intGridValues"`
}

type entity struct {
	Class  string      `json:"__identifier"`
	At     [2]float64  `json:"px"`      // of its pivot
	Pivot  [2]float64  `json:"__pivot"` // from 0 to 1
	Cell   *[2]float64 `json:"__grid"`
	Width  float64     `json:"width"`
	Height float64     `json:"height"`
	Fields []struct {
		Name  string         `json:"__identifier"`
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
