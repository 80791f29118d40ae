package tiles

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/solver"
)

// A Lookup gives the cells of a grid their symbols under some rules.
type Lookup struct {
	*Map
	rules *solver.Rules
}

// Under returns the look-up for some rules.
func (m *Map) Under(rules *solver.Rules) Lookup { return Lookup{m, rules} }

// Fill returns the symbol of a cell that nothing paints, or Unknown.
func (l Lookup) Fill() rune {
	if others := l.Others(); others > 0 {
		return others
	}
	return First(l.rules.Floor)
}

// First returns the first of some symbols, or Unknown if there is none.
func First(symbols string) rune {
	first, _ := utf8.DecodeRuneInString(symbols)
	return first
}

// Symbol returns what a token stands for, or Unknown.
func (l Lookup) Symbol(token string) rune {
	switch symbol := l.Entry(token); {
	case symbol > 0:
		return symbol
	case symbol == Nothing || l.Others() != 0 && l.Misspelt(token, l.Fill()) == "":
		return l.Fill()
	case l.Map != nil && l.isTaken(token):
		return Unknown
	}
	return oneSymbol(token)
}

// isTaken reports whether a digit is the symbol of a start, an exit or the like
// that another number stands for. Under {"3": "1"}, a 1 is an exit only by chance.
func (l Lookup) isTaken(token string) bool {
	if len(token) != 1 || token[0] < '0' || token[0] > '9' || strings.Contains(l.rules.Wall, token) || strings.Contains(l.rules.Floor, token) {
		return false
	}
	return slices.ContainsFunc(l.entries, func(e *entry) bool { return e.symbol == rune(token[0]) && !e.isName && e.key != "*" })
}

// Misspelt returns the key of an entry that a token all but matches, if that
// would give it another symbol than the one it gets. Such a token is never passed over.
func (m *Map) Misspelt(token string, gets rune) string {
	if m == nil || len(token) < 3 {
		return ""
	}
	for _, e := range m.entries {
		if e.isName && e.symbol != Nothing && e.symbol != gets && isSlip(token, e.key) {
			return e.key
		}
	}
	return ""
}

// isSlip reports whether two names differ only in case, in two swapped letters,
// in one small letter more, or in one inside a long name. KeyA and KeyB, or Key and Key2, are other things.
func isSlip(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) < 3 || len(a) > len(b)+1 {
		return false
	}
	n := 0
	for n < len(b) && (a[n] == b[n] || strings.EqualFold(a[n:n+1], b[n:n+1]) && a[n] < utf8.RuneSelf) {
		n++
	}
	a, b = a[n:], b[n:]
	isSmall := func(c byte) bool { return 'a' <= c && c <= 'z' }
	if len(a) > len(b) {
		return isSmall(a[0]) && strings.EqualFold(a[1:], b)
	}
	if len(a) < 2 || !isSmall(a[0]) || !isSmall(b[0]) {
		return a == ""
	}
	return a[0] == b[1] && a[1] == b[0] && strings.EqualFold(a[2:], b[2:]) || n > 0 && n+len(a) > 4 && strings.EqualFold(a[1:], b[1:])
}

// Legend names the symbols that a user may give to tokens.
func (l Lookup) Legend() string {
	var parts []string
	r := l.rules
	for _, part := range [][2]string{{"wall", r.Wall}, {"floor", r.Floor}, {"start", r.Start}, {"exit", r.Exit}, {"keys", r.Keys}, {"doors", r.Doors}, {"boxes", r.Boxes}, {"targets", r.Targets}} {
		if part[1] != "" {
			parts = append(parts, part[0]+` "`+part[1]+`"`)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "of the rules")
}
