// Package record makes jobs of records: objects of JSON, and the rows of tables.
package record

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A Record is the values of an object or a row, with their names.
type Record []Column

// A Column is one value of a record.
type Column struct {
	Name string
	Value
	taken bool // a field of the job has it
}

// A Value is text or JSON. With neither, it is null.
type Value struct {
	Text string
	JSON jsontext.Value // well-formed
}

func (v Value) isNull() bool { return v.Text == "" && (v.JSON == nil || v.JSON.Kind() == 'n') }

func (v Value) isString() bool { return v.Text != "" || v.JSON.Kind() == '"' }

// String returns the text of a string, and the compact JSON of any other value.
func (v Value) String() string {
	switch {
	case v.JSON == nil:
		return v.Text
	case v.isString():
		text, _ := jsontext.AppendUnquote(nil, v.JSON) // invalid UTF-8 becomes U+FFFD
		return string(text)
	}
	compact, _ := jsontext.AppendFormat(nil, v.JSON, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return string(compact)
}

func (v Value) appendJSON(dst []byte) []byte {
	switch {
	case v.JSON != nil:
		return append(dst, v.JSON...)
	case v.Text == "":
		return append(dst, "null"...)
	}
	dst, _ = jsontext.AppendQuote(dst, v.Text) // invalid UTF-8 becomes U+FFFD
	return dst
}

// nested returns the object or array that a value is, or that its text spells, or nil.
func (v Value) nested() jsontext.Value {
	text := v.JSON
	if v.isString() {
		text = jsontext.Value(v.String())
	}
	if kind := text.Kind(); kind != '{' && kind != '[' {
		return nil
	}
	if !v.isString() || text.IsValid() {
		return text
	}
	if text = withoutNaN(text); text.IsValid() {
		return text
	}
	return nil
}

// members returns what lies directly inside a value.
func (v Value) members() Record {
	members, _ := newDecoder(v.nested()).appendMembers(nil) // it is well-formed or nil
	return members
}

// step returns the column that a path starts with, or -1, and the rest of the
// path. A name may itself have dots.
func (r Record) step(path string) (column int, rest string) {
	if i := slices.IndexFunc(r, func(c Column) bool { return c.Name == path }); i >= 0 {
		return i, ""
	}
	for i, c := range r {
		if rest, found := strings.CutPrefix(path, c.Name+"."); found && rest != "" {
			return i, rest
		}
	}
	return -1, ""
}

func (r Record) sharesNameWith(other Record) bool {
	names := make(map[string]bool, len(r))
	for _, c := range r {
		names[c.Name] = true
	}
	return slices.ContainsFunc(other, func(c Column) bool { return names[c.Name] })
}

func (r Record) find(path string) (Value, bool) {
	switch i, rest := r.step(path); {
	case i < 0:
		return Value{}, false
	case rest == "":
		return r[i].Value, true
	default:
		return r[i].members().find(rest)
	}
}

// remove takes away the value at a path that find has found. In an array it leaves null.
func (r Record) remove(path string) {
	i, rest := r.step(path)
	if rest == "" {
		r[i].taken = true
		return
	}
	members := r[i].members()
	members.remove(rest)
	if r[i].nested().Kind() == '{' {
		r[i].Value = Value{JSON: members.object()}
	} else {
		r[i].Value = Value{JSON: members.array()}
	}
}

// object returns the columns that are not taken, as JSON.
func (r Record) object() []byte {
	text := []byte{'{'}
	for _, c := range r {
		if c.taken {
			continue
		}
		if len(text) > 1 {
			text = append(text, ',')
		}
		text, _ = jsontext.AppendQuote(text, c.Name) // invalid UTF-8 becomes U+FFFD
		text = c.appendJSON(append(text, ':'))
	}
	return append(text, '}')
}

func (r Record) array() []byte {
	text := []byte{'['}
	for i, c := range r {
		if i > 0 {
			text = append(text, ',')
		}
		if c.taken {
			c.Value = Value{}
		}
		text = c.appendJSON(text)
	}
	return append(text, ']')
}
