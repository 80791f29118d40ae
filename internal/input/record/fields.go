package record

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// set takes null, and an empty name, for a field left out. An answer is then missing.
func (b *builder) set(name string, value Value) {
	if name == "answer" {
		b.Answer, b.Missing = nil, value.isNull() || value.JSON == nil && strings.TrimSpace(value.Text) == ""
		if !b.Missing {
			b.Answer = new(value.String())
		}
		return
	}
	if value.isNull() {
		return
	}
	switch name {
	case "batch":
		b.Batch = cmp.Or(b.scalar(name, value), b.Batch)
	case "id":
		b.ID = b.scalar(name, value)
	case "maze":
		b.maze = value
	case "meta":
		b.meta = value
	case "sample":
		var ok bool
		if b.Sample, ok = value.ordinal(); !ok {
			b.refuse(job.BadJob, `"sample" must be a whole number from 1`)
		}
	case "analyze":
		b.Analyze = b.boolean(name, value)
	case "any_route":
		b.AnyRoute = b.boolean(name, value)
	case "repair":
		b.setRepair(strings.TrimSpace(value.String()))
	case "grading":
		b.setGrading(strings.TrimSpace(value.String()))
	case "rules":
		b.ownRules = b.rulesText(value)
	default:
		b.settings = append(b.settings, setting(strings.TrimPrefix(name, "rules."), value))
	}
}

func (b *builder) boolean(name string, value Value) bool {
	holds, err := strconv.ParseBool(strings.TrimSpace(value.String()))
	if kind := value.JSON.Kind(); err != nil || b.strict && b.file.Extract[name] == nil && kind != 't' && kind != 'f' {
		b.refuse(job.BadJob, "%q must be true or false", name)
	}
	return holds
}

func (b *builder) setRepair(text string) {
	if err := job.CheckAim(solver.Aim(text)); err != nil {
		b.refuse(job.BadJob, "%v%s", err, b.adviseOwn("repair", text))
	} else {
		b.Repair = cmp.Or(solver.Aim(text), b.Repair)
	}
}

// setGrading takes an object, which text may spell.
func (b *builder) setGrading(text string) {
	if grading, err := job.ParseGrading(text, b.file.Grade...); err == nil {
		b.Grading = grading
	} else { // it keeps that of the flags, so as not to be a newer version than its neighbours
		b.refuse(job.BadJob, "%v%s", err, b.adviseOwn("grading", text))
	}
}

// ordinal reads a whole number from 1, which a column of floats writes as 2.0.
func (v Value) ordinal() (int, bool) {
	if v.isNull() {
		return 0, false
	}
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSpace(v.String()), ".0"), 10, 32)
	if err != nil || n < 1 {
		return 0, false
	}
	return int(n), true
}

// scalar reads a string, or a number as its text.
func (b *builder) scalar(name string, value Value) string {
	switch {
	case value.JSON == nil:
		return strings.Clone(strings.TrimSpace(value.Text))
	case value.JSON.Kind() == '0':
		return string(value.JSON)
	case !value.isString():
		b.refuse(job.BadJob, "%q must be a string or a number", name)
		return ""
	}
	text, err := jsontext.AppendUnquote(nil, value.JSON)
	if err != nil {
		b.refuse(job.BadJob, "%q is not valid text: %s", name, job.SyntaxCause(err))
	}
	return string(text)
}

// rulesText returns the JSON of some rules. In a table, text may spell an object.
func (b *builder) rulesText(value Value) string {
	if b.strict && b.file.Extract["rules"] == nil || !value.isString() {
		return string(value.JSON)
	}
	text := strings.TrimSpace(value.String())
	if text == "" || text[0] == '{' {
		return text
	}
	return string(Value{Text: text}.appendJSON(nil))
}

// setting joins the symbols of a list. A place may be a list too, and stays one.
func setting(field string, value Value) job.Setting {
	if value.JSON.Kind() != '[' || strings.HasSuffix(field, "_at") || strings.HasSuffix(field, "_xy") {
		return job.Setting{Field: field, Value: value.String()}
	}
	var symbols strings.Builder
	for _, symbol := range value.members() {
		symbols.WriteString(symbol.String())
	}
	return job.Setting{Field: field, Value: symbols.String()}
}
