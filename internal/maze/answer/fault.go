package answer

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// fault says why a reading that began at an offset could not go on.
func (r *reading) fault(began int) error {
	from, to := began, began // of the word at fault
	for to <= r.at {
		from = skipGap(r.text, to)
		for to = from; to < len(r.text) && gapAt(r.text, to) == 0; {
			to++
		}
	}
	word := fmt.Sprintf("%.24q at character %d", r.text[from:to], utf8.RuneCountInString(r.text[:from])+1)
	switch {
	case r.count > 0 && r.text[r.at] == '0':
		return fmt.Errorf("%s has a run that starts with 0", word)
	case r.count > 0 && isDigit(r.text[r.at]):
		return fmt.Errorf("%s has a number that counts no move; it must touch its letter or stand beside its word, on the same side each time", word)
	case from > began:
		return fmt.Errorf("%s is not among %s, in which the route began%s", word, r.title, adviseExtract(r.text))
	}
	return fmt.Errorf(`%s is no move, and the answer is neither a whole number nor "no route"%s`, word, adviseExtract(r.text))
}

func adviseExtract(text string) string {
	pattern := "PATTERN"
	if strings.Contains(text, "<answer>") {
		pattern = "tag"
	} else if strings.Contains(text, `\boxed{`) {
		pattern = "boxed"
	}
	return "; to cut the answer out of a reply, add --extract answer=" + pattern
}
