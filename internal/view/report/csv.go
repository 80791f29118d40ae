package report

import (
	"bytes"
	"strconv"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

// csv follows Postgres: NULL is an empty cell, and the empty string is "".
// encoding/csv cannot tell them apart. Booleans are in full, as notebooks read them.
type csv struct {
	raw              bool
	numeric, boolean []bool
}

func (c *csv) start(out *bytes.Buffer, columns []db.Field) {
	names := make([][]byte, len(columns))
	for i, column := range columns {
		names[i] = []byte(column.Name)
	}
	c.numeric, c.boolean = make([]bool, len(columns)), make([]bool, len(columns))
	c.row(out, names)
	for i, column := range columns {
		c.numeric[i], c.boolean[i] = isNumber(column.OID), column.OID == pgtype.BoolOID
	}
}

func (c *csv) row(out *bytes.Buffer, values [][]byte) {
	for i, value := range values {
		if i > 0 {
			out.WriteByte(',')
		}
		if c.boolean[i] && value != nil {
			value = strconv.AppendBool(nil, string(value) == "t")
		}
		if !c.raw && !c.numeric[i] && job.NeedsGuard(string(value)) {
			value = append([]byte{'\''}, value...)
		}
		// Some spreadsheets also split at semicolons and tabs.
		if value != nil && (len(value) == 0 || bytes.ContainsAny(value, "\",;\t\r\n")) {
			out.WriteByte('"')
			out.Write(bytes.ReplaceAll(value, []byte(`"`), []byte(`""`)))
			out.WriteByte('"')
		} else {
			out.Write(value)
		}
	}
	out.WriteByte('\n')
}

func (*csv) end(*bytes.Buffer) {}
