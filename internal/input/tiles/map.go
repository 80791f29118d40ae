package tiles

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/job"
)

// Unknown stands in a maze for a token that has no symbol. No rules allow it.
const Unknown = utf8.RuneError

// Nothing is the symbol of an entry that is null: its token paints nothing.
const Nothing rune = -1

// A Map gives tokens their symbols. The nil Map has no entries. A Map notes
// which entries were used, so it is for one goroutine.
type Map struct {
	entries []*entry // as given
	exact   map[string]*entry
	ranges  []*entry // narrowest first
	others  rune

	PassedOver List // the layers with tiles that have no entry, and need none
}

type entry struct {
	key          string
	symbol       rune
	low, high    int64
	isName, used bool
}

// Parse reads a JSON object whose keys are tokens, ranges such as "1-15", or "*".
func Parse(text []byte) (*Map, error) {
	m := &Map{exact: map[string]*entry{}}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	if start, err := decoder.ReadToken(); err != nil || start.Kind() != '{' {
		return nil, errors.New(`it must be a JSON object, such as {"0": ".", "1-15": "#"}`)
	}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, notJSON(err)
		}
		key := token.String()
		if token, err = decoder.ReadToken(); err != nil {
			return nil, notJSON(err)
		}
		symbol := oneSymbol(token.String())
		switch kind := token.Kind(); {
		case kind == 'n':
			symbol = Nothing
		case token.String() == "":
			return nil, fmt.Errorf("%.40q is left blank; give it a symbol, or null if it does not matter", key)
		case symbol == Unknown || kind != '"' && kind != '0':
			return nil, fmt.Errorf("%.40q must have one symbol, not %.20q", key, token.String())
		}
		if err := m.add(&entry{key: key, symbol: symbol}); err != nil {
			return nil, err
		}
	}
	_, _ = decoder.ReadToken() // the brace just seen
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the object")
	}
	slices.SortStableFunc(m.ranges, func(a, b *entry) int { return cmp.Compare(uint64(a.high-a.low), uint64(b.high-b.low)) })
	return m, nil
}

func notJSON(err error) error { return fmt.Errorf("it is not valid JSON: %s", job.SyntaxCause(err)) }

func (m *Map) add(e *entry) error {
	m.entries = append(m.entries, e)
	low, high, isRange := parseRange(e.key)
	switch token := Token(e.key); {
	case e.key == "*":
		m.others = e.symbol
	case isRange && low > high:
		return fmt.Errorf("the range %q runs backwards", e.key)
	case isRange:
		e.low, e.high = low, high
		m.ranges = append(m.ranges, e)
	case m.exact[token] != nil:
		return fmt.Errorf("%.40q and %.40q are the same token", m.exact[token].key, e.key)
	default:
		e.isName = token != "" && !IsNumber(token)
		m.exact[token] = e
	}
	return nil
}

// parseRange reads "LOW-HIGH", where either may be negative.
func parseRange(key string) (low, high int64, ok bool) {
	sign := len(key) - len(strings.TrimPrefix(key, "-"))
	before, after, _ := strings.Cut(key[sign:], "-")
	low, lowErr := strconv.ParseInt(key[:sign]+strings.TrimSpace(before), 10, 64)
	high, highErr := strconv.ParseInt(strings.TrimSpace(after), 10, 64)
	return low, high, lowErr == nil && highErr == nil
}

// Entry returns the symbol of a token's most exact entry, or 0. "*" is not one.
func (m *Map) Entry(token string) rune {
	if m == nil {
		return 0
	}
	if e := m.exact[token]; e != nil {
		e.used = true
		return e.symbol
	}
	n, err := strconv.ParseInt(token, 10, 64)
	if err != nil {
		return 0
	}
	for _, e := range m.ranges {
		if e.low <= n && n <= e.high {
			return e.symbol
		}
	}
	// Tiled's export to CSV writes the 32 bits with a sign.
	if id := int64(Unflipped(uint32(n))); id != n && math.MinInt32 <= n && n <= math.MaxUint32 {
		return m.Entry(strconv.FormatInt(id, 10))
	}
	return 0
}

// Others returns the symbol of "*", or 0.
func (m *Map) Others() rune {
	if m == nil {
		return 0
	}
	return m.others
}

func oneSymbol(text string) rune {
	symbol, size := utf8.DecodeRuneInString(text)
	if size != len(text) || symbol == 0 || symbol == '\n' || symbol == '\r' {
		return Unknown
	}
	return symbol
}

// Gives reports whether an entry, other than "*", has one of some symbols.
func (m *Map) Gives(symbols string) bool {
	return m != nil && slices.ContainsFunc(m.entries, func(e *entry) bool { return e.key != "*" && strings.ContainsRune(symbols, e.symbol) })
}

// Unused lists the names that have matched nothing: those that are walls, and the others.
func (m *Map) Unused(wall string) (walls, others List) {
	if m == nil {
		return walls, others
	}
	for _, e := range m.entries {
		switch {
		case !e.isName || e.used:
		case strings.ContainsRune(wall, e.symbol):
			walls.Add(e.key)
		default:
			others.Add(e.key)
		}
	}
	return walls, others
}

// WithBlanks returns a map that is only ever shown: this one, and some more
// tokens whose symbols are left for the user to fill in. Parse refuses it as it is.
func (m *Map) WithBlanks(tokens []string) *Map {
	shown := new(Map)
	if m != nil {
		shown.entries = slices.Clone(m.entries)
	}
	for _, token := range tokens {
		shown.entries = append(shown.entries, &entry{key: token})
	}
	return shown
}

// String returns the map as JSON.
func (m *Map) String() string {
	text := []byte{'{'}
	for i, e := range m.entries {
		if i > 0 {
			text = append(text, ", "...)
		}
		text, _ = jsontext.AppendQuote(text, e.key) // invalid UTF-8 becomes U+FFFD
		switch text = append(text, ": "...); e.symbol {
		case Nothing:
			text = append(text, "null"...)
		case 0:
			text = append(text, `""`...)
		default:
			text, _ = jsontext.AppendQuote(text, string(e.symbol))
		}
	}
	return string(text) + "}"
}
