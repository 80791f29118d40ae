package report

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/db"
)

// A Tally is some results, with words for what they have in common.
type Tally struct {
	Words string
	Count int64
}

// Repairs lists the counts that are not zero.
func Repairs(c db.RepairCounts) (tallies []Tally) {
	for _, t := range []Tally{
		{"no edit needed", c.ByEdits[0]}, {"1 edit", c.ByEdits[1]}, {"2 edits", c.ByEdits[2]}, {"3 or more", c.ByEdits[3]},
		{"beyond repair", c.Hopeless}, {"passed a limit", c.Unknown},
	} {
		if t.Count > 0 {
			tallies = append(tallies, t)
		}
	}
	return tallies
}

func writeRepairs(b *strings.Builder, s db.Summary) {
	for _, c := range s.Repairs {
		fmt.Fprintf(b, "\nRepairs, to make each %s\n", Line(string(c.Aim)))
		for _, t := range Repairs(c) {
			fmt.Fprintf(b, "  %-15s %*s\n", t.Words, len(humanize.Comma(s.Counts.Total())), humanize.Comma(t.Count))
		}
		if c.Unproved > 0 {
			fmt.Fprintf(b, "  Fewer edits may do for %s.\n", humanize.Comma(c.Unproved))
		}
	}
}
