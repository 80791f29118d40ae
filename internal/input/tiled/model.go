package tiled

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// These types are both the XML and the JSON. Lengths are in pixels, but for
// those of maps, layers and chunks, which count tiles.

type tileMap struct {
	Orientation string     `xml:"orientation,attr" json:"orientation"`
	Width       float64    `xml:"width,attr" json:"width"`
	Height      float64    `xml:"height,attr" json:"height"`
	TileWidth   float64    `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight  float64    `xml:"tileheight,attr" json:"tileheight"`
	Infinite    bool       `xml:"infinite,attr" json:"infinite"`
	Properties  properties `xml:"properties>property" json:"properties"`
	Tilesets    []tileset  `xml:"tileset" json:"tilesets"`
	Layers      []layer    `xml:",any" json:"layers"` // from the bottom up; other elements paint nothing
}

type layer struct {
	Width      int        `xml:"width,attr" json:"width"`
	Height     int        `xml:"height,attr" json:"height"`
	Name       string     `xml:"name,attr" json:"name"`
	Class      string     `xml:"class,attr" json:"class"`
	Properties properties `xml:"properties>property" json:"properties"`
	OffsetX    float64    `xml:"offsetx,attr" json:"offsetx"`
	OffsetY    float64    `xml:"offsety,attr" json:"offsety"`
	XMLData    *xmlData   `xml:"data" json:"-"`
	packing
	JSON    jsontext.Value `xml:"-" json:"data"`
	Chunks  []chunk        `xml:"-" json:"chunks"`
	Objects []object       `xml:"object" json:"objects"`
	Layers  []layer        `xml:",any" json:"layers"` // of a group
}

type xmlData struct {
	packing
	chunk
	Chunks []chunk `xml:"chunk"`
}

type packing struct {
	Encoding    string `xml:"encoding,attr" json:"encoding"`
	Compression string `xml:"compression,attr" json:"compression"`
}

// A chunk is a rectangle of tiles, which are in one of its last three fields.
type chunk struct {
	X      int            `xml:"x,attr" json:"x"`
	Y      int            `xml:"y,attr" json:"y"`
	Width  int            `xml:"width,attr" json:"width"`
	Height int            `xml:"height,attr" json:"height"`
	JSON   jsontext.Value `xml:"-" json:"data"`
	Text   string         `xml:",chardata" json:"-"`
	Tiles  []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

type tileset struct {
	FirstGID  uint32   `xml:"firstgid,attr" json:"firstgid"`
	Source    string   `xml:"source,attr" json:"source"`
	Alignment string   `xml:"objectalignment,attr" json:"objectalignment"`
	Width     float64  `xml:"tilewidth,attr" json:"tilewidth"`
	Height    float64  `xml:"tileheight,attr" json:"tileheight"`
	Offset    point    `xml:"tileoffset" json:"tileoffset"`
	Tiles     tileList `xml:"tile" json:"tiles"`

	OldProperties map[uint32]properties `xml:"-" json:"tileproperties"` // of JSON before Tiled 1.2

	byID map[uint32]tile
}

type tile struct {
	ID uint32 `xml:"id,attr" json:"id"`
	traits

	// In a collection of images each tile has its own size: that of its image, or of a part of it.
	Width       float64 `xml:"width,attr" json:"width"`
	Height      float64 `xml:"height,attr" json:"height"`
	ImageWidth  float64 `xml:"-" json:"imagewidth"`
	ImageHeight float64 `xml:"-" json:"imageheight"`
	Image       struct {
		Width  float64 `xml:"width,attr"`
		Height float64 `xml:"height,attr"`
	} `xml:"image" json:"-"`
}

// traits are what an object may inherit from its template and its tile.
type traits struct {
	Class      string     `xml:"class,attr" json:"class"`
	Type       string     `xml:"type,attr" json:"type"` // all but Tiled 1.9 write the class here
	Properties properties `xml:"properties>property" json:"properties"`
}

func (t traits) class() string { return cmp.Or(t.Class, t.Type) }

type object struct {
	traits
	Name     string   `xml:"name,attr" json:"name"`
	Template string   `xml:"template,attr" json:"template"`
	GID      uint32   `xml:"gid,attr" json:"gid"`
	X        float64  `xml:"x,attr" json:"x"`
	Y        float64  `xml:"y,attr" json:"y"`
	Width    float64  `xml:"width,attr" json:"width"`
	Height   float64  `xml:"height,attr" json:"height"`
	Rotation *float64 `xml:"rotation,attr" json:"rotation"`
	Polygon  points   `xml:"polygon" json:"polygon"`
	Polyline points   `xml:"polyline" json:"polyline"`
	Ellipse  mark     `xml:"ellipse" json:"ellipse"`
	Capsule  mark     `xml:"capsule" json:"capsule"`
	Point    mark     `xml:"point" json:"point"`
}

// A mark is true in JSON, and an empty element in XML.
type mark bool

func (m *mark) UnmarshalXML(decoder *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return decoder.Skip()
}

type template struct {
	Tileset tileset `xml:"tileset" json:"tileset"`
	Object  object  `xml:"object" json:"object"`
}

type point struct {
	X float64 `xml:"x,attr" json:"x"`
	Y float64 `xml:"y,attr" json:"y"`
}

type points []point

func (p *points) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	var shape struct {
		Points string `xml:"points,attr"`
	}
	if err := decoder.DecodeElement(&shape, &start); err != nil {
		return err
	}
	if strings.Count(shape.Points, ",") > maxDetails {
		return errTooManyDetails
	}
	for pair := range strings.FieldsSeq(shape.Points) {
		before, after, _ := strings.Cut(pair, ",")
		x, xErr := strconv.ParseFloat(before, 64)
		y, yErr := strconv.ParseFloat(after, 64)
		if xErr != nil || yErr != nil {
			return fmt.Errorf("%.40q is not a point", pair)
		}
		*p = append(*p, point{x, y})
	}
	return nil
}

// Before Tiled 1.2, JSON had tiles as an object, by id.
type tileList []tile

func (l *tileList) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '{' {
		return json.UnmarshalDecode(decoder, (*[]tile)(l))
	}
	var byID map[uint32]tile
	err := json.UnmarshalDecode(decoder, &byID)
	for id, t := range byID {
		t.ID = id
		*l = append(*l, t)
	}
	return err
}
