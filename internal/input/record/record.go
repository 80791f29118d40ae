// Package record makes jobs of records: objects of JSON, and the rows of tables.
package record

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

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

// quoted returns a string as a value, which is not null even if it is empty.
func quoted(text string) Value {
	if strings.TrimSpace(text) == "" {
		blank, _ := jsontext.AppendQuote(nil, text) // it is valid UTF-8
		return Value{JSON: blank}
	}
	return Value{Text: strings.Clone(text)} // or it would keep all that it was cut from
}

func (v Value) size() int { return len(v.Text) + len(v.JSON) }

func (v Value) isNull() bool { return v.Text == "" && (v.JSON == nil || v.JSON.Kind() == 'n') }

func (v Value) isString() bool { return v.Text != "" || v.JSON.Kind() == '"' }

// String returns the text of a string, and the compact JSON of any other value.
func (v Value) String() string {
	switch {
	case v.JSON == nil:
		return v.Text
	case v.isString() && bytes.IndexByte(v.JSON, '\\') < 0 && utf8.Valid(v.JSON):
		return string(v.JSON[1 : len(v.JSON)-1])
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

// like returns the members of a whole value as such a value, without those that are taken.
func (r Record) like(whole Value) Value {
	if whole.nested().Kind() == '{' {
		return Value{JSON: r.object()}
	}
	return Value{JSON: r.array()}
}

// elements yields those of a well-formed array, however many it has.
func elements(array jsontext.Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		d := newDecoder(array)
		_, err := d.ReadToken()
		for err == nil && d.PeekKind() != ']' {
			var element jsontext.Value
			element, err = d.ReadValue()
			if end := int(d.InputOffset()); err == nil && !yield(Value{JSON: array[end-len(element) : end]}) {
				return
			}
		}
	}
}
