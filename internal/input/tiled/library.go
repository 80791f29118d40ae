package tiled

import (
	"cmp"
	"fmt"
	"sort"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
)

// A library reads the files that a map names, each once.
type library struct {
	from      string // the map's path
	tilesets  map[string]*tileset
	templates map[string]*template
}

// loadTileset completes a tileset that the file at from has or names.
func (l *library) loadTileset(from string, set *tileset) error {
	key, first := from+"\x00"+set.Source, set.FirstGID
	defer func() { set.FirstGID = first }() // a tileset's own file has no say in it
	if loaded := l.tilesets[key]; loaded != nil {
		*set = *loaded
		return nil
	}
	if set.Source != "" {
		if _, err := readNamed(from, set.Source, set); err != nil {
			return fmt.Errorf("its tileset: %w", err)
		}
		l.tilesets[key] = set
	}
	set.byID = make(map[uint32]tile, len(set.Tiles))
	for _, t := range set.Tiles {
		set.byID[t.ID] = t
	}
	for id, properties := range set.OldProperties {
		t := set.byID[id]
		t.Properties = properties
		set.byID[id] = t
	}
	return nil
}

func (l *library) template(name string) (*template, error) {
	if t := l.templates[name]; t != nil {
		return t, nil
	}
	t := new(template)
	path, err := readNamed(l.from, name, t)
	if err != nil {
		return nil, fmt.Errorf("an object's template: %w", err)
	}
	l.templates[name] = t
	return t, l.loadTileset(path, &t.Tileset)
}

func readNamed[T any](from, name string, into *T) (string, error) {
	path, text, err := file.ReadNamed(from, name)
	if err != nil {
		return "", err
	}
	if err := unmarshal(text, into); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return path, nil
}

// A sprite is a tile, with what its set says of how it is drawn.
type sprite struct {
	traits
	size, offset point
	alignment    string
}

// findTile returns the tile of a global id. The sets are in the order of their first ids.
func findTile(sets []tileset, gid uint32) sprite {
	gid = tiles.Unflipped(gid)
	after := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > gid })
	if after == 0 {
		return sprite{}
	}
	set := &sets[after-1]
	t := set.byID[gid-set.FirstGID]
	size := point{cmp.Or(t.Width, t.ImageWidth, t.Image.Width, set.Width), cmp.Or(t.Height, t.ImageHeight, t.Image.Height, set.Height)}
	return sprite{t.traits, size, set.Offset, set.Alignment}
}

// inherit gives an object what it leaves to its template, and then to its tile,
// which it returns.
func (l *library) inherit(o *object, sets []tileset) (sprite, error) {
	if o.Template != "" {
		t, err := l.template(o.Template)
		if err != nil {
			return sprite{}, err
		}
		base := &t.Object
		if o.GID == 0 { // a template counts its tile in its own tileset
			o.GID, sets = base.GID, []tileset{t.Tileset}
		}
		if o.Polygon == nil && o.Polyline == nil && !o.Ellipse && !o.Capsule && !o.Point {
			o.Polygon, o.Polyline, o.Ellipse, o.Capsule, o.Point = base.Polygon, base.Polyline, base.Ellipse, base.Capsule, base.Point
		}
		if o.Width == 0 || o.Height == 0 {
			o.Width, o.Height = base.Width, base.Height
		}
		o.Name, o.Rotation = cmp.Or(o.Name, base.Name), cmp.Or(o.Rotation, base.Rotation)
		o.traits = o.over(base.traits)
	}
	if o.GID == 0 {
		return sprite{}, nil
	}
	tile := findTile(sets, o.GID)
	o.traits = o.over(tile.traits)
	o.Width, o.Height = cmp.Or(o.Width, tile.size.X), cmp.Or(o.Height, tile.size.Y)
	return tile, nil
}
