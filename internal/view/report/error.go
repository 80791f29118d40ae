package report

import (
	"slices"
	"strings"
)

// Error returns an error's text for a terminal. A line ends only right after an
// error that is wrapped, as in errors.Join and "%w\nwhat to do". Any other line
// end may be part of a file's name, and is escaped as by [Line].
func Error(err error) string {
	var causes []error
	switch wrapper := err.(type) { //nolint:errorlint // it takes one layer at a time
	case interface{ Unwrap() []error }:
		causes = wrapper.Unwrap()
	case interface{ Unwrap() error }:
		causes = []error{wrapper.Unwrap()}
	}

	rest := err.Error()
	var backward []string
	for _, cause := range slices.Backward(causes) {
		if cause == nil {
			continue
		}
		before, after, found := cutCause(rest, cause.Error())
		if !found {
			continue
		}
		if next, ends := strings.CutPrefix(after, "\n"); ends {
			backward = append(backward, Error(cause)+"\n"+Line(next))
		} else {
			backward = append(backward, Error(cause)+Line(after))
		}
		rest = before
	}
	slices.Reverse(backward)
	return Line(rest) + strings.Join(backward, "")
}

// cutCause finds a cause only where its place is certain, since a name may hold the same words.
func cutCause(text, cause string) (before, after string, found bool) {
	for _, end := range []string{"", "\n"} {
		if before, found := strings.CutSuffix(text, cause+end); found {
			return before, end, true
		}
	}
	before, after, _ = strings.Cut(text, cause)
	return before, after, strings.Count(text, cause) == 1
}
