package job

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// A spreadsheet runs a cell that looks like a formula, so mazeq's CSV puts an
// apostrophe before one. NeedsGuard looks past the apostrophes that a text starts
// with, so it says the same of a cell with and without its guard, and that makes
// the guard safe to take off.

var plainNumber = regexp.MustCompile(`^[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// NeedsGuard reports whether a text gets an apostrophe before it in CSV.
func NeedsGuard(text string) bool {
	text = strings.TrimLeft(text, "'")
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \n"))
	return strings.ContainsRune("=+-@\t\r＝＋－＠", first) && !plainNumber.MatchString(text)
}

// Unguard returns the text that a cell of mazeq's CSV stands for.
func Unguard(cell string) string {
	if text, found := strings.CutPrefix(cell, "'"); found && NeedsGuard(text) {
		return text
	}
	return cell
}
