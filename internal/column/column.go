// Package column ties the fields of a struct to the columns of a table, so that
// one list says how a row is copied to Postgres, read back and printed as JSON.
//
// pgx's CopyFrom and Scan would box each value and look up its codec, which
// costs about as much as solving a maze. Postgres's binary format is the same
// in COPY and in a query's rows, and this package speaks it directly.
package column

import (
	"encoding/binary"
	"strings"
)

// A Column is one column of the rows that an R holds.
type Column[R any] struct {
	Name  string
	Value Value[R]
	When  func(*R) bool // whether the column is not NULL; nil for always
	Only  Place         // zero for a column that is both stored and printed
}

// A Place is where a column appears.
type Place uint8

// The places.
const (
	Stored Place = iota + 1
	Printed
)

func (c *Column[R]) isNull(r *R) bool { return c.When != nil && !c.When(r) }

// A Table is some columns, in order.
type Table[R any] []Column[R]

// In returns the columns that appear in a place.
func (t Table[R]) In(place Place) (some Table[R]) {
	for _, c := range t {
		if c.Only == 0 || c.Only == place {
			some = append(some, c)
		}
	}
	return some
}

// Names lists the columns for a statement.
func (t Table[R]) Names() string {
	names := make([]string, len(t))
	for i, c := range t {
		names[i] = c.Name
	}
	return strings.Join(names, ", ")
}

// AppendFields appends the fields of a row in COPY's binary format.
func (t Table[R]) AppendFields(dst []byte, r *R) []byte {
	for i := range t {
		dst = append(dst, 0xff, 0xff, 0xff, 0xff) // the length of NULL
		if t[i].isNull(r) {
			continue
		}
		start := len(dst)
		dst = t[i].Value.encode(dst, r)
		binary.BigEndian.PutUint32(dst[start-4:], uint32(len(dst)-start))
	}
	return dst
}

// Scan fills in r from a row's values in binary format. It skips NULLs.
func (t Table[R]) Scan(r *R, values [][]byte) {
	for i := range t {
		if values[i] != nil {
			t[i].Value.decode(r, values[i])
		}
	}
}

// AppendJSON appends a row as an object.
func (t Table[R]) AppendJSON(dst []byte, r *R) []byte {
	separator := byte('{')
	for i := range t {
		dst = append(append(append(dst, separator, '"'), t[i].Name...), '"', ':')
		if t[i].isNull(r) {
			dst = append(dst, "null"...)
		} else {
			dst = t[i].Value.print(dst, r)
		}
		separator = ','
	}
	return append(dst, '}')
}
