package web

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// What the form of a batch offers.
var (
	statuses = []job.Status{job.Solved, job.Unsolvable, job.Invalid, job.Failed}
	reasons  = []solver.Code{
		solver.NoExit, solver.WalledOff, solver.BehindExit, solver.KeyMissing, solver.KeyUnreachable, solver.KeysRunOut,
		solver.GateShut, solver.OneWay, solver.BoxStuck, solver.CannotStop, solver.Undiagnosed,
		job.BadJob, solver.BadRules, solver.BadShape, solver.BadSymbol, solver.NoStart, solver.ManyStarts, solver.BadPortal, solver.TooLarge,
		job.TimeLimit, solver.MemoryLimit, job.Crashed,
	}
	yesOrNo = []option{{"", "any"}, {"true", "yes"}, {"false", "no"}}
)

// A request is what the address of a batch asks for.
type request struct {
	db.Selection
	by string // what splits the scores, as in "meta.model"
	at db.Cursor

	form    []field
	applied url.Values // the batch's name and the fields that could be read, for links to start from
	refused error      // why some could not
}

func (s *Site) readRequest(v *visit, of db.Batch) (r request, err error) {
	measures, err := s.db.Measures(v.ctx)
	if err != nil {
		return r, err
	}
	var splits []string
	if of.Counts.Answers > 0 {
		if splits, err = s.db.MetaFields(v.ctx, of.Name); err != nil {
			return r, err
		}
	}
	query := maps.Clone(v.query)
	if correct, isGroup := map[string]string{"correct": "true", "incorrect": "false"}[query.Get("verdict")]; isGroup {
		query.Del("verdict")
		query.Set("correct", correct)
	}

	r = request{Selection: db.Selection{Batch: of.Name}, applied: url.Values{"name": {of.Name}}}
	for _, f := range []field{
		{Label: "Status", Name: "status", Options: options("any", statuses...)},
		{Label: "Reason", Name: "reason", Options: options("any", reasons...)},
		{Label: "Losable", Name: "losable", Options: yesOrNo, idle: of.Counts.Losable == 0},
		{Label: "Correct", Name: "correct", Options: yesOrNo, idle: of.Counts.Answers == 0},
		{Label: "Verdict", Name: "verdict", Options: options("any", job.Verdicts...), idle: of.Counts.Answers == 0},
		{Label: "Id contains", Name: "id"},
		{Label: "In meta", Name: "meta", Hint: "field=value"},
		{Label: "Steps", Name: "steps", Hint: "10-20"},
		{Label: "Score by", Name: "by", Options: splitOptions(splits, query.Get("by")), idle: len(splits) == 0},
		{Label: "Sort by", Name: "sort", Options: options("id", measures...)},
		{Label: "Order", Name: "order", Options: []option{{"", "rising"}, {"desc", "falling"}}},
	} {
		r.add(f, query.Get(f.Name))
	}
	r.at, err = readCursor(query)
	return r, err
}

// splitOptions include the chosen field, which may be in none of the rows that were looked at.
func splitOptions(names []string, chosen string) []option {
	if name, isMeta := strings.CutPrefix(chosen, "meta."); isMeta && !slices.Contains(names, name) {
		names = append(names, name)
	}
	list := []option{{"", "nothing"}}
	for _, name := range names {
		list = append(list, option{"meta." + name, name})
	}
	return list
}

// add puts a field in the form, and applies its value or else says beside it why not.
func (r *request) add(f field, value string) {
	if f.Options == nil {
		value = strings.TrimSpace(value)
	}
	f.Value = job.Storable(value)
	if value == "" && f.idle {
		return
	}
	if err := r.apply(f, value); err != nil {
		f.Problem = "Not applied: " + err.Error() + "."
		r.refused = badAddress(f.Name + ": " + err.Error())
	} else {
		r.applied.Set(f.Name, value)
	}
	r.form = append(r.form, f)
}

var errNoText = errors.New("it holds a NUL or is not UTF-8, as no stored text does")

func (r *request) apply(f field, value string) (err error) {
	switch {
	case value == "":
		return nil
	case value != f.Value:
		return errNoText
	case f.Options != nil && !slices.ContainsFunc(f.Options, func(o option) bool { return o.Value == value }):
		return fmt.Errorf("%.40q is not a choice", value)
	}
	switch f.Name {
	case "losable":
		r.Losable = new(value == "true")
	case "correct":
		r.Correct = new(value == "true")
	case "order":
		r.Descending = true
	case "meta":
		r.MetaField, r.MetaValue, err = readMeta(value)
	case "steps":
		r.Steps, err = readSpan(value)
	default:
		*map[string]*string{"status": &r.Status, "reason": &r.Reason, "verdict": &r.Verdict, "id": &r.IDPart, "by": &r.by, "sort": &r.Sort}[f.Name] = value
	}
	return err
}

// narrower is the linker of a batch's page. It keeps all else that was asked for.
func (r *request) narrower(name, value string) (href string, chosen bool) {
	return address("batch", r.applied, name, value) + "#gallery", value != "" && r.applied.Get(name) == value
}
