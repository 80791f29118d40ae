package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

// WriteScores prints the table of some scores.
func WriteScores(w io.Writer, by []string, scores []db.Score) error {
	heading, rows := ScoreTable(by, scores)
	numeric := make([]bool, len(heading))
	for i := range heading {
		heading[i], numeric[i] = Line(heading[i]), i >= len(by)
	}
	return WriteTable(w, heading, numeric, rows)
}

// ScoreTable has a row for each group, and a column for each verdict that some answer has. It holds users' text as it is.
func ScoreTable(by []string, scores []db.Score) (heading []string, rows [][]string) {
	var verdicts []string
	for _, v := range append(slices.Clone(job.Verdicts), db.NoVerdict) {
		if slices.ContainsFunc(scores, func(s db.Score) bool { return s.Verdicts[string(v)] > 0 }) {
			verdicts = append(verdicts, string(v))
		}
	}
	rows = make([][]string, len(scores))
	for i, s := range scores {
		for _, value := range s.Group {
			if text, err := jsontext.AppendUnquote(nil, value); err == nil {
				value = text
			}
			rows[i] = append(rows[i], string(value))
		}
		share, low, high := s.Accuracy()
		rows[i] = append(rows[i], humanize.Comma(s.Answers), humanize.Comma(s.Correct), percent(share), percent(low)+" to "+percent(high))
		for _, v := range verdicts {
			rows[i] = append(rows[i], humanize.Comma(s.Verdicts[v]))
		}
	}
	heading = slices.Concat(by, []string{"answers", "correct", "accuracy", "95% interval"}, verdicts)
	if last := len(heading) - 1; heading[last] == db.NoVerdict {
		heading[last] = "no verdict"
	}
	return heading, rows
}

// percent keeps 0% and 100% for what is exactly that.
func percent(share float64) string {
	if share > 0 && share < 1 {
		share = min(max(share, 0.001), 0.999)
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// WriteScoresJSON prints an object for each group.
func WriteScoresJSON(w io.Writer, by []string, scores []db.Score) error {
	out := NewSpool(w)
	for _, s := range scores {
		line := append(out.AvailableBuffer(), '{')
		for i, value := range s.Group {
			_ = value.Compact() // Postgres wrote it
			line = append(append(append(quote(line, []byte(by[i])), ':'), value...), ',')
		}
		share, low, high := s.Accuracy()
		verdicts, _ := json.Marshal(s.Verdicts, json.Deterministic(true)) // it cannot fail
		out.Write(fmt.Appendf(line, `"answers":%d,"correct":%d,"accuracy":%v,"low":%v,"high":%v,"verdicts":%s}`+"\n", s.Answers, s.Correct, share, low, high, verdicts))
		if err := out.FlushIfFull(); err != nil {
			return err
		}
	}
	return out.Flush()
}
