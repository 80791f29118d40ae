package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/tally"
)

// Outcome lists the counts that are not zero, as in "3 solved, 1 invalid".
func Outcome(c tally.Counts) string {
	var parts []string
	for i, n := range []int64{c.Solved, c.Unsolvable, c.Invalid, c.Failed} {
		if n > 0 {
			parts = append(parts, humanize.Comma(n)+[]string{" solved", " unsolvable", " invalid", " failed"}[i])
		}
	}
	return strings.Join(parts, ", ")
}

// Explain puts a job's id before its reason, unless that starts with it already.
func Explain(id, reason string) string {
	if strings.HasPrefix(reason, id+",") || strings.HasPrefix(reason, id+":") {
		return Line(reason)
	}
	return Line(id + ": " + reason)
}

// WriteSummary prints the summary of a batch.
func WriteSummary(w io.Writer, s db.Summary) error {
	var b strings.Builder
	fmt.Fprintf(&b, "Batch %s has %s: %s.\n", Line(s.Batch), Count(s.Counts.Total(), "result"), Outcome(s.Counts))
	if s.Sampled < s.Counts.Total() {
		fmt.Fprintf(&b, "The details below cover %s of them; mazeq status --exact covers all.\n", humanize.Comma(s.Sampled))
	}
	if len(s.Reasons) > 0 {
		b.WriteString("\nReasons\n")
	}
	for _, r := range s.Reasons {
		fmt.Fprintf(&b, "  %-15s %*s  e.g. %s\n", Line(r.Code), len(humanize.Comma(s.Reasons[0].Count)), humanize.Comma(r.Count), Explain(r.ID, r.Reason))
	}
	writeSteps(&b, s)
	if s.DuplicateMazes > 0 {
		fmt.Fprintf(&b, "\nDuplicates: %s with the same maze_hash as another.\n", Count(s.DuplicateMazes, "maze"))
	}
	if s.ReusedIDs > 0 {
		fmt.Fprintf(&b, "\nReused ids: %s, such as %s, came with different mazes or rules. Each has a row of its own.\n"+
			"To leave old versions out, use a new --batch, or run mazeq delete on this one first.\n",
			Count(s.ReusedIDs, "id"), Line(s.ReusedID))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func writeSteps(b *strings.Builder, s db.Summary) {
	if len(s.Steps) == 0 {
		return
	}
	var most int64
	for _, bin := range s.Steps {
		most = max(most, bin.Count)
	}
	b.WriteString("\nSteps\n")
	digits := len(fmt.Sprint(s.Steps[len(s.Steps)-1].To))
	for _, bin := range s.Steps {
		bar := strings.Repeat("█", int((30*bin.Count+most-1)/most))
		line := fmt.Sprintf("  %*d to %*d  %*s %s", digits, bin.From, digits, bin.To, len(humanize.Comma(most)), humanize.Comma(bin.Count), bar)
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}
