package report

import (
	"bytes"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mazeq/mazeq/internal/db"
)

// jsonLines writes an object per row. Numbers keep every digit that Postgres gave.
type jsonLines struct {
	names [][]byte
	oids  []uint32
	types *pgtype.Map
}

func (j *jsonLines) start(_ *bytes.Buffer, columns []db.Field) {
	j.types = pgtype.NewMap()
	taken := map[string]bool{}
	for _, column := range columns {
		name := column.Name
		for n := 2; taken[name]; n++ { // a reader would keep only one of two equal names
			name = column.Name + "_" + strconv.Itoa(n)
		}
		taken[name] = true
		j.names, j.oids = append(j.names, quote(nil, []byte(name))), append(j.oids, column.OID)
	}
}

func (j *jsonLines) row(out *bytes.Buffer, values [][]byte) {
	line := append(out.AvailableBuffer(), '{')
	for i, value := range values {
		if i > 0 {
			line = append(line, ',')
		}
		line = j.appendValue(append(append(line, j.names[i]...), ':'), j.oids[i], value)
	}
	out.Write(append(line, '}', '\n'))
}

func (*jsonLines) end(*bytes.Buffer) {}

func (j *jsonLines) appendValue(dst []byte, oid uint32, text []byte) []byte {
	switch {
	case text == nil:
		return append(dst, "null"...)
	case oid == pgtype.TextOID:
		return quote(dst, text)
	case oid == pgtype.BoolOID:
		return strconv.AppendBool(dst, string(text) == "t")
	case isNumber(oid) || oid == pgtype.JSONOID || oid == pgtype.JSONBOID:
		if value := jsontext.Value(bytes.Clone(text)); value.Compact() == nil { // else NaN or Infinity
			return append(dst, value...)
		}
	case oid == pgtype.TimestamptzOID:
		var t time.Time
		if j.types.Scan(oid, pgtype.TextFormatCode, text, &t) == nil {
			return quote(dst, t.UTC().AppendFormat(nil, time.RFC3339Nano))
		}
	}
	if t, known := j.types.TypeForOID(oid); known {
		var array pgtype.Array[pgtype.Text]
		if codec, ok := t.Codec.(*pgtype.ArrayCodec); ok && j.types.Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, text, &array) == nil {
			return j.appendArray(dst, codec.ElementType.OID, array.Dims, array.Elements)
		}
	}
	return quote(dst, text)
}

func (j *jsonLines) appendArray(dst []byte, oid uint32, dims []pgtype.ArrayDimension, elements []pgtype.Text) []byte {
	if len(elements) == 0 {
		return append(dst, "[]"...)
	}
	if len(dims) == 0 && !elements[0].Valid {
		return j.appendValue(dst, oid, nil)
	} else if len(dims) == 0 {
		return j.appendValue(dst, oid, []byte(elements[0].String))
	}
	dst = append(dst, '[')
	for part := range slices.Chunk(elements, len(elements)/int(dims[0].Length)) {
		dst = append(j.appendArray(dst, oid, dims[1:], part), ',')
	}
	return append(dst[:len(dst)-1], ']')
}

func quote(dst, text []byte) []byte {
	dst, _ = jsontext.AppendQuote(dst, text) // Postgres sends only valid UTF-8
	return dst
}
