package tiles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

// Suggest returns a map for the user to start from, which is only ever shown.
// It adds to m the tokens whose names tell their part, and the rest with the
// symbol otherwise, unless that is 0.
func (m *Map) Suggest(tokens List, rules *solver.Rules, otherwise rune) *Map {
	suggested := new(Map)
	if m != nil {
		suggested.entries = slices.Clone(m.entries)
	}
	for _, token := range tokens {
		if symbol := cmp.Or(byName(token, rules), otherwise); symbol != 0 && m.Entry(token) == 0 {
			suggested.entries = append(suggested.entries, &entry{key: token, symbol: symbol})
		}
	}
	if len(suggested.entries) == 0 && len(tokens) > 0 {
		suggested.entries = []*entry{{key: tokens[0], symbol: cmp.Or(First(rules.Wall), Floor(rules))}}
	}
	return suggested
}

func byName(token string, rules *solver.Rules) rune {
	if class, _, isKind := strings.Cut(token, "."); isKind && byName(class, rules) != 0 {
		return 0 // its class is listed too
	}
	for _, part := range []struct{ symbols, words string }{
		{rules.Start, "start player spawn hero"},
		{rules.Exit, "exit goal finish"},
		{rules.Doors, "door"},
		{rules.Keys, "key"},
		{rules.Wall, "wall collision solid obstacle"},
	} {
		for word := range strings.FieldsSeq(part.words) {
			if strings.Contains(strings.ToLower(token), word) {
				return First(part.symbols)
			}
		}
	}
	return 0
}

// First returns the first of some symbols, or 0.
func First(symbols string) rune {
	for _, symbol := range symbols {
		return symbol
	}
	return 0
}

// Floor returns the rules' first floor symbol, or Unknown.
func Floor(rules *solver.Rules) rune { return cmp.Or(First(rules.Floor), Unknown) }

// Legend names the main symbols of some rules.
func Legend(rules *solver.Rules) string {
	var parts []string
	for _, part := range [][2]string{{"wall", rules.Wall}, {"floor", rules.Floor}, {"start", rules.Start}, {"exit", rules.Exit}} {
		if part[1] != "" {
			parts = append(parts, fmt.Sprintf("%s %q", part[0], string(First(part[1]))))
		}
	}
	return strings.Join(parts, ", ")
}
