// Package report writes results for people and programs. Users' text stays
// text in all of it.
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"al.essio.dev/pkg/shellescape"
	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/maze/play"
)

// Safe escapes, as JSON would, each character that a terminal would obey
// rather than show. Line ends and tabs stay, so JSON and CSV keep their form.
func Safe(text string) string {
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if !isUnsafe(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	return safe.String()
}

func isUnsafe(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == unicode.ReplacementChar
}

// Line is Safe for text that must stay on its line.
func Line(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(Safe(text), "\n", `\n`), "\t", `\t`)
}

// A SafeWriter applies Safe to each write, which must end between characters.
type SafeWriter struct{ To io.Writer }

func (w SafeWriter) Write(text []byte) (int, error) {
	_, err := io.WriteString(w.To, Safe(string(text)))
	return len(text), err
}

// Count returns a number with its noun, as in "1,000 jobs".
func Count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(n) + " " + noun
}

// Length is Count for the moves of a route, with their cost if that is another number.
func Length(moves int64, noun string, cost float64, maybeLonger bool) string {
	length := Count(moves, noun)
	if cost != float64(moves) {
		length += " at cost " + play.Decimal(cost)
	}
	if maybeLonger {
		length += " (not proved shortest)"
	}
	return length
}

// ShellWord quotes text for a POSIX shell, if it needs that. It prefers double
// quotes, between which the strings of a query stay readable.
func ShellWord(text string) string {
	quoted := shellescape.Quote(text)
	if quoted == text || strings.ContainsAny(text, "\"$`\\!") {
		return quoted
	}
	return `"` + text + `"`
}
