// Package extract cuts a field out of a longer text, such as an answer out of a
// model's reply, in time that is in proportion to the text.
package extract

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
)

// A Pattern says which part of a text is wanted. It is safe for concurrent use.
type Pattern struct {
	text string
	last func(text string) (part string, err error)
}

// ErrNoMatch is the error for a text that lacks the part.
var ErrNoMatch = errors.New("nothing matches the pattern")

// Compile reads "tag", "boxed" or a Go regular expression.
func Compile(text string) (*Pattern, error) {
	switch text {
	case "tag":
		return &Pattern{text, lastTag}, nil
	case "boxed":
		return &Pattern{text, lastBoxed}, nil
	}
	tree, err := syntax.Parse(text, syntax.Perl)
	var e expression
	if err == nil {
		e.alone, err = regexp.Compile(text)
	}
	if err == nil {
		e.resumed, err = regexp.Compile(`(?s:.)(` + tree.String() + `)`)
	}
	if err != nil {
		return nil, fmt.Errorf("the pattern is not tag, boxed or a Go regular expression: %w", err)
	}
	return &Pattern{text, e.last}, nil
}

// String returns the pattern as it was given.
func (p *Pattern) String() string { return p.text }

// Last returns the last match in a text, or the first group that took part in it.
func (p *Pattern) Last(text string) (string, error) { return p.last(text) }

// lastTag goes by the nearest opening, since a reply may speak of the tag before it uses it.
func lastTag(text string) (string, error) {
	const opening, closing = "<answer>", "</answer>"
	start := strings.LastIndex(text[:max(0, strings.LastIndex(text, closing))], opening)
	if start < 0 {
		return "", ErrNoMatch
	}
	part, _, _ := strings.Cut(text[start+len(opening):], closing)
	return part, nil
}

// lastBoxed passes over boxes that never close. One that reaches such a box never does either.
func lastBoxed(text string) (string, error) {
	const opening = `\boxed{`
	for start := strings.LastIndex(text, opening); start >= 0; start = strings.LastIndex(text, opening) {
		inside, depth := text[start+len(opening):], 1
		for i := range len(inside) {
			switch inside[i] {
			case '{':
				depth++
			case '}':
				if depth--; depth == 0 {
					return inside[:i], nil
				}
			}
		}
		text = text[:start]
	}
	return "", ErrNoMatch
}
