package web

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A number is whole, and may have its thousands set apart. "1.000" could be either, so it is none.
const number = `(\d{1,3}(?:[,_' \x{a0}\x{202f}]\d{3}){1,3}|\d{1,12})`

// span has the groups sign, number, dash and number.
var span = regexp.MustCompile(`(?i)^(<=?|>=?|≤|≥|=|)\s*` + number + `\s*(?:([-–—−+]|\.\.|to)\s*` + number + `?)?\s*(?:steps?|moves?)?$`)

var errSpan = errors.New("write a whole number, a range such as 10-20, or a bound such as >100")

// readSpan returns the least and the most that a text allows.
func readSpan(text string) (*[2]int64, error) {
	parts := span.FindStringSubmatch(text)
	if parts == nil || parts[1] != "" && parts[3] != "" || parts[3] == "+" && parts[4] != "" {
		return nil, errSpan
	}
	const most = math.MaxInt32 // that steps can be
	switch sign, n, dash := parts[1], digitsOf(parts[2]), parts[3]; {
	case parts[4] != "":
		other := digitsOf(parts[4])
		return &[2]int64{min(n, other), max(n, other)}, nil
	case dash != "" || sign == ">=" || sign == "≥":
		return &[2]int64{n, most}, nil
	case sign == ">":
		return &[2]int64{n + 1, most}, nil
	case sign == "<=" || sign == "≤":
		return &[2]int64{0, n}, nil
	case sign == "<":
		return &[2]int64{0, n - 1}, nil
	default:
		return &[2]int64{n, n}, nil
	}
}

func digitsOf(number string) int64 {
	digits := strings.FieldsFunc(number, func(r rune) bool { return r < '0' || r > '9' })
	n, _ := strconv.ParseInt(strings.Join(digits, ""), 10, 64) // there are at most 12
	return n
}

var errMeta = errors.New("write it as field=value, such as model=small")

// readMeta also takes meta.model, as score does, and "model": "small", as the column shows it.
func readMeta(text string) (field, value string, err error) {
	field, value, paired := strings.Cut(text, "=")
	if paired {
		value = strings.TrimPrefix(value, "=")
	} else {
		field, value, paired = strings.Cut(text, ":")
	}
	field = unquoted(strings.TrimPrefix(strings.TrimSpace(field), "meta."))
	if !paired || field == "" || strings.ContainsAny(field[len(field)-1:], "!<>") {
		return "", "", errMeta
	}
	return field, unquoted(strings.TrimSpace(value)), nil
}

func unquoted(text string) string {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		return text[1:last]
	}
	return text
}

// metaFilter returns what readMeta reads as a field and a value, or "" if nothing does.
func metaFilter(field, value string) string {
	for _, text := range []string{field + "=" + value, `"` + field + `"="` + value + `"`} {
		if f, v, err := readMeta(text); err == nil && f == field && v == value {
			return text
		}
	}
	return ""
}
