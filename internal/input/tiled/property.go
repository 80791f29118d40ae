package tiled

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/input/canvas"
	"github.com/mazeq/mazeq/internal/input/file"
)

// A property is one value, a list of items, or the members of a class.
type property struct {
	Name    string     `xml:"name,attr" json:"name"`
	Class   string     `xml:"propertytype,attr" json:"propertytype,case:ignore"` // a project spells it with a capital
	Value   string     `xml:"value,attr" json:"-"`
	Text    string     `xml:",chardata" json:"-"` // in place of a Value of several lines
	Members properties `xml:"properties>property" json:"-"`
	Items   properties `xml:"item" json:"-"`

	JSON jsontext.Value `xml:"-" json:"value"` // in place of the last four
}

// text returns the value of a property that has only one.
func (p *property) text() string {
	return cmp.Or(p.Value, strings.TrimSpace(p.Text), canvas.Scalar(p.JSON))
}

// unpack fills Members or Items from JSON.
func (p *property) unpack() error {
	if kind := p.JSON.Kind(); kind != '{' && kind != '[' {
		return nil
	} else if kind == '{' {
		return json.Unmarshal(p.JSON, &p.Members, lenient)
	}
	var items []jsontext.Value
	err := unmarshalFew(p.JSON, &items)
	for _, value := range items {
		var item property
		if json.Unmarshal(value, &item, lenient) != nil || item.JSON == nil { // not wrapped with its type
			item = property{JSON: value}
		}
		p.Items = append(p.Items, item)
	}
	return err
}

type properties []property

// UnmarshalJSONFrom also reads an object by name, as a class has its members
// and as all properties were before Tiled 1.2.
func (p *properties) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '{' {
		return json.UnmarshalDecode(decoder, (*[]property)(p))
	}
	object, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	var byName map[string]jsontext.Value
	err = unmarshalFew(object, &byName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		*p = append(*p, property{Name: name, JSON: byName[name]})
	}
	return err
}

var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// unmarshalFew reads the values in an array or an object, unless they are very many.
func unmarshalFew[T any](values jsontext.Value, into *T) error {
	if bytes.Count(values, []byte{','}) > maxDetails/64 {
		return errTooManyDetails
	}
	return json.Unmarshal(values, into, lenient)
}

// over returns the properties with those of a base that they do not replace.
func (p properties) over(base properties) properties {
	if len(base) == 0 {
		return p
	}
	all, own := slices.Clone(p), make(map[string]int, len(p))
	for i := range p {
		own[p[i].Name] = i
	}
	for _, inherited := range base {
		if i, replaced := own[inherited.Name]; replaced {
			all[i].Class = cmp.Or(all[i].Class, inherited.Class) // JSON leaves it to the base
		} else {
			all = append(all, inherited)
		}
	}
	return all
}

func (t traits) over(base traits) traits {
	return traits{Class: cmp.Or(t.class(), base.class()), Properties: t.Properties.over(base.Properties)}
}

const maxDetails, maxNesting = 1 << 22, 32

var errTooManyDetails = file.TooLarge("its properties and corners are past the limit of %d in all, %d in one, or %d levels", maxDetails, maxDetails/64, maxNesting)

// describe gives a thing its class and the values of its properties, with the defaults of each class.
func (w *walker) describe(thing *canvas.Thing, t traits) error {
	thing.Class = t.class()
	return w.note(thing, property{Class: thing.Class, Members: t.Properties}, 0)
}

func (w *walker) note(thing *canvas.Thing, p property, depth int) error {
	w.details += 1 + len(thing.Around)/16 + strings.Count(p.Value, ",") + bytes.Count(p.JSON, []byte{','}) + (len(p.Value)+len(p.Text)+len(p.JSON)+len(thing.Class))/256
	if w.details > maxDetails || depth > maxNesting {
		return errTooManyDetails
	}
	if err := p.unpack(); err != nil {
		return err
	}
	text := p.text()
	thing.Note(p.Name, text)
	if p.Class != "" && strings.Contains(text, ",") { // an enum of flags
		for flag := range strings.SplitSeq(text, ",") {
			thing.Note("", flag)
		}
	}
	for _, part := range slices.Concat(p.Members.over(w.classes[p.Class]), p.Items) {
		if err := w.note(thing, part, depth+1); err != nil {
			return err
		}
	}
	return nil
}
