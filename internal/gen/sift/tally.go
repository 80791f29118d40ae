package sift

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
)

// An outcome says why a candidate was passed over, if it was.
type outcome int

const (
	wanted outcome = iota
	repeated
	cramped
	invalid
	tooHard
	unsolvable
	solved
	tooShort
	tooLong
	safe
	losable
)

var outcomeWords = [...]string{
	wanted: "as asked", repeated: "repeats", cramped: "with no room for the keys", invalid: "invalid", tooHard: "past the solver's limits",
	unsolvable: "unsolvable", solved: "solved", tooShort: "too short", tooLong: "too long", safe: "safe", losable: "losable",
}

// A tally is what became of the candidates so far.
type tally struct {
	tried    int
	outcomes [len(outcomeWords)]int
	lengths  Range // of their routes; High is below Low until there is one
}

func (t *tally) count(o outcome) {
	t.tried++
	t.outcomes[o]++
}

func (s *sieve) giveUp(why string) error {
	var parts []string
	for outcome, n := range s.outcomes {
		if n > 0 {
			parts = append(parts, number(n)+" "+outcomeWords[outcome])
		}
	}
	found := fmt.Errorf("found %s of the %s asked for, and %s", number(s.outcomes[wanted]), number(s.Count), why)
	if s.tried == 0 {
		return fmt.Errorf("%w\nthe first maze was not solved in that time", found)
	}
	lengths := ""
	if s.lengths.Low <= s.lengths.High {
		lengths = fmt.Sprintf("; the routes had %d to %d steps", s.lengths.Low, s.lengths.High)
	}
	return fmt.Errorf("%w\nof %s tried: %s%s", found, number(s.tried), strings.Join(parts, ", "), lengths)
}

func number(n int) string { return humanize.Comma(int64(n)) }
