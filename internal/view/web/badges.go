package web

import (
	"cmp"
	"fmt"
	"html/template"

	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

// A tone is a class of the style sheet, which gives it a colour and a sign.
type tone string

const (
	good  tone = "good"
	bad   tone = "bad"
	warn  tone = "warn"
	odd   tone = "odd"
	plain tone = "plain"
)

func statusTone(status string) tone {
	return map[job.Status]tone{job.Solved: good, job.Unsolvable: bad, job.Invalid: warn, job.Failed: odd}[job.Status(status)]
}

func verdictTone(correct bool) tone {
	if correct {
		return good
	}
	return bad
}

type badge struct {
	Text string
	Tone tone
}

func badges(c db.Card) []badge {
	list := []badge{{cmp.Or(c.Code, c.Status), statusTone(c.Status)}}
	if c.Status == string(job.Solved) {
		list[0].Text = report.Length(c.Steps, "step", c.Cost, c.MaybeLonger)
	}
	if c.Losable {
		list = append(list, badge{"losable", warn})
	}
	if c.Verdict != "" {
		list = append(list, badge{"answer: " + c.Verdict, verdictTone(c.Correct)})
	}
	if c.Outdated {
		list = append(list, badge{"earlier version", plain})
	}
	return list
}

// A card is a result in a gallery.
type card struct {
	ID, Href string
	Thumb    template.URL // empty if there is no maze
	Badges   []badge
	Sentence string // what is wrong
	Detail   string
}

// newCard takes the name of the measure that the gallery is sorted by, if any.
func newCard(batch string, c db.Card, measure string) card {
	shown := card{ID: c.ID, Href: rowAddress("maze", batch, c.ID, c.Digest), Badges: badges(c), Sentence: sentence(c.Sentence), Detail: metaLine(c.Meta)}
	if c.HasMaze {
		shown.Thumb = template.URL(rowAddress("thumb", batch, c.ID, c.Digest))
	}
	if c.Measure != nil && measure != "" && measure != "steps" && measure != "cost" {
		shown.Detail = measure + " " + humanize.CommafWithDigits(*c.Measure, 2)
	}
	return shown
}

func rowAddress(path, batch, id string, digest job.Digest) string {
	return address(path, nil, "batch", batch, "id", id, "row", fmt.Sprintf("%x", digest[:]))
}
