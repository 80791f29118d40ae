package web

import (
	"strings"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/report"
)

// mostScores is how many lines the table has, since a field may differ in every answer.
const mostScores = 100

// A scoreTable is what "mazeq score" prints.
type scoreTable struct {
	Split   bool // the first column names the groups
	Heading []string
	Rows    [][]link
	More    int64
}

func newScoreTable(scores []db.Score, s db.Selection, by []string, to linker) *scoreTable {
	if len(scores) == 0 {
		return nil
	}
	shown := scores[:min(len(scores), mostScores)]
	heading, rows := report.ScoreTable(by, shown)
	table := &scoreTable{Split: len(by) > 0, Heading: heading, More: int64(len(scores) - len(shown))}
	for i, texts := range rows {
		row := make([]link, len(texts))
		for j, text := range texts {
			row[j].Text = text
		}
		if table.Split && shown[i].Group[0].Kind() != 'n' {
			row[0].Href = groupAddress(s, by[0], texts[0], to)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// groupAddress is empty unless a filter can pick just that group: there is one on meta, for a field at its top.
func groupAddress(s db.Selection, by, value string, to linker) (href string) {
	field, isMeta := strings.CutPrefix(by, "meta.")
	if filter := metaFilter(field, value); isMeta && filter != "" && s.MetaField == "" && !strings.Contains(field, ".") {
		href, _ = to("meta", filter)
	}
	return href
}
