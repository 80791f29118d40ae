// Package tiles turns cells that are written as numbers or names into symbols.
package tiles

import (
	"math"
	"strconv"
	"strings"
)

// Token returns the one spelling of a cell's text: 1, 1.0, 1e0 and true are all "1".
// What Python writes in JSON for a number that is none is "null". A colour is in small letters.
func Token(text string) string {
	switch {
	case len(text) < 2:
		return text
	case strings.EqualFold(text, "true"):
		return "1"
	case strings.EqualFold(text, "false"):
		return "0"
	case strings.EqualFold(text, "nan") || strings.TrimPrefix(text, "-") == "Infinity":
		return "null"
	case text[0] == '#' && (len(text) == len("#rrggbb") || len(text) == len("#rrggbbaa")) && strings.Trim(text[1:], "0123456789abcdefABCDEF") == "":
		return strings.ToLower(text)
	case strings.Trim(text, "0123456789+-.eE") != "":
		return text
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return Number(number, 64)
	}
	return text
}

// Number returns the token of a floating-point number of 32 or 64 bits.
func Number(number float64, bits int) string {
	if math.IsNaN(number) {
		return "null"
	}
	if number == math.Trunc(number) && math.Abs(number) < math.MaxInt64 {
		return strconv.FormatInt(int64(number), 10)
	}
	return strings.ToLower(strconv.FormatFloat(number, 'g', -1, bits))
}

// IsNumber reports whether a token is a number.
func IsNumber(token string) bool {
	_, err := strconv.ParseFloat(token, 64)
	return err == nil
}

// Unflipped returns a tile's id without the four bits in which Tiled keeps how
// the tile is turned.
func Unflipped(id uint32) uint32 { return id & 0x0FFFFFFF }
