package record

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

// IsJSON goes by a file's ending, or else by its start. Brackets alone do not
// tell: they may be cells, or start a title such as "[Level 1]".
func IsJSON(f *file.File) bool {
	switch ending := file.Ending(f.Path); {
	case ending == ".jsonl" || ending == ".ndjson":
		return true
	case f.StartsWith("[[") || f.StartsWith("['"):
		return isWellFormed(f) // else it is as Python prints an array, or no array at all
	case ending == ".json" || f.StartsWith(`["`) || f.StartsWith(`[{"`) || f.StartsWith("{}") && !f.AllSymbols("{"):
		return true
	case f.StartsWith("{") && !f.AllSymbols("{") || f.StartsWith("["):
		start := f.Solid(3)
		return slices.Contains([]string{"[", "{", "[]", "[{", "[{'", "[{}"}, start) || strings.HasPrefix(start, `{"`) || strings.HasPrefix(start, "{'")
	}
	return hasLineOfJSON(file.Buffered(f.Text()))
}

// isWellFormed reports whether the first value is JSON, as far as can be seen.
func isWellFormed(f *file.File) bool {
	err := jsontext.NewDecoder(f.Ahead(), jsontext.AllowInvalidUTF8(true)).SkipValue()
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF) && !f.AllSymbols("[")
}

// hasLineOfJSON finds JSON Lines under a first line that is something else.
func hasLineOfJSON(start []byte) bool {
	start = start[:min(len(start), 4096)]
	if bytes.IndexByte(start, '{') < 0 {
		return false
	}
	for line := range bytes.Lines(start) {
		d := newDecoder(line)
		brace, _ := d.ReadToken()
		if brace.Kind() == '{' && d.SkipValue() == nil && d.PeekKind() != 0 {
			return true
		}
	}
	return false
}

// A decoder is lenient, and each field is checked by itself, so that a job
// with one bad field still has its batch and id.
type decoder struct {
	jsontext.Decoder
	text bytes.Buffer
}

func newDecoder(text []byte) *decoder { return new(decoder).of(text) }

// of starts d on another text, with the memory that it has.
func (d *decoder) of(text []byte) *decoder {
	d.text = *bytes.NewBuffer(text)
	d.Reset(&d.text, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return d
}

// A parser turns values of JSON into jobs.
type parser struct {
	*Reader
	stringsAreMazes bool
	record          Record // kept for its memory, as is the decoder
	decoder         decoder
}

// parse emits the jobs of a record, or of an array of rows, that starts at a line and
// column. isCut says whether the stream has ended within it.
func (p *parser) parse(text []byte, line, column int, isCut func() bool) error {
	text = bytes.TrimSpace(text)
	f := p.file
	var err error
	b := builder{Job: f.NewJob(), evidence: text, strict: len(f.Fields) == 0}
	locate := func(fault *job.Fault) {
		f.Locate(fault, line, column)
		fault.Cut = fault.Cut || (err != nil || b.record == nil) && isCut()
	}
	switch kind := jsontext.Value(text).Kind(); {
	case kind == '{':
		p.record, err = p.decoder.of(text).appendMembers(p.record[:0])
	case kind == '[' || kind == '"' && p.stringsAreMazes:
		b.strict = true
		p.record = append(p.record[:0], Column{Name: "maze", Value: Value{JSON: text}})
		err = p.decoder.of(text).SkipValue()
	default:
		b.refuse(job.BadJob, "%.40q is not a job: that is a JSON object, or an array of rows", text)
		locate(b.Fault)
		return f.Emit(b.Job)
	}
	if err != nil {
		if mended := withoutNaN(text); mended != nil {
			return p.parse(mended, line, column, isCut)
		}
	}
	var broken *job.Fault
	if b.record = p.record; err != nil {
		before, cause := syntaxFault(text, err)
		if start := bytes.LastIndexByte(before, '\n'); start >= 0 {
			line, column, before = line+bytes.Count(before, []byte{'\n'}), 1, before[start+1:]
		}
		column += utf8.RuneCount(before)
		broken = job.NewFault(job.BadJob, string(text), "not valid JSON: %s", cause)
	}
	return p.read(b, broken, locate)
}

// syntaxFault returns the text before an error, and its cause.
func syntaxFault(text []byte, err error) (before []byte, cause string) {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		before = text[:min(int(syntax.ByteOffset), len(text))]
	}
	rest, atComma := bytes.CutPrefix(text[len(before):], []byte{','})
	if rest = bytes.TrimSpace(rest); atComma && len(rest) > 0 && (rest[0] == '}' || rest[0] == ']') {
		return before, "a comma must have something after it"
	}
	return before, job.SyntaxCause(err)
}

// maxMembers is more than meta has room for, so a record that loses some is refused anyway.
const maxMembers = job.MaxMeta

// appendMembers adds the members of an object, or the elements of an array
// under their numbers, as far as they can be read.
func (d *decoder) appendMembers(r Record) (Record, error) {
	text := d.text.Bytes()
	start, err := d.ReadToken()
	if err != nil {
		return r, err
	}
	isArray := start.Kind() == '['
	for i := 0; d.PeekKind() != '}' && d.PeekKind() != ']'; i++ {
		var name string
		if isArray {
			name = strconv.Itoa(i)
		} else {
			token, err := d.ReadToken()
			if err != nil {
				return r, err
			}
			name = token.String()
		}
		value, err := d.ReadValue()
		if err != nil {
			return r, err
		}
		end := int(d.InputOffset())
		if i < maxMembers {
			r = append(r, Column{Name: name, Value: Value{JSON: text[end-len(value) : end]}}) // value itself lasts only until the next read
		}
	}
	_, err = d.ReadToken()
	return r, err
}
