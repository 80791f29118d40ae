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
	case ending == ".json" || f.StartsWith(`["`) || f.StartsWith(`[{"`):
		return true
	case f.StartsWith("{") && !f.AllSymbols("{") || f.StartsWith("["):
		start := f.Solid(3)
		return slices.Contains([]string{"[", "{", "[]", "{}", "[{", "[{'", "[{}"}, start) || strings.HasPrefix(start, `{"`) || strings.HasPrefix(start, "{'")
	}
	return hasLineOfJSON(file.Buffered(f.Text()))
}

// isWellFormed reports whether the first value is JSON, as far as can be seen.
func isWellFormed(f *file.File) bool {
	decoder := jsontext.NewDecoder(f.Ahead(), jsontext.AllowInvalidUTF8(true))
	err := decoder.SkipValue()
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF) && !f.AllSymbols("[")
}

// hasLineOfJSON finds JSON Lines under a first line that is something else.
func hasLineOfJSON(start []byte) bool {
	start = start[:min(len(start), 4096)]
	if bytes.IndexByte(start, '{') < 0 {
		return false
	}
	for line := range bytes.Lines(start) {
		decoder := newDecoder(line)
		brace, _ := decoder.ReadToken()
		if brace.Kind() == '{' && decoder.SkipValue() == nil && decoder.PeekKind() != 0 {
			return true
		}
	}
	return false
}

// The decoder is lenient, and each field is checked by itself, so that a job
// with one bad field still has its batch and id.
func newDecoder(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// A parser turns values of JSON into jobs.
type parser struct {
	stringsAreMazes bool
	record          Record // kept for its memory
}

// parse reads a job, or an array of rows, that starts at a line and column.
func (p *parser) parse(f *file.File, text []byte, line, column int) job.Job {
	text = bytes.TrimSpace(text)
	var err error
	b := builder{file: f, Job: f.NewJob(), evidence: text, strict: len(f.Fields) == 0}
	switch kind := jsontext.Value(text).Kind(); {
	case kind == '{':
		p.record, err = appendMembers(p.record[:0], text)
	case kind == '[' || kind == '"' && p.stringsAreMazes:
		b.strict = true
		p.record = append(p.record[:0], Column{Name: "maze", Value: Value{JSON: text}})
		err = newDecoder(text).SkipValue()
	default:
		b.refuse(job.BadJob, "%.40q is not a job: that is a JSON object, or an array of rows", text)
		f.Locate(b.Fault, line, column)
		return b.Job
	}
	b.build(p.record)
	if err != nil {
		b.Maze, b.Fault = "", nil
		before, cause := syntaxFault(text, err)
		if start := bytes.LastIndexByte(before, '\n'); start >= 0 {
			line, column, before = line+bytes.Count(before, []byte{'\n'}), 1, before[start+1:]
		}
		column += utf8.RuneCount(before)
		b.refuse(job.BadJob, "not valid JSON: %s", cause)
	}
	f.Locate(b.Fault, line, column)
	return b.Job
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
func appendMembers(r Record, text []byte) (Record, error) {
	decoder := newDecoder(text)
	start, err := decoder.ReadToken()
	if err != nil {
		return r, err
	}
	isArray := start.Kind() == '['
	for i := 0; decoder.PeekKind() != '}' && decoder.PeekKind() != ']'; i++ {
		var name string
		if isArray {
			name = strconv.Itoa(i)
		} else {
			token, err := decoder.ReadToken()
			if err != nil {
				return r, err
			}
			name = token.String()
		}
		value, err := decoder.ReadValue()
		if err != nil {
			return r, err
		}
		end := int(decoder.InputOffset())
		if i < maxMembers {
			r = append(r, Column{Name: name, Value: Value{JSON: text[end-len(value) : end]}}) // value itself lasts only until the next read
		}
	}
	_, err = decoder.ReadToken()
	return r, err
}
