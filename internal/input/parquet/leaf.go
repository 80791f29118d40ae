package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/x448/float16"
)

// A leaf reads the values of one column of a row group.
type leaf struct {
	column  *parquet.Column
	logical format.LogicalTypeValue // nil if it has none
	reader  parquet.ColumnChunkValueReader
	buffer  [256]parquet.Value
	values  []parquet.Value // their bytes last until the next read
	err     error
}

func (l *leaf) open(chunk parquet.ColumnChunk) {
	l.reader, l.values = parquet.NewColumnChunkValueReader(chunk), nil
}

func (l *leaf) close() { _ = l.reader.Close() } // it only gives buffers back

// load makes sure of a head, and reports whether there is one.
func (l *leaf) load() bool {
	if len(l.values) == 0 {
		l.read()
	}
	return len(l.values) > 0
}

func (l *leaf) read() {
	n, err := l.reader.ReadValues(l.buffer[:])
	l.values = l.buffer[:n]
	if err != nil && !errors.Is(err, io.EOF) {
		l.err = fmt.Errorf("it is damaged: %w", err)
	}
}

func (l *leaf) head() *parquet.Value { return &l.values[0] }
func (l *leaf) drop()                { l.values = l.values[1:] }

// failure says why load found no value.
func (l *leaf) failure() error {
	if l.err != nil {
		return l.err
	}
	return errors.New("it is damaged: a column ends before the last row")
}

// appendJSON appends the head. What JSON cannot say, such as NaN or a picture, is null.
func (l *leaf) appendJSON(dst []byte) []byte {
	v := l.head()
	switch t := l.logical.(type) {
	case *format.IntType:
		if !t.IsSigned && v.Kind() == parquet.Int32 {
			return strconv.AppendUint(dst, uint64(v.Uint32()), 10)
		} else if !t.IsSigned {
			return strconv.AppendUint(dst, v.Uint64(), 10)
		}
	case *format.DateType:
		return strconv.AppendQuote(dst, time.Unix(int64(v.Int32())*24*60*60, 0).UTC().Format(time.DateOnly))
	case *format.TimestampType:
		return strconv.AppendQuote(dst, timestamp(v.Int64(), t))
	case *format.DecimalType:
		return appendDecimal(dst, unscaled(v), int(t.Scale))
	case *format.Float16Type:
		return appendFloat(dst, float64(float16.Frombits(binary.LittleEndian.Uint16(v.ByteArray())).Float32()), 32)
	}
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(dst, v.Boolean())
	case parquet.Int32:
		return strconv.AppendInt(dst, int64(v.Int32()), 10)
	case parquet.Int64:
		return strconv.AppendInt(dst, v.Int64(), 10)
	case parquet.Float:
		return appendFloat(dst, float64(v.Float()), 32)
	case parquet.Double:
		return appendFloat(dst, v.Double(), 64)
	case parquet.ByteArray:
		if quoted, err := jsontext.AppendQuote(dst, v.ByteArray()); err == nil {
			return quoted
		}
	case parquet.FixedLenByteArray:
		return fmt.Appendf(dst, `"%x"`, v.ByteArray())
	}
	return append(dst, "null"...)
}

func appendFloat(dst []byte, number float64, bits int) []byte {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return append(dst, "null"...)
	}
	return jsontext.AppendFloat(dst, number, bits)
}

func timestamp(ticks int64, t *format.TimestampType) string {
	perSecond := int64(time.Second / t.Unit.Value.Duration())
	moment := time.Unix(ticks/perSecond, ticks%perSecond*int64(t.Unit.Value.Duration())).UTC()
	if t.IsAdjustedToUTC {
		return moment.Format(time.RFC3339Nano)
	}
	return moment.Format("2006-01-02T15:04:05.999999999")
}

// appendDecimal writes a number out, with as many decimals as its column has.
func appendDecimal(dst []byte, digits *big.Int, scale int) []byte {
	const mostDigits = 76 // of Arrow's widest decimal
	if scale < 0 || scale > mostDigits {
		return fmt.Appendf(dst, "%ve%d", digits, -scale)
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return append(dst, new(big.Rat).SetFrac(digits, unit).FloatString(scale)...)
}

// unscaled returns the digits of a decimal. As bytes, they are a big-endian two's complement.
func unscaled(v *parquet.Value) *big.Int {
	switch v.Kind() {
	case parquet.Int32:
		return big.NewInt(int64(v.Int32()))
	case parquet.Int64:
		return big.NewInt(v.Int64())
	}
	data := v.ByteArray()
	digits := new(big.Int).SetBytes(data)
	if len(data) > 0 && int8(data[0]) < 0 {
		digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return digits
}
