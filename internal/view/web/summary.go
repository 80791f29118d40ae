package web

import (
	"fmt"
	"net/url"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

// A linker returns the address of a batch's gallery with one filter, and whether
// that is the filter in use.
type linker func(name, value string) (href string, chosen bool)

// nowhere is the linker of a report.
func nowhere(string, string) (string, bool) { return "", false }

func galleryLinker(query url.Values) linker {
	return func(name, value string) (string, bool) {
		return address("batch", nil, "name", query.Get("name"), name, value) + "#gallery", value != "" && query.Get(name) == value
	}
}

// A bar is a count, as a tile or in a chart.
type bar struct {
	Text, Hint, Href string
	Tone             tone
	Chosen           bool
	Count            int64
	From, Size       float64 // per cent
}

func (to linker) bar(text string, t tone, count int64, name, value string) bar {
	href, chosen := to(name, value)
	return bar{Text: text, Tone: t, Count: count, Href: href, Chosen: chosen}
}

func statusBars(c job.Counts, to linker) (bars []bar) {
	for i, count := range []int64{c.Solved, c.Unsolvable, c.Invalid, c.Failed} {
		if count == 0 {
			continue
		}
		status := string(statuses[i])
		bars = append(bars, to.bar(status, statusTone(status), count, "status", status))
	}
	spreadOver(bars, c.Total())
	return bars
}

// spreadOver lays bars end to end, as shares of a whole.
func spreadOver(bars []bar, whole int64) {
	from := 0.0
	for i := range bars {
		b := &bars[i]
		b.From, b.Size = from, 100*float64(b.Count)/float64(whole)
		from += b.Size
	}
}

// tiles has the counts that are not zero, so that plain mazes meet nothing else.
func tiles(c job.Counts, to linker) []bar {
	list := append([]bar{to.bar("in all", "", c.Total(), "status", "")}, statusBars(c, to)...)
	if c.Losable > 0 {
		list = append(list, to.bar("losable", warn, c.Losable, "losable", "true"))
	}
	if c.Correct > 0 {
		list = append(list, to.bar("answered correctly", good, c.Correct, "verdict", db.Correct))
	}
	if c.Graded > c.Correct {
		list = append(list, to.bar("answered wrongly", bad, c.Graded-c.Correct, "verdict", db.Incorrect))
	}
	return list
}

// A summary is the charts of a batch.
type summary struct {
	Steps, Reasons, Verdicts []bar
	Remarks                  []string
}

func newSummary(s db.Summary, to linker) (charts summary) {
	for _, bin := range s.Steps {
		span := fmt.Sprintf("%d-%d", bin.From, bin.To)
		b := to.bar(fmt.Sprint(bin.From), "", bin.Count, "steps", span)
		b.Hint = fmt.Sprintf("%s of %d to %d steps", report.Count(bin.Count, "maze"), bin.From, bin.To)
		if bin.To > bin.From {
			b.Text += fmt.Sprint("–", bin.To)
		}
		charts.Steps = append(charts.Steps, b)
	}
	for _, r := range s.Reasons {
		b := to.bar(r.Name, statusTone(r.Status), r.Count, "reason", r.Name)
		b.Hint = clip("For example "+report.Explain(r.ID, r.Sentence), 400)
		charts.Reasons = append(charts.Reasons, b)
	}
	for _, v := range s.Verdicts {
		charts.Verdicts = append(charts.Verdicts, to.bar(v.Name, verdictTone(v.Correct == v.Count), v.Count, "verdict", v.Name))
	}
	for _, bars := range [][]bar{charts.Steps, charts.Reasons, charts.Verdicts} {
		scale(bars)
	}
	charts.Remarks = remarks(s)
	return charts
}

// scale sizes bars against the longest. One that is not zero stays visible.
func scale(bars []bar) {
	var most int64
	for _, b := range bars {
		most = max(most, b.Count)
	}
	for i := range bars {
		b := &bars[i]
		if b.Count > 0 {
			b.Size = max(1.5, 100*float64(b.Count)/float64(most))
		}
		b.From = 100 - b.Size
	}
}

func remarks(s db.Summary) (sentences []string) {
	if forms := report.Forms(s); forms != "" {
		sentences = append(sentences, "The answers are of several forms: "+forms+".")
	}
	if s.MaybeLonger > 0 {
		sentences = append(sentences, report.MaybeLonger(s))
	}
	if s.DuplicateMazes > 0 {
		sentences = append(sentences, "Duplicates: "+report.Count(s.DuplicateMazes, "maze")+" with the same maze_hash as another.")
	}
	if s.ReusedIDs > 0 {
		sentences = append(sentences, report.Reused(s))
	}
	return sentences
}
