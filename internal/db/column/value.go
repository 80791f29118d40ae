package column

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/job"
)

// A Value is a field of a result with its type in Postgres.
type Value struct {
	encode func(dst []byte, r *job.Result) []byte
	decode func(r *job.Result, value []byte)
	print  func(dst []byte, r *job.Result) []byte // nil for a type that is never printed
}

// Text is a text column.
func Text[S ~string](field func(*job.Result) *S) Value {
	return Value{
		encode: func(dst []byte, r *job.Result) []byte { return append(dst, *field(r)...) },
		decode: func(r *job.Result, value []byte) { *field(r) = S(value) },
		print: func(dst []byte, r *job.Result) []byte {
			text := string(*field(r))
			if isPlain(text) {
				return append(append(append(dst, '"'), text...), '"')
			}
			dst, _ = jsontext.AppendQuote(dst, text) // invalid UTF-8 comes out as U+FFFD
			return dst
		},
	}
}

// isPlain reports whether a text is ASCII that needs no escape in JSON. Routes and
// answers can be long, so it looks at eight bytes at once.
func isPlain(text string) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	var found uint64 // a subtraction sets the top bit of some byte if any is too small for it
	for ; len(text) >= 8; text = text[8:] {
		eight := binary.LittleEndian.Uint64([]byte(text[:8]))
		found |= eight | (eight - ones*' ') | ((eight ^ ones*'"') - ones) | ((eight ^ ones*'\\') - ones)
	}
	return found&tops == 0 && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' })
}

// Optional is a text column whose field has a flag beside it, to tell empty from NULL.
func Optional(fields func(*job.Result) (text *string, isSet *bool)) Value {
	value := Text(func(r *job.Result) *string {
		text, _ := fields(r)
		return text
	})
	value.decode = func(r *job.Result, value []byte) {
		text, isSet := fields(r)
		*text, *isSet = string(value), true
	}
	return value
}

// Hex is a bytea column whose field holds hex digits, as the caller has checked.
func Hex(field func(*job.Result) *string) Value {
	return Value{
		encode: func(dst []byte, r *job.Result) []byte {
			dst, _ = hex.AppendDecode(dst, []byte(*field(r)))
			return dst
		},
		decode: func(r *job.Result, value []byte) { *field(r) = hex.EncodeToString(value) },
		print:  func(dst []byte, r *job.Result) []byte { return append(append(append(dst, '"'), *field(r)...), '"') },
	}
}

// JSON is a jsonb column.
func JSON(field func(*job.Result) *string) Value {
	const version = 1
	return Value{
		encode: func(dst []byte, r *job.Result) []byte { return append(append(dst, version), *field(r)...) },
		decode: func(r *job.Result, value []byte) { *field(r) = string(value[1:]) },
		print: func(dst []byte, r *job.Result) []byte {
			value := jsontext.Value(*field(r))
			if value.Compact() != nil {
				return append(dst, "null"...)
			}
			return append(dst, value...)
		},
	}
}

// Integer is an integer column.
func Integer[N ~int | ~uint8](field func(*job.Result) *N) Value {
	return Value{
		encode: func(dst []byte, r *job.Result) []byte { return binary.BigEndian.AppendUint32(dst, uint32(*field(r))) },
		decode: func(r *job.Result, value []byte) { *field(r) = N(int32(binary.BigEndian.Uint32(value))) },
		print:  func(dst []byte, r *job.Result) []byte { return strconv.AppendInt(dst, int64(*field(r)), 10) },
	}
}

// Count is an integer column whose field has a flag beside it, to tell 0 from NULL.
func Count(fields func(*job.Result) (n *int, isSet *bool)) Value {
	value := Integer(func(r *job.Result) *int {
		n, _ := fields(r)
		return n
	})
	decode := value.decode
	value.decode = func(r *job.Result, value []byte) {
		decode(r, value)
		_, isSet := fields(r)
		*isSet = true
	}
	return value
}

// Number is a double precision column.
func Number(field func(*job.Result) *float64) Value {
	return Value{
		encode: func(dst []byte, r *job.Result) []byte {
			return binary.BigEndian.AppendUint64(dst, math.Float64bits(*field(r)))
		},
		decode: func(r *job.Result, value []byte) { *field(r) = math.Float64frombits(binary.BigEndian.Uint64(value)) },
		print: func(dst []byte, r *job.Result) []byte {
			if whole := int64(*field(r)); float64(whole) == *field(r) { // which is the usual, and quicker
				return strconv.AppendInt(dst, whole, 10)
			}
			return strconv.AppendFloat(dst, *field(r), 'f', -1, 64)
		},
	}
}

// Boolean is a boolean column.
func Boolean(field func(*job.Result) *bool) Value {
	value := Derived(func(r *job.Result) bool { return *field(r) })
	value.decode = func(r *job.Result, value []byte) { *field(r) = value[0] != 0 }
	return value
}

// Derived is a boolean column that follows from other fields, so is not read back.
func Derived(holds func(*job.Result) bool) Value {
	return Value{
		encode: func(dst []byte, r *job.Result) []byte {
			if holds(r) {
				return append(dst, 1)
			}
			return append(dst, 0)
		},
		decode: func(*job.Result, []byte) {},
		print:  func(dst []byte, r *job.Result) []byte { return strconv.AppendBool(dst, holds(r)) },
	}
}

// UUID is a uuid column.
func UUID(field func(*job.Result) *[16]byte) Value {
	return Value{
		encode: func(dst []byte, r *job.Result) []byte { return append(dst, field(r)[:]...) },
		decode: func(r *job.Result, value []byte) { *field(r) = [16]byte(value) },
	}
}

// DerivedUUID is a uuid column that follows from other fields, so is not read back.
func DerivedUUID(of func(*job.Result) [16]byte) Value {
	return Value{
		encode: func(dst []byte, r *job.Result) []byte {
			value := of(r)
			return append(dst, value[:]...)
		},
		decode: func(*job.Result, []byte) {},
	}
}

// Microseconds is a bigint column whose field is a duration.
func Microseconds(field func(*job.Result) *time.Duration) Value {
	return Value{
		encode: func(dst []byte, r *job.Result) []byte {
			return binary.BigEndian.AppendUint64(dst, uint64(field(r).Microseconds()))
		},
		decode: func(r *job.Result, value []byte) {
			*field(r) = time.Duration(binary.BigEndian.Uint64(value)) * time.Microsecond
		},
	}
}

// Timestamp is a timestamptz column.
func Timestamp(field func(*job.Result) *time.Time) Value {
	const epoch = 946684800e6 // 2000-01-01, in Unix microseconds
	return Value{
		encode: func(dst []byte, r *job.Result) []byte {
			return binary.BigEndian.AppendUint64(dst, uint64(field(r).UnixMicro()-epoch))
		},
		decode: func(r *job.Result, value []byte) {
			*field(r) = time.UnixMicro(int64(binary.BigEndian.Uint64(value)) + epoch)
		},
	}
}
