// Package column ties the fields of a struct to the columns of a table, so that
// one list says how a row is copied to Postgres, read back and printed as JSON.
//
// pgx's CopyFrom and Scan would box each value and look up its codec, which
// costs about as much as solving a maze. Postgres's binary format is the same
// in COPY and in a query's rows, and this package speaks it directly.
package column

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

// A Column is one column of the rows that an R holds.
type Column[R any] struct {
	Name  string
	Value Value[R]
	When  func(*R) bool // whether the column applies to a row; nil for always
	Fact  solver.Facts  // while this is unknown, the column is NULL although it applies
	Only  Place         // zero for a column that is both stored and printed

	valueAt int // where its "null" starts in the table's allNull
}

// A Place is where a column appears.
type Place uint8

// The places.
const (
	Stored Place = iota + 1
	Printed
)

func (c *Column[R]) applies(r *R) bool { return c.When == nil || c.When(r) }

// A Table is some columns, in order.
type Table[R any] struct {
	Columns []Column[R]
	Unknown func(*R) *solver.Facts // the facts that a row lacks

	allNull string // a row of NULLs as JSON
}

// In returns the columns that appear in a place.
func (t Table[R]) In(place Place) Table[R] {
	t = t.without(func(c Column[R]) bool { return c.Only != 0 && c.Only != place })
	members := ""
	for i, c := range t.Columns {
		members += `,"` + c.Name + `":null`
		t.Columns[i].valueAt = len(members) - len("null")
	}
	t.allNull = "{" + members[1:] + "}"
	return t
}

// Without returns all columns but one.
func (t Table[R]) Without(name string) Table[R] {
	return t.without(func(c Column[R]) bool { return c.Name == name })
}

func (t Table[R]) without(drop func(Column[R]) bool) Table[R] {
	t.Columns = slices.DeleteFunc(slices.Clone(t.Columns), drop)
	return t
}

// Names lists the columns for a statement.
func (t Table[R]) Names() string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return strings.Join(names, ", ")
}

// AppendRow appends a row in COPY's binary format.
func (t Table[R]) AppendRow(dst []byte, r *R) []byte {
	unknown := *t.Unknown(r)
	dst = binary.BigEndian.AppendUint16(dst, uint16(len(t.Columns)))
	for i := range t.Columns {
		dst = append(dst, 0xff, 0xff, 0xff, 0xff) // the length of NULL
		if c := &t.Columns[i]; c.applies(r) && !unknown.Has(c.Fact) {
			start := len(dst)
			dst = c.Value.encode(dst, r)
			binary.BigEndian.PutUint32(dst[start-4:], uint32(len(dst)-start))
		}
	}
	return dst
}

// AppendJSON appends a row as an object, for a table that [Table.In] returned.
func (t Table[R]) AppendJSON(dst []byte, r *R) []byte {
	unknown, copied := *t.Unknown(r), 0
	for i := range t.Columns {
		if c := &t.Columns[i]; c.applies(r) && !unknown.Has(c.Fact) {
			dst = c.Value.print(append(dst, t.allNull[copied:c.valueAt]...), r)
			copied = c.valueAt + len("null")
		}
	}
	return append(dst, t.allNull[copied:]...)
}

// Scan fills in r from a value in binary format for each column. A NULL leaves
// its field alone. Where its column applies, as in a row that is older than the
// column, its fact is unknown.
func (t Table[R]) Scan(r *R, values [][]byte) {
	for i := range t.Columns {
		if values[i] != nil {
			t.Columns[i].Value.decode(r, values[i])
		}
	}
	for i := range t.Columns {
		if c := &t.Columns[i]; values[i] == nil && c.applies(r) {
			*t.Unknown(r) |= c.Fact
		}
	}
}

// CopyFacts gives one row the columns of some facts from another.
func (t Table[R]) CopyFacts(to, from *R, facts solver.Facts) {
	for i := range t.Columns {
		if c := &t.Columns[i]; facts.Has(c.Fact) {
			c.Value.decode(to, c.Value.encode(nil, from))
		}
	}
}
