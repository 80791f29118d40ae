// Package column ties the fields of a result to the columns of its table, so that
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

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

type column struct {
	name  string
	codec codec
	when  func(*job.Result) bool // whether the column applies to a row; nil for always
	fact  solver.Facts           // while this is unknown, the column is NULL although it applies
	only  place                  // zero for a column that is both stored and printed

	valueAt int // where its "null" starts in the table's allNull
}

// A place is where a column appears.
type place uint8

const (
	stored place = iota + 1
	printed
)

func (c *column) applies(r *job.Result) bool { return c.when == nil || c.when(r) }

// A Table is some columns, in order.
type Table struct {
	columns []column

	allNull string // a row of NULLs as JSON
	basic   int    // how many come before the further ones
}

// tableOf returns the columns that appear in a place.
func tableOf(p place) (t Table) {
	isElsewhere := func(c column) bool { return c.only != 0 && c.only != p }
	t.columns = slices.DeleteFunc(slices.Concat(basic, further), isElsewhere)
	t.basic = len(slices.DeleteFunc(slices.Clone(basic), isElsewhere))
	members := ""
	for i, c := range t.columns {
		members += `,"` + c.name + `":null`
		t.columns[i].valueAt = len(members) - len("null")
	}
	t.allNull = "{" + members[1:] + "}"
	return t
}

func (t Table) trusting() Table {
	t.columns = slices.Clone(t.columns)
	for i := range t.columns {
		if c := &t.columns[i].codec; c.printOwn != nil {
			c.print = c.printOwn
		}
	}
	return t
}

// Names lists the columns for a statement.
func (t Table) Names() string { return t.NamesWith("", "") }

// NamesWith is Names with an expression in the place of one column.
func (t Table) NamesWith(name, expression string) string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		if names[i] = c.name; c.name == name {
			names[i] = expression
		}
	}
	return strings.Join(names, ", ")
}

// AppendRow appends a row in COPY's binary format.
func (t Table) AppendRow(dst []byte, r *job.Result) []byte {
	unknown := r.Unknown
	dst = binary.BigEndian.AppendUint16(dst, uint16(len(t.columns)))
	for i := range t.columns {
		dst = append(dst, 0xff, 0xff, 0xff, 0xff) // the length of NULL
		if c := &t.columns[i]; c.applies(r) && !unknown.Has(c.fact) {
			start := len(dst)
			dst = c.codec.encode(dst, r)
			binary.BigEndian.PutUint32(dst[start-4:], uint32(len(dst)-start))
		}
	}
	return dst
}

// AppendJSON appends a row as an object, for the table [Printed].
func (t Table) AppendJSON(dst []byte, r *job.Result) []byte {
	unknown, copied := r.Unknown, 0
	if !r.Analyze && !r.Graded() && r.Repair.Aim == "" {
		t.columns = t.columns[:t.basic]
	}
	for i := range t.columns {
		if c := &t.columns[i]; c.applies(r) && !unknown.Has(c.fact) {
			dst = c.codec.print(append(dst, t.allNull[copied:c.valueAt]...), r)
			copied = c.valueAt + len("null")
		}
	}
	return append(dst, t.allNull[copied:]...)
}

// Scan makes a result from a value in binary format for each column. Where a
// column is NULL although it applies, as in a row that is older than the column,
// its fact is unknown.
func (t Table) Scan(values [][]byte) job.Result {
	noGrade := solver.Grade{Steps: -1, Left: -1}
	r := job.Result{Result: solver.Result{OpenSteps: -1}, Grade: noGrade} // what NULL stands for
	for i := range t.columns {
		if values[i] != nil {
			t.columns[i].codec.decode(&r, values[i])
		}
	}
	for i := range t.columns {
		if c := &t.columns[i]; values[i] == nil && c.applies(&r) {
			r.Unknown |= c.fact
		}
	}
	r.Solved = r.Status == job.Solved
	if r.Cost == 0 { // it is stored only where it differs
		r.Cost = float64(r.Steps)
	}
	if !r.Analyze {
		r.OpenSteps = 0
	}
	if r.Grade == noGrade {
		r.Grade = solver.Grade{}
	}
	return r
}

// CopyFacts gives one row the columns of some facts from another.
func (t Table) CopyFacts(to, from *job.Result, facts solver.Facts) {
	for i := range t.columns {
		if c := &t.columns[i]; facts.Has(c.fact) {
			c.codec.decode(to, c.codec.encode(nil, from))
		}
	}
}
