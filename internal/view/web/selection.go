package web

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// What the form of a gallery offers.
var (
	statuses = []job.Status{job.Solved, job.Unsolvable, job.Invalid, job.Failed}
	reasons  = []solver.Code{
		solver.NoExit, solver.WalledOff, solver.BehindExit, solver.KeyMissing, solver.KeyUnreachable, solver.KeysRunOut,
		solver.GateShut, solver.OneWay, solver.BoxStuck, solver.CannotStop, solver.Undiagnosed,
		job.BadJob, solver.BadRules, solver.BadShape, solver.BadSymbol, solver.NoStart, solver.ManyStarts, solver.BadPortal, solver.TooLarge,
		job.TimeLimit, solver.MemoryLimit, job.Crashed,
	}
	verdicts = append([]solver.Verdict{db.Correct, db.Incorrect}, job.Verdicts...)
)

func choices(query url.Values, measures []string) []choice {
	list := []choice{
		{Label: "Status", Name: "status", Options: options("any", statuses...)},
		{Label: "Reason", Name: "reason", Options: options("any", reasons...)},
		{Label: "Losable", Name: "losable", Options: []option{{"", "any"}, {"true", "yes"}, {"false", "no"}}},
		{Label: "Verdict", Name: "verdict", Options: options("any", verdicts...)},
		{Label: "Sort by", Name: "sort", Options: options("id", measures...)},
		{Label: "Order", Name: "order", Options: []option{{"", "rising"}, {"desc", "falling"}}},
	}
	for i := range list {
		list[i].Value = query.Get(list[i].Name)
	}
	return list
}

// relevant leaves out the choices that a batch has no use for, unless they are made.
func relevant(form []choice, c job.Counts) []choice {
	return slices.DeleteFunc(form, func(f choice) bool {
		return f.Value == "" && (f.Name == "losable" && c.Losable == 0 || f.Name == "verdict" && c.Answers == 0)
	})
}

// readSelection returns what the address of a batch asks for. The form must
// offer it, or else the form would show one selection and the gallery another.
func readSelection(query url.Values, form []choice) (db.Selection, error) {
	for _, c := range form {
		if !slices.ContainsFunc(c.Options, func(o option) bool { return o.Value == c.Value }) {
			return db.Selection{}, badAddress(fmt.Sprintf("%q is not a choice for %s", c.Value, c.Name))
		}
	}
	s := db.Selection{
		Batch: query.Get("name"), Status: query.Get("status"), Reason: query.Get("reason"), Verdict: query.Get("verdict"),
		IDPart: query.Get("id"), Sort: query.Get("sort"), Descending: query.Get("order") == "desc",
	}
	if losable := query.Get("losable"); losable != "" {
		s.Losable = new(losable == "true")
	}
	if meta := query.Get("meta"); meta != "" {
		field, value, paired := strings.Cut(meta, "=")
		s.MetaField, s.MetaValue = strings.TrimSpace(field), strings.TrimSpace(value)
		if !paired || s.MetaField == "" {
			return s, badAddress(fmt.Sprintf("the filter on meta is %q; write it as field=value, such as model=small", meta))
		}
	}
	if steps := query.Get("steps"); steps != "" {
		span, err := readSpan(steps)
		if err != nil {
			return s, badAddress(fmt.Sprintf("the filter on steps is %q; write it as a number, or as a range such as 10-20", steps))
		}
		s.Steps = &span
	}
	return s, nil
}

func readSpan(text string) ([2]int64, error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	from, fromErr := strconv.ParseInt(strings.TrimSpace(first), 10, 64)
	to, toErr := strconv.ParseInt(strings.TrimSpace(last), 10, 64)
	return [2]int64{from, to}, cmp.Or(fromErr, toErr)
}

// An address names a page by the result that it comes after or before, as
// "digest.id". The last page is before=end.
const theEnd = "end"

func cursorText(c db.Card) string { return hex.EncodeToString(c.Digest[:]) + "." + c.ID }

func readCursor(query url.Values) (db.Cursor, error) {
	at := db.Cursor{Backward: query.Has("before")}
	text := cmp.Or(query.Get("before"), query.Get("after"))
	if text == "" || text == theEnd {
		return at, nil
	}
	row, id, _ := strings.Cut(text, ".")
	digest, err := readDigest(row)
	at.From = &db.Key{ID: id, Digest: digest}
	return at, err
}

func readDigest(text string) (digest job.Digest, err error) {
	bytes, err := hex.DecodeString(strings.ReplaceAll(text, "-", ""))
	if err != nil || len(bytes) != len(digest) {
		return digest, badAddress(fmt.Sprintf("%q is not the digest of a row", text))
	}
	return job.Digest(bytes), nil
}
