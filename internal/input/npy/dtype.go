package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/mazeq/mazeq/internal/input/tiles"
)

// A dtype is how a cell is stored.
type dtype struct {
	kind      byte
	size      int
	bigEndian bool
}

// parseDtype reads NumPy's short form, such as "<i4".
func parseDtype(text string) (dtype, error) {
	name := strings.TrimLeft(strings.Trim(text, `'"`), "<>|=")
	switch {
	case name == "O":
		return dtype{}, errors.New("it holds pickled objects, which are never read; save an array of numbers whose rows are equally long")
	case !slices.Contains(strings.Fields("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 S1 U1"), name):
		return dtype{}, fmt.Errorf("its dtype is %.40s; cells must be integers, floats, booleans or single characters", text)
	}
	t := dtype{kind: name[0], size: int(name[1] - '0'), bigEndian: strings.Contains(text, ">")}
	if t.kind == 'U' {
		t.size = 4
	}
	return t, nil
}

// load returns the bits of the first cell in some data, as if it were little-endian.
func (t dtype) load(data []byte) uint64 {
	switch t.size {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	}
	return binary.LittleEndian.Uint64(data)
}

// token returns the token of a cell that load has read.
func (t dtype) token(cell uint64) string {
	unused := 64 - 8*t.size
	if t.bigEndian {
		cell = bits.ReverseBytes64(cell) >> unused
	}
	switch {
	case t.kind == 'S' || t.kind == 'U':
		return strings.TrimSuffix(string(rune(cell)), "\x00") // NumPy pads an empty string
	case t.kind == 'i':
		return strconv.FormatInt(int64(cell<<unused)>>unused, 10)
	case t.kind != 'f':
		return strconv.FormatUint(cell, 10)
	case t.size == 2:
		return tiles.Number(float64(float16.Frombits(uint16(cell)).Float32()), 32)
	case t.size == 4:
		return tiles.Number(float64(math.Float32frombits(uint32(cell))), 32)
	}
	return tiles.Number(math.Float64frombits(cell), 64)
}
