package extract

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"
)

// One match takes linear time, but all of them need not: "a*b|a" looks to the end of
// "aaa…" for each. So a text is read only about this many times, however it matches.
const maxPasses = 16

// An expression is a regular one.
type expression struct {
	alone *regexp.Regexp

	// resumed has a character before it, so that ^ and \b know what they follow.
	resumed *regexp.Regexp
}

func (e expression) last(text string) (string, error) {
	matches := e.alone.FindAllStringSubmatchIndex(text, maxPasses)
	if matches == nil {
		return "", ErrNoMatch
	}
	last := matches[len(matches)-1]
	if len(matches) == maxPasses {
		in := ration{left: maxPasses*len(text) + 1<<16}
		if last = e.lastAfter(last, text, &in); in.left < 0 {
			return "", fmt.Errorf("the pattern looks so far past each match that it would read the text over %d times", maxPasses)
		}
	}
	if len(last) == 2 {
		return text[last[0]:last[1]], nil
	}
	for group := last[2:]; len(group) > 0; group = group[2:] {
		if group[0] >= 0 {
			return text[group[0]:group[1]], nil
		}
	}
	return "", ErrNoMatch
}

// lastAfter goes on from a match as FindAll would, which cannot be stopped.
func (e expression) lastAfter(last []int, text string, in *ration) []int {
	for at := last[1]; in.left >= 0; {
		_, before := utf8.DecodeLastRuneInString(text[:at])
		in.text.Reset(text[at-before:])
		match := e.resumed.FindReaderSubmatchIndex(in)
		if match == nil {
			break
		}
		match = match[2:]
		for i := range match {
			if match[i] >= 0 {
				match[i] += at - before
			}
		}
		if match[1] > last[1] { // else it is empty, and touches the last
			last, at = match, match[1]
		} else if _, width := utf8.DecodeRuneInString(text[at:]); width > 0 {
			at += width
		} else {
			break
		}
	}
	return last
}

// A ration is a reader that ends once it has given so many characters, from any texts.
type ration struct {
	text strings.Reader
	left int
}

func (r *ration) ReadRune() (rune, int, error) {
	if r.left--; r.left < 0 {
		return 0, 0, io.EOF
	}
	return r.text.ReadRune()
}
