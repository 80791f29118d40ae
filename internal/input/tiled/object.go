package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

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
	key := from + "\x00" + set.Source
	if loaded := l.tilesets[key]; loaded != nil {
		first := set.FirstGID
		*set = *loaded
		set.FirstGID = first
		return nil
	}
	if set.Source != "" {
		if _, err := readNamed(from, set.Source, set); err != nil {
			return fmt.Errorf("its tileset: %w", err)
		}
		l.tilesets[key] = set
	}
	set.byID = make(map[uint32]traits, len(set.Tiles))
	for _, t := range set.Tiles {
		set.byID[t.ID] = t.traits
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

// findTile returns the tileset of a global id, or nil, and what that says of the tile.
func findTile(sets []tileset, gid uint32) (*tileset, traits) {
	after := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > gid }) // Tiled writes them in order
	if after == 0 {
		return nil, traits{}
	}
	set := &sets[after-1]
	return set, set.byID[gid-set.FirstGID]
}

// inherit gives an object what it leaves to its template, and then to its tile.
// It returns the tile's set, if it has one.
func (l *library) inherit(o *object, sets []tileset) (*tileset, error) {
	if o.Template != "" {
		t, err := l.template(o.Template)
		if err != nil {
			return nil, err
		}
		base := &t.Object
		if o.GID == 0 { // a template counts its tile in its own tileset
			o.GID, sets = base.GID, []tileset{t.Tileset}
		}
		if o.Polygon == nil && o.Polyline == nil {
			o.Polygon, o.Polyline = base.Polygon, base.Polyline
		}
		o.Name, o.Rotation = cmp.Or(o.Name, base.Name), cmp.Or(o.Rotation, base.Rotation)
		o.Width, o.Height = cmp.Or(o.Width, base.Width), cmp.Or(o.Height, base.Height)
		o.traits = o.over(base.traits)
	}
	if o.GID == 0 {
		return nil, nil //nolint:nilnil // it has no tile
	}
	set, tile := findTile(sets, tiles.Unflipped(o.GID))
	o.traits = o.over(tile)
	return cmp.Or(set, new(tileset)), nil
}

// over returns the traits with those of a base that they do not replace.
func (t traits) over(base traits) traits {
	all := slices.Clone(t.Properties)
	own := map[string]bool{}
	for _, p := range t.Properties {
		own[p.Name] = true
	}
	for _, inherited := range base.Properties {
		if !own[inherited.Name] {
			all = append(all, inherited)
		}
	}
	return traits{Class: cmp.Or(t.class(), base.class()), Properties: all}
}

// corners returns the outline of an object in its layer. set is that of its tile, or nil.
func (o *object) corners(set *tileset) []point {
	var size, anchor point
	if set != nil {
		size, anchor = point{set.Width, set.Height}, anchorOf(set.Alignment)
	}
	size.X = cmp.Or(*cmp.Or(o.Width, &size.X), size.X)
	size.Y = cmp.Or(*cmp.Or(o.Height, &size.Y), size.Y)
	corners := slices.Concat(o.Polygon, o.Polyline)
	if corners == nil {
		left, top := -anchor.X*size.X, -anchor.Y*size.Y
		corners = points{{left, top}, {left + size.X, top}, {left, top + size.Y}, {left + size.X, top + size.Y}}
	}
	sin, cos := math.Sincos(*cmp.Or(o.Rotation, new(0.0)) * math.Pi / 180)
	for i, c := range corners {
		corners[i] = point{o.X + c.X*cos - c.Y*sin, o.Y + c.X*sin + c.Y*cos}
	}
	return corners
}

// anchorOf returns the point of a tile, from 0 to 1, that lies at its object's place.
func anchorOf(alignment string) point {
	if alignment == "" || alignment == "unspecified" {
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
