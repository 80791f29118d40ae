// Package tiled reads the orthogonal and isometric maps of the editor Tiled, in XML or JSON.
package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/mazeq/mazeq/internal/input/canvas"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
)

// parts are the files that Tiled keeps beside maps, by their root in XML, or their ending.
var parts = map[string]file.NotAMaze{
	"tileset": "a tileset of Tiled", ".tsj": "a tileset of Tiled",
	"template": "a template of Tiled", ".tj": "a template of Tiled",
	"objecttypes": "a list of Tiled's types", ".world": "a world of Tiled",
	".tiled-project": "a project of Tiled", ".tiled-session": "a session of Tiled",
}

// IsXML reports whether a file is a map in XML, or one of its parts.
func IsXML(f *file.File) bool {
	kind := xmlKind(f)
	return kind == "map" || parts[kind] != ""
}

// IsJSON is IsXML for JSON.
func IsJSON(f *file.File) bool { return jsonKind(f) != "" }

func xmlKind(f *file.File) string {
	if !f.StartsWith("<") {
		return ""
	}
	decoder := newDecoder(f.Ahead())
	for {
		token, err := decoder.Token()
		if root, ok := token.(xml.StartElement); ok {
			return root.Name.Local
		}
		if err != nil && file.Ending(f.Path) == ".tmx" {
			return "map" // a damaged one
		} else if err != nil {
			return ""
		}
	}
}

// jsonKind goes by the first keys, as Tiled sorts them and "type" comes late.
func jsonKind(f *file.File) string {
	keys, ending := f.Keys(), file.Ending(f.Path)
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return keys[name] })
	}
	switch {
	case keys == nil || keys["maze"]:
		return ""
	case ending == ".tmj":
		return "map"
	case parts[ending] != "":
		return ending
	case f.Fields != nil:
		return ""
	case has("layers") && has("height", "orientation", "tilewidth"):
		return "map"
	case has("tilecount") && has("tileheight"):
		return "tileset"
	case has("object") && has("type") && len(keys) <= 3:
		return "template"
	}
	return ""
}

// ReadMap reads a map.
func (p *Projects) ReadMap(f *file.File) error {
	if part := parts[xmlKind(f)+jsonKind(f)]; part != "" {
		return part
	}
	rules, err := f.NeedRules()
	if err != nil {
		return err
	}
	text, err := file.ReadAll(f.Text())
	if err != nil {
		return err
	}
	var m tileMap
	if err := unmarshal(text, &m); err != nil {
		return err
	}
	if f.Tiles == nil {
		if f.Tiles, err = m.ownTiles(); err != nil {
			return fmt.Errorf("its property %q: %w", tilesProperty, err)
		}
	}
	classes, err := p.classesFor(f.Path)
	if err != nil {
		return err
	}
	c, err := paint(f, rules, &m, classes)
	if err != nil {
		return err
	}
	j := f.NewJob()
	c.Fill(&j, "Tiled")
	f.Locate(j.Fault, 0, 0)
	return f.Emit(j)
}

// tilesProperty lets a map say for itself what the flag --tiles would.
const tilesProperty = "mazeq_tiles"

func (m *tileMap) ownTiles() (own *tiles.Map, err error) {
	for _, p := range m.Properties {
		if p.Name == tilesProperty {
			own, err = tiles.Parse([]byte(p.text()))
		}
	}
	return own, err
}

// unmarshal reads XML or JSON. A map in one may name files in the other.
func unmarshal[T any](text []byte, into *T) error {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return canvas.Unmarshal(text, into)
	}
	if err := cmp.Or(canvas.CheckSize(text), checkAttributes(text)); err != nil {
		return err
	}
	err := newDecoder(bytes.NewReader(text)).Decode(into)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid XML: %s", syntax.Line, syntax.Msg)
	} else if errors.Is(err, io.EOF) {
		return errors.New("it ends too soon")
	}
	return err
}

// checkAttributes refuses an element with very many, as encoding/xml holds all of them at once.
func checkAttributes(text []byte) error {
	const most = 1 << 16
	for element := range bytes.SplitSeq(text, []byte{'<'}) { // no attribute holds one
		count := func(c byte) int { return bytes.Count(element, []byte{c}) }
		if len(element) > most && count('=') > most && count('"')+count('\'') > 2*most {
			return file.TooLarge("an element is past the limit of %d attributes", most)
		}
	}
	return nil
}

// newDecoder reads text that is UTF-8 by now, whatever it declares.
func newDecoder(text io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil }
	return decoder
}
