package web

import "github.com/mazeq/mazeq/internal/job"

// A linker returns the address of a list with one more filter, and whether that is in use already.
type linker func(name, value string) (href string, chosen bool)

// nowhere is the linker of a report.
func nowhere(string, string) (string, bool) { return "", false }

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
	list := append([]bar{to.bar("in all", "", c.Total(), "", "")}, statusBars(c, to)...)
	if c.Losable > 0 {
		list = append(list, to.bar("losable", warn, c.Losable, "losable", "true"))
	}
	if c.Correct > 0 {
		list = append(list, to.bar("answered correctly", good, c.Correct, "correct", "true"))
	}
	if c.Graded > c.Correct {
		list = append(list, to.bar("answered wrongly", bad, c.Graded-c.Correct, "correct", "false"))
	}
	return list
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
	}
}
