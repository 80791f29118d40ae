package parquet

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/mazeq/mazeq/internal/input/file"
)

// A node is a field of the schema, and puts its values together as JSON. The
// library can only build them of Go's maps and slices, at many times the cost.
//
// Parquet stores each leaf apart, with two levels for each value: how many of
// the optional or repeated fields above it are there (definition), and at which
// repeated field it starts a new element (repetition).
type node struct {
	name                   string
	repeated               bool
	definition, repetition int // the levels of this field
	shape                  shape
	tensor                 *tensor // if it is one
	children               []*node
	leaves                 []*leaf // all below it, or its own
}

type shape int

const (
	scalar  shape = iota
	object        // its children are its members
	wrapper       // it stands for its only child
	entry         // a map's key and value
)

func newNode(c *parquet.Column) *node {
	n := &node{name: c.Name(), repeated: c.Repeated(), definition: c.MaxDefinitionLevel(), repetition: c.MaxRepetitionLevel()}
	if c.Leaf() {
		n.leaves = []*leaf{{column: c, logical: logicalType(c)}}
		return n
	}
	n.shape = object
	for _, below := range c.Columns() {
		if child := newNode(below); len(child.leaves) > 0 {
			n.children = append(n.children, child)
			n.leaves = append(n.leaves, child.leaves...)
		}
	}
	if len(n.children) != 1 || !n.children[0].repeated {
		return n
	}
	switch inner := n.children[0]; logicalType(c).(type) {
	case *format.ListType:
		n.shape = wrapper
		// Under these names, old writers made the repeated group itself the element.
		if len(inner.children) == 1 && inner.name != "array" && !strings.HasSuffix(inner.name, "_tuple") {
			inner.shape = wrapper
		}
	case *format.MapType:
		n.shape = wrapper
		if len(inner.children) == 2 {
			inner.shape = entry
		}
	}
	return n
}

func logicalType(c *parquet.Column) format.LogicalTypeValue {
	if logical := c.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

// takeText is the shortcut for a plain column of strings. It takes nothing and
// returns "" unless text comes next.
func (n *node) takeText() string {
	if n.shape != scalar || n.repeated {
		return ""
	}
	l := n.leaves[0]
	if _, isText := l.logical.(*format.StringType); !isText || !l.load() || l.head().IsNull() {
		return ""
	}
	text := string(l.head().ByteArray())
	if text != "" {
		l.drop()
	}
	return text
}

var errRowTooLarge = file.TooLarge("the row is past the limit of %d bytes", file.MaxBytes)

// appendField appends the next value of a field whose parent is there.
func (n *node) appendField(dst []byte) (_ []byte, err error) {
	first := n.leaves[0]
	if !first.load() {
		return nil, first.failure()
	}
	opening, closing := byte('['), byte(']')
	if n.shape == entry {
		opening, closing = '{', '}'
	}
	switch absent := first.head().DefinitionLevel() < n.definition; {
	case absent && n.repeated:
		return append(dst, opening, closing), n.skip()
	case absent:
		return append(dst, "null"...), n.skip()
	case !n.repeated:
		return n.appendValue(dst)
	}
	dst = append(dst, opening)
	for {
		if dst, err = n.appendValue(dst); err != nil {
			return nil, err
		}
		if len(dst) > file.MaxBytes {
			return nil, errRowTooLarge
		}
		if !first.load() || first.head().RepetitionLevel() < n.repetition {
			return append(dst, closing), first.err
		}
		dst = append(dst, ',')
	}
}

// skip drops the value that each leaf has for a field that is absent.
func (n *node) skip() error {
	for _, l := range n.leaves {
		if !l.load() {
			return l.failure()
		}
		l.drop()
	}
	return nil
}

func (n *node) appendValue(dst []byte) (_ []byte, err error) {
	switch n.shape {
	case scalar:
		dst = n.leaves[0].appendJSON(dst)
		n.leaves[0].drop()
		return dst, nil
	case wrapper:
		start := len(dst)
		if dst, err = n.children[0].appendField(dst); err != nil || n.tensor == nil {
			return dst, err
		}
		return n.tensor.nest(dst, start)
	case entry:
		key, err := n.children[0].appendField(nil)
		if err != nil {
			return nil, err
		}
		if key[0] != '"' {
			key, _ = jsontext.AppendQuote(nil, key) // it is JSON, so UTF-8
		}
		return n.children[1].appendField(append(append(dst, key...), ':'))
	}
	for i, child := range n.children {
		dst = append(dst, "{,"[min(i, 1)])
		dst, _ = jsontext.AppendQuote(dst, child.name) // invalid UTF-8 becomes U+FFFD
		if dst, err = child.appendField(append(dst, ':')); err != nil {
			return nil, err
		}
	}
	return append(dst, '}'), nil
}
