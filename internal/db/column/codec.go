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

// A codec ties a field of a result to its type in Postgres.
type codec struct {
	encode func(dst []byte, r *job.Result) []byte
	decode func(r *job.Result, value []byte)
	print  func(dst []byte, r *job.Result) []byte // nil for a type that is never printed

	printOwn func(dst []byte, r *job.Result) []byte // if set, a quicker print for what the solver itself has written
}

// asText is a text column.
func asText[S ~string](field func(*job.Result) *S) codec {
	return codec{
		encode: func(dst []byte, r *job.Result) []byte { return append(dst, *field(r)...) },
		decode: func(r *job.Result, value []byte) { *field(r) = S(value) },
		print: func(dst []byte, r *job.Result) []byte {
			text := string(*field(r))
			if isPlain(text) {
				return appendPlain(dst, text)
			}
			dst, _ = jsontext.AppendQuote(dst, text) // invalid UTF-8 comes out as U+FFFD
			return dst
		},
	}
}

// asMoves is a text column for a route, which can be many times as long as its maze.
func asMoves(field func(*job.Result) *string) codec {
	c := asText(field)
	c.printOwn = func(dst []byte, r *job.Result) []byte { return appendPlain(dst, *field(r)) }
	return c
}

func appendPlain(dst []byte, text string) []byte {
	return append(append(append(dst, '"'), text...), '"')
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

// asOptionalText is a text column whose field has a flag beside it, to tell empty from NULL.
func asOptionalText(fields func(*job.Result) (text *string, isSet *bool)) codec {
	value := asText(func(r *job.Result) *string {
		text, _ := fields(r)
		return text
	})
	value.decode = func(r *job.Result, value []byte) {
		text, isSet := fields(r)
		*text, *isSet = string(value), true
	}
	return value
}

// asHex is a bytea column whose field holds hex digits, as the caller has checked.
func asHex(field func(*job.Result) *string) codec {
	return codec{
		encode: func(dst []byte, r *job.Result) []byte {
			dst, _ = hex.AppendDecode(dst, []byte(*field(r)))
			return dst
		},
		decode: func(r *job.Result, value []byte) { *field(r) = hex.EncodeToString(value) },
		print:  func(dst []byte, r *job.Result) []byte { return appendPlain(dst, *field(r)) },
	}
}

// asJSON is a jsonb column.
func asJSON(field func(*job.Result) *string) codec {
	const version = 1
	return codec{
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

// asInteger is an integer column.
func asInteger[N ~int | ~uint8](field func(*job.Result) *N) codec {
	return codec{
		encode: func(dst []byte, r *job.Result) []byte { return binary.BigEndian.AppendUint32(dst, uint32(*field(r))) },
		decode: func(r *job.Result, value []byte) { *field(r) = N(int32(binary.BigEndian.Uint32(value))) },
		print:  func(dst []byte, r *job.Result) []byte { return strconv.AppendInt(dst, int64(*field(r)), 10) },
	}
}

// asOptionalInteger is an integer column whose field has a flag beside it, to tell 0 from NULL.
func asOptionalInteger(fields func(*job.Result) (n *int, isSet *bool)) codec {
	value := asInteger(func(r *job.Result) *int {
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

// asNumber is a double precision column.
func asNumber(field func(*job.Result) *float64) codec {
	return codec{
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

// asBoolean is a boolean column.
func asBoolean(field func(*job.Result) *bool) codec {
	value := derived(func(r *job.Result) bool { return *field(r) })
	value.decode = func(r *job.Result, value []byte) { *field(r) = value[0] != 0 }
	return value
}

// derived is a boolean column that follows from other fields, so is not read back.
func derived(holds func(*job.Result) bool) codec {
	return codec{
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

// asUUID is a uuid column.
func asUUID(field func(*job.Result) *[16]byte) codec {
	return codec{
		encode: func(dst []byte, r *job.Result) []byte { return append(dst, field(r)[:]...) },
		decode: func(r *job.Result, value []byte) { *field(r) = [16]byte(value) },
	}
}

// derivedUUID is a uuid column that follows from other fields, so is not read back.
func derivedUUID(of func(*job.Result) [16]byte) codec {
	return codec{
		encode: func(dst []byte, r *job.Result) []byte {
			value := of(r)
			return append(dst, value[:]...)
		},
		decode: func(*job.Result, []byte) {},
	}
}

// asMicroseconds is a bigint column whose field is a duration.
func asMicroseconds(field func(*job.Result) *time.Duration) codec {
	return codec{
		encode: func(dst []byte, r *job.Result) []byte {
			return binary.BigEndian.AppendUint64(dst, uint64(field(r).Microseconds()))
		},
		decode: func(r *job.Result, value []byte) {
			*field(r) = time.Duration(binary.BigEndian.Uint64(value)) * time.Microsecond
		},
	}
}

// asTimestamp is a timestamptz column.
func asTimestamp(field func(*job.Result) *time.Time) codec {
	const epoch = 946684800e6 // 2000-01-01, in Unix microseconds
	return codec{
		encode: func(dst []byte, r *job.Result) []byte {
			return binary.BigEndian.AppendUint64(dst, uint64(field(r).UnixMicro()-epoch))
		},
		decode: func(r *job.Result, value []byte) {
			*field(r) = time.UnixMicro(int64(binary.BigEndian.Uint64(value)) + epoch)
		},
	}
}
