package job

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A place may also be a JSON array or object, which is kept as its text.
type place string

func (p *place) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if kind := decoder.PeekKind(); kind != '[' && kind != '{' {
		return json.UnmarshalDecode(decoder, (*string)(p))
	}
	value, err := decoder.ReadValue()
	*p = place(value)
	return err
}

// placeFields has the field that each of these sets, with the column first.
var placeFields = map[string]string{"start_xy": "start_at", "exit_xy": "exit_at"}

// Target returns the field of the rules that a setting ends up in.
func (s Setting) Target() string {
	if field, found := placeFields[s.Field]; found {
		return field
	}
	return s.Field
}

// An object of two numbers, as JSON or Python prints it.
var namedPair = regexp.MustCompile(`^\s*\{\s*["']([xy])["']\s*:([^,]+),\s*["']([xy])["']\s*:([^,]+)\}\s*$`)

// rowFirst returns a setting as solver.Rules has it. The solver says what is wrong with a place that is left as it is.
func (s Setting) rowFirst() (Setting, error) {
	field := s.Target()
	if !strings.HasSuffix(field, "_at") || s.Value == "" {
		return Setting{field, s.Value}, nil
	}
	text, columnFirst := s.Value, field != s.Field
	if named := namedPair.FindStringSubmatch(text); named != nil && named[1] != named[3] {
		text, columnFirst = named[2]+","+named[4], named[1] == "x"
	}
	switch p, ok := grid.ParsePlace(text); {
	case ok && columnFirst:
		return Setting{field, grid.Place{Row: p.Column, Column: p.Row}.String()}, nil
	case ok:
		return Setting{field, p.String()}, nil
	case field != s.Field || strings.Contains(s.Value, "{"):
		return s, fmt.Errorf(`the rules' %q is %.40q; it must be two whole numbers, as in "3,0" or {"x": 3, "y": 0}`, s.Field, s.Value)
	}
	return s, nil
}

// placeSetting returns the setting for an end that a rules object may give in either order.
func placeSetting(end string, at, xy place) (Setting, error) {
	switch {
	case xy == "":
		return Setting{end + "_at", string(at)}, nil
	case at == "":
		return Setting{end + "_xy", string(xy)}, nil
	}
	return Setting{}, fmt.Errorf(`the rules have both "%s_at" and "%[1]s_xy"; keep one`, end)
}
