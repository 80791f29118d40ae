package tiles

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// The most that a List holds. A command that names all of it still fits a shell.
const maxListed, maxListedBytes = 1000, 32 << 10

// A List has distinct tokens in the order in which they came, for a reason to name.
type List struct {
	Tokens   []string
	Overflow bool // there were more than it holds

	has   map[string]bool
	bytes int
}

// Add adds those of some tokens that are new.
func (l *List) Add(tokens ...string) {
	for _, token := range tokens {
		switch {
		case l.Overflow || l.has[token]:
		case len(l.Tokens) == maxListed || len(l.Tokens) > 0 && l.bytes+len(token) > maxListedBytes:
			l.Overflow = true
		default:
			if l.has == nil {
				l.has = map[string]bool{}
			}
			l.Overflow = len(token) > maxListedBytes
			token = strings.Clone(token[:min(len(token), maxListedBytes)])
			l.Tokens, l.has[token], l.bytes = append(l.Tokens, token), true, l.bytes+len(token)
		}
	}
}

// Join adds the tokens of another list.
func (l *List) Join(other *List) {
	l.Add(other.Tokens...)
	l.Overflow = l.Overflow || other.Overflow
}

// Without returns the tokens that another list lacks, numbers last and in order.
func (l *List) Without(other *List) List {
	tokens := slices.DeleteFunc(slices.Clone(l.Tokens), func(token string) bool { return other.has[token] })
	slices.SortStableFunc(tokens, func(a, b string) int {
		m, _ := strconv.Atoi(a) // a name counts as 0
		n, _ := strconv.Atoi(b)
		return cmp.Compare(m, n)
	})
	return List{Tokens: tokens, Overflow: l.Overflow}
}

// Empty reports whether no token has been added.
func (l *List) Empty() bool { return len(l.Tokens) == 0 }

func (l List) String() string {
	quoted := make([]string, len(l.Tokens))
	for i, token := range l.Tokens {
		quoted[i] = token
		if !IsNumber(token) {
			quoted[i] = strconv.Quote(token)
		}
	}
	if l.Overflow {
		quoted = append(quoted, "and more than can be listed")
	}
	return strings.Join(quoted, ", ")
}
