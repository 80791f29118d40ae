package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/report"
)

// A summary is the figures of a selection.
type summary struct {
	Tiles   []bar
	Scores  *scoreTable // nil with no answers
	Charts  []chart
	Remarks []string
	Advice  string // the flag that would mend the levels
}

type chart struct {
	Title string
	Bars  []bar
}

// summarize splits the scores by a column or a field of meta, if one is named.
func (s *Site) summarize(ctx context.Context, selection db.Selection, split string, to linker) (db.Summary, *summary, error) {
	var by []string
	if split != "" {
		by = []string{split}
	}
	found, err := s.db.SummarizeSelection(ctx, selection)
	if err != nil {
		return found, nil, err
	}
	scores, err := s.db.Scores(ctx, selection, by)
	shown := &summary{Tiles: tiles(found.Counts, to), Scores: newScoreTable(scores, selection, by, to), Charts: charts(found, to), Remarks: remarks(found)}
	if selection.IsFiltered() {
		shown.Tiles[0].Text = "matching"
	}
	switch {
	case len(found.Repairs) > 0 || found.Counts.Answers > 0:
	case found.Counts.Losable > 0:
		shown.Advice = "--repair safe"
	case found.Counts.Unsolvable > 0:
		shown.Advice = "--repair winnable"
	}
	return found, shown, err
}

func charts(s db.Summary, to linker) (list []chart) {
	var steps, reasons, verdicts []bar
	for _, bin := range s.Steps {
		b := to.bar(humanize.Comma(bin.From), "", bin.Count, "steps", fmt.Sprintf("%d-%d", bin.From, bin.To))
		if bin.To > bin.From {
			b.Text += "–" + humanize.Comma(bin.To)
		}
		b.Hint = report.Count(bin.Count, "result") + " of " + b.Text + " steps"
		steps = append(steps, b)
	}
	for _, r := range s.Reasons {
		b := to.bar(r.Name, statusTone(r.Status), r.Count, "reason", r.Name)
		b.Hint = clip("For example "+report.Explain(r.ID, r.Sentence), 400)
		reasons = append(reasons, b)
	}
	for _, v := range s.Verdicts {
		b := to.bar(v.Name, verdictTone(v.Correct > 0), v.Count, "verdict", v.Name)
		if v.Correct > 0 && v.Correct < v.Count { // some gradings accept it
			b.Tone, b.Hint = warn, humanize.Comma(v.Correct)+" of these counted as correct"
		}
		verdicts = append(verdicts, b)
	}
	list = []chart{{"Fewest steps", steps}, {"Reasons", reasons}, {"Verdicts", verdicts}}
	for _, c := range s.Repairs {
		repairs := chart{Title: "Repairs, to make each " + string(c.Aim)}
		for _, t := range report.Repairs(c) {
			repairs.Bars = append(repairs.Bars, bar{Text: t.Words, Count: t.Count})
		}
		list = append(list, repairs)
	}
	for _, c := range list {
		scale(c.Bars)
	}
	return slices.DeleteFunc(list, func(c chart) bool { return c.Bars == nil })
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
	for _, c := range s.Repairs {
		if c.Unproved > 0 {
			sentences = append(sentences, "Fewer edits may make "+report.Count(c.Unproved, "level")+" "+string(c.Aim)+".")
		}
	}
	if s.ReusedIDs > 0 {
		sentences = append(sentences, report.Reused(s))
	}
	return sentences
}
