package db

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A Form is what a graded answer claims. It is empty for one that is unreadable or missing.
type Form string

// The forms, in order.
const (
	Routes  Form = "1"
	Counts  Form = "2"
	Denials Form = "3" // that there is a route
)

// FormCounts are the answers of one form.
type FormCounts struct {
	Form             Form
	Answers, Correct int64
}

// denialNote starts the note of a wrong denial, in the rows of every release.
const denialNote = "the answer is that there is no route"

// formColumn is formOf in SQL.
const formColumn = `CASE WHEN verdict IN ('unreadable', 'missing') OR verdict IS NULL THEN NULL
	WHEN verdict NOT IN ('right', 'wrong') THEN '` + string(Routes) + `'
	WHEN verdict = 'right' AND status = 'unsolvable' OR starts_with(answer_note, '` + denialNote + `') THEN '` + string(Denials) + `'
	ELSE '` + string(Counts) + `' END`

func formOf(r *job.Result) Form {
	switch verdict := r.Grade.Verdict; {
	case verdict == solver.Unreadable || verdict == solver.Missing || verdict == "":
		return ""
	case verdict != solver.Right && verdict != solver.Wrong:
		return Routes
	case verdict == solver.Right && r.Status == job.Unsolvable || strings.HasPrefix(r.Grade.Note, denialNote):
		return Denials
	}
	return Counts
}

func (s *Summary) addToForm(form Form, c job.Counts) {
	if form == "" {
		return
	}
	i, found := slices.BinarySearchFunc(s.Forms, form, func(f FormCounts, form Form) int { return cmp.Compare(f.Form, form) })
	if !found {
		s.Forms = slices.Insert(s.Forms, i, FormCounts{Form: form})
	}
	s.Forms[i].Answers += c.Answers
	s.Forms[i].Correct += c.Correct
}
