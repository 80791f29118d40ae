package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

// Outcome lists the counts that are not zero, as in "3 solved, 1 invalid".
func Outcome(c job.Counts) string {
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
	fmt.Fprintf(&b, "Batch %s has %s: %s.\n", Line(s.Of.Name), Count(s.Counts.Total(), "result"), Outcome(s.Counts))
	writeReusedIDs(&b, s)
	writeReasons(&b, s)
	writeLosable(&b, s)
	writeRepairs(&b, s)
	writeVerdicts(&b, s)
	writeSteps(&b, s)
	if s.DuplicateMazes > 0 {
		fmt.Fprintf(&b, "\nDuplicates: %s with the same maze_hash as another.\n", Count(s.DuplicateMazes, "maze"))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// Repeats says how many jobs added no row.
func Repeats(n int64) string {
	if n == 1 {
		return "1 job was a repeat, and added no row."
	}
	return Count(n, "job") + " were repeats, and added no row."
}

func writeReusedIDs(b *strings.Builder, s db.Summary) {
	if s.ReusedIDs == 0 {
		return
	}
	fmt.Fprintf(b, "\n%s\nTo keep only what you send, use --replace or a new --batch.\n", Line(Reused(s)))
}

// Reused says which rows a summary leaves out.
func Reused(s db.Summary) string {
	return fmt.Sprintf("Reused ids: %s, such as %s, came with different mazes, rules or grading. Only the newest counts; mazeq.results also has %s of earlier versions.",
		Count(s.ReusedIDs, "id"), s.ReusedID, Count(s.Outdated().Total(), "result"))
}

func writeReasons(b *strings.Builder, s db.Summary) {
	if len(s.Reasons) > 0 {
		b.WriteString("\nReasons\n")
	}
	writeShares(b, s.Reasons)
}

// writeShares writes a list of counts, each with an example if it has a sentence.
func writeShares(b *strings.Builder, shares []db.Share) {
	for _, s := range shares {
		fmt.Fprintf(b, "  %-15s %*s", Line(s.Name), len(humanize.Comma(shares[0].Count)), humanize.Comma(s.Count))
		if s.Sentence != "" {
			b.WriteString("  e.g. " + Explain(s.ID, s.Sentence))
		}
		b.WriteString("\n")
	}
}

// writeLosable is silent where no maze can be lost, as is always so for plain ones.
func writeLosable(b *strings.Builder, s db.Summary) {
	c := s.Counts
	if c.Losable == 0 && (c.Unlosable == 0 || c.MaybeLosable() == 0) {
		return
	}
	fmt.Fprintf(b, "\nLosable: %s of %s", humanize.Comma(c.Losable), Count(c.Solved, "solved maze"))
	if c.MaybeLosable() > 0 {
		b.WriteString(", and not known for " + humanize.Comma(c.MaybeLosable()))
	}
	b.WriteString("\n")
	if s.Trap != nil && s.Trap.Steps >= 0 {
		fmt.Fprintf(b, "  e.g. %s can be lost in %s\n", Line(s.Trap.ID), Count(int64(s.Trap.Steps), "move"))
	} else if s.Trap != nil {
		fmt.Fprintf(b, "  e.g. %s\n", Line(s.Trap.ID))
	}
}

func writeVerdicts(b *strings.Builder, s db.Summary) {
	c := s.Counts
	if c.Answers == 0 {
		return
	}
	fmt.Fprintf(b, "\nAnswers: %s of %s correct", humanize.Comma(c.Correct), humanize.Comma(c.Answers))
	if c.Graded < c.Answers {
		b.WriteString(", " + humanize.Comma(c.Answers-c.Graded) + " with no verdict")
	}
	b.WriteString("\n")
	if forms := Forms(s); forms != "" {
		b.WriteString("  " + forms + "\n")
	}
	writeShares(b, s.Verdicts)
}

var formNames = map[db.Form]string{db.Routes: "routes", db.Counts: "counts", db.Denials: `"no route"`}

// Forms gives routes and counts apart where a batch has both, since a count is
// the easier to get right. Elsewhere it is empty.
func Forms(s db.Summary) string {
	if len(s.Forms) < 2 || s.Forms[0].Form != db.Routes || s.Forms[1].Form != db.Counts {
		return ""
	}
	var parts []string
	for _, f := range s.Forms {
		parts = append(parts, fmt.Sprintf("%s: %s of %s correct", formNames[f.Form], humanize.Comma(f.Correct), humanize.Comma(f.Answers)))
	}
	return strings.Join(parts, "; ")
}

// MaybeLonger says which routes the chart of steps leaves out.
func MaybeLonger(s db.Summary) string {
	return fmt.Sprintf("Not proved shortest: %s of %s, whose steps are not charted.", humanize.Comma(s.MaybeLonger), Count(s.Counts.Solved, "route"))
}

func writeSteps(b *strings.Builder, s db.Summary) {
	if s.MaybeLonger > 0 {
		b.WriteString("\n" + MaybeLonger(s) + "\n")
	}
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
