package play

import (
	"bytes"
	"strconv"
)

// AppendDecimal appends a cost as people read it, with up to eight decimals.
func AppendDecimal(dst []byte, cost float64) []byte {
	if whole := int64(cost); float64(whole) == cost {
		return strconv.AppendInt(dst, whole, 10)
	}
	return bytes.TrimSuffix(bytes.TrimRight(strconv.AppendFloat(dst, cost, 'f', 8, 64), "0"), []byte("."))
}

// Decimal returns what AppendDecimal appends.
func Decimal(cost float64) string { return string(AppendDecimal(nil, cost)) }
