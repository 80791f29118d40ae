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

// A Map gives tokens their symbols. The nil Map has no entries. A Map notes
// which entries were used, so it is for one goroutine.
type Map struct {
	entries []*entry // as given
	exact   map[string]*entry
	ranges  []*entry // narrowest first
	others  rune
}

type entry struct {
	key       string
	symbol    rune
	low, high int64
	unused    bool // a name that has matched nothing so far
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
		if kind := token.Kind(); symbol == Unknown || kind != '"' && kind != '0' {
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
		e.unused = !IsNumber(token)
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
		e.unused = false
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

// Symbol returns what a token stands for in a grid, or Unknown.
func (m *Map) Symbol(token string) rune {
	return cmp.Or(m.Entry(token), m.Others(), oneSymbol(token))
}

func oneSymbol(text string) rune {
	symbol, size := utf8.DecodeRuneInString(text)
	if size != len(text) || symbol == 0 || symbol == '\n' || symbol == '\r' {
		return Unknown
	}
	return symbol
}

// Unused lists the names that have matched nothing.
func (m *Map) Unused() (names List) {
	if m == nil {
		return nil
	}
	for _, e := range m.entries {
		if e.unused {
			names.Add(e.key)
		}
	}
	return names
}

// String returns the map as JSON.
func (m *Map) String() string {
	text := []byte{'{'}
	for i, e := range m.entries {
		if i > 0 {
			text = append(text, ", "...)
		}
		text, _ = jsontext.AppendQuote(text, e.key) // invalid UTF-8 becomes U+FFFD
		text, _ = jsontext.AppendQuote(append(text, ": "...), string(e.symbol))
	}
	return string(text) + "}"
}
