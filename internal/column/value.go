package column

import (
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// A Value is a field of R with its type in Postgres.
type Value[R any] struct {
	encode func(dst []byte, r *R) []byte
	decode func(r *R, value []byte)
	print  func(dst []byte, r *R) []byte // nil for a type that is never printed
}

// Text is a text column.
func Text[R any, S ~string](field func(*R) *S) Value[R] {
	return Value[R]{
		encode: func(dst []byte, r *R) []byte { return append(dst, *field(r)...) },
		decode: func(r *R, value []byte) { *field(r) = S(value) },
		print: func(dst []byte, r *R) []byte {
			dst, _ = jsontext.AppendQuote(dst, string(*field(r))) // invalid UTF-8 comes out as U+FFFD
			return dst
		},
	}
}

// Moves is a text column that holds a route. A route can be long, and counting
// its letters is many times quicker than looking for what needs an escape.
func Moves[R any](field func(*R) *string) Value[R] {
	value := Text(field)
	printAnyText := value.print
	value.print = func(dst []byte, r *R) []byte {
		route := *field(r)
		if strings.Count(route, "U")+strings.Count(route, "D")+strings.Count(route, "L")+strings.Count(route, "R") < len(route) {
			return printAnyText(dst, r)
		}
		return append(append(append(dst, '"'), route...), '"')
	}
	return value
}

// Optional is a text column whose field has a flag beside it, to tell empty from NULL.
func Optional[R any](fields func(*R) (text *string, isSet *bool)) Value[R] {
	value := Text(func(r *R) *string {
		text, _ := fields(r)
		return text
	})
	value.decode = func(r *R, value []byte) {
		text, isSet := fields(r)
		*text, *isSet = string(value), true
	}
	return value
}

// Hex is a bytea column whose field holds hex digits, as the caller has checked.
func Hex[R any](field func(*R) *string) Value[R] {
	return Value[R]{
		encode: func(dst []byte, r *R) []byte {
			dst, _ = hex.AppendDecode(dst, []byte(*field(r)))
			return dst
		},
		decode: func(r *R, value []byte) { *field(r) = hex.EncodeToString(value) },
		print:  func(dst []byte, r *R) []byte { return append(append(append(dst, '"'), *field(r)...), '"') },
	}
}

// JSON is a jsonb column.
func JSON[R any](field func(*R) *string) Value[R] {
	const version = 1
	return Value[R]{
		encode: func(dst []byte, r *R) []byte { return append(append(dst, version), *field(r)...) },
		decode: func(r *R, value []byte) { *field(r) = string(value[1:]) },
		print: func(dst []byte, r *R) []byte {
			value := jsontext.Value(*field(r))
			if value.Compact() != nil {
				return append(dst, "null"...)
			}
			return append(dst, value...)
		},
	}
}

// Integer is an integer column.
func Integer[R any, N ~int | ~uint8](field func(*R) *N) Value[R] {
	return Value[R]{
		encode: func(dst []byte, r *R) []byte { return binary.BigEndian.AppendUint32(dst, uint32(*field(r))) },
		decode: func(r *R, value []byte) { *field(r) = N(int32(binary.BigEndian.Uint32(value))) },
		print:  func(dst []byte, r *R) []byte { return strconv.AppendInt(dst, int64(*field(r)), 10) },
	}
}

// Boolean is a boolean column.
func Boolean[R any](field func(*R) *bool) Value[R] {
	value := Derived(func(r *R) bool { return *field(r) })
	value.decode = func(r *R, value []byte) { *field(r) = value[0] != 0 }
	return value
}

// Derived is a boolean column that follows from other fields, so is not read back.
func Derived[R any](holds func(*R) bool) Value[R] {
	return Value[R]{
		encode: func(dst []byte, r *R) []byte {
			if holds(r) {
				return append(dst, 1)
			}
			return append(dst, 0)
		},
		decode: func(*R, []byte) {},
		print:  func(dst []byte, r *R) []byte { return strconv.AppendBool(dst, holds(r)) },
	}
}

// UUID is a uuid column.
func UUID[R any](field func(*R) *[16]byte) Value[R] {
	return Value[R]{
		encode: func(dst []byte, r *R) []byte { return append(dst, field(r)[:]...) },
		decode: func(r *R, value []byte) { *field(r) = [16]byte(value) },
	}
}

// DerivedUUID is a uuid column that follows from other fields, so is not read back.
func DerivedUUID[R any](of func(*R) [16]byte) Value[R] {
	return Value[R]{
		encode: func(dst []byte, r *R) []byte {
			value := of(r)
			return append(dst, value[:]...)
		},
		decode: func(*R, []byte) {},
	}
}

// Microseconds is a bigint column whose field is a duration.
func Microseconds[R any](field func(*R) *time.Duration) Value[R] {
	return Value[R]{
		encode: func(dst []byte, r *R) []byte {
			return binary.BigEndian.AppendUint64(dst, uint64(field(r).Microseconds()))
		},
		decode: func(r *R, value []byte) { *field(r) = time.Duration(binary.BigEndian.Uint64(value)) * time.Microsecond },
	}
}

// Timestamp is a timestamptz column.
func Timestamp[R any](field func(*R) *time.Time) Value[R] {
	const epoch = 946684800e6 // 2000-01-01, in Unix microseconds
	return Value[R]{
		encode: func(dst []byte, r *R) []byte {
			return binary.BigEndian.AppendUint64(dst, uint64(field(r).UnixMicro()-epoch))
		},
		decode: func(r *R, value []byte) { *field(r) = time.UnixMicro(int64(binary.BigEndian.Uint64(value)) + epoch) },
	}
}
