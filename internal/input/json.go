package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// The decoder is lenient, and each field is checked by itself, so that a job
// with one bad field still has its batch and id.
func newDecoder(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// parseJob reads a job, or an array of rows, that starts at a line and column.
func (d *document) parseJob(text []byte, line, column int) job.Job {
	p := jobParser{Job: d.defaults, with: d.with, text: bytes.TrimSpace(text)}
	var err error
	switch text[0] {
	case '{':
		err = p.readFields()
	case '[':
		p.maze, err = newDecoder(text).ReadValue()
	default:
		p.refuse(job.BadJob, "%.40q is not a job: that is a JSON object, or an array of rows", p.text)
	}
	if err != nil {
		p.Fault = nil
		cause := job.SyntaxCause(err)
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			before := p.text[:min(int(syntax.ByteOffset), len(p.text))]
			if trailingComma().Match(p.text[len(before):]) {
				cause = "a comma must have something after it"
			}
			if start := bytes.LastIndexByte(before, '\n'); start >= 0 {
				line, column, before = line+bytes.Count(before, []byte{'\n'}), 1, before[start+1:]
			}
			column += utf8.RuneCount(before)
		}
		p.refuse(job.BadJob, "not valid JSON: %s", cause)
	} else {
		if p.Rules == nil {
			p.refuse(solver.BadRules, "%v", d.rulesErr)
		}
		p.readMaze()
	}
	d.locate(p.Fault, line, column)
	return p.Job
}

var trailingComma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A,\s*[}\]]`) })

type jobParser struct {
	job.Job
	with []job.Setting
	text []byte
	maze jsontext.Value
}

func (p *jobParser) refuse(code solver.Code, format string, args ...any) {
	if p.Fault == nil {
		p.Fault = job.NewFault(code, string(p.text), format, args...)
	}
}

func (p *jobParser) readFields() error {
	decoder := newDecoder(p.text)
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	seen := make(map[string]bool, 8)
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		value, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		if seen[name] {
			p.refuse(job.BadJob, "the field %.40q comes twice", name)
		}
		seen[name] = true
		end := int(decoder.InputOffset())
		p.setField(name, p.text[end-len(value):end]) // value itself lasts only until the next read
	}
	return nil
}

// setField takes null, and an empty name, for a field left out.
func (p *jobParser) setField(name string, value jsontext.Value) {
	switch kind := value.Kind(); {
	case !slices.Contains([]string{"batch", "id", "maze", "rules", "meta", "analyze", "answer"}, name):
		p.refuse(job.BadJob, `unknown field %.40q; a job has "batch", "id", "maze", "rules", "analyze", "answer" and, for your own fields, "meta"`, name)
	case kind == 'n':
	case name == "batch":
		p.Batch = cmp.Or(p.scalar(name, value), p.Batch)
	case name == "id":
		p.ID = p.scalar(name, value)
	case name == "maze":
		p.maze = value
	case name == "meta":
		p.Meta = string(value)
	case name == "answer":
		p.Answer = new(textOf(value))
	case name == "rules":
		var err error
		if p.Rules, err = job.ParseRules(string(value), p.with...); err != nil {
			p.refuse(solver.BadRules, "%v", err)
		}
	case kind == 't' || kind == 'f':
		p.Analyze = kind == 't'
	default:
		p.refuse(job.BadJob, `"analyze" must be true or false`)
	}
}

// textOf returns a string's text, and the compact JSON of any other value.
func textOf(value jsontext.Value) string {
	if value.Kind() == '"' {
		text, _ := jsontext.AppendUnquote(nil, value) // invalid UTF-8 becomes U+FFFD
		return string(text)
	}
	compact := value.Clone()
	_ = compact.Compact() // it has been parsed
	return string(compact)
}

// scalar reads a string, or a number as its text.
func (p *jobParser) scalar(name string, value jsontext.Value) string {
	if value.Kind() == '0' {
		return string(value)
	}
	text, err := jsontext.AppendUnquote(nil, value)
	if value.Kind() != '"' {
		p.refuse(job.BadJob, "%q must be a string or a number", name)
		return ""
	} else if err != nil {
		p.refuse(job.BadJob, "%q is not valid text: %s", name, job.SyntaxCause(err))
	}
	return string(text)
}

func (p *jobParser) readMaze() {
	var text []byte
	var inCells bool
	var err error
	switch p.maze.Kind() {
	case '"':
		text, _ = jsontext.AppendUnquote(nil, p.maze) // invalid UTF-8 becomes U+FFFD, which no rules allow
	case '[':
		text, inCells, err = joinRows(p.maze)
	case 0:
		err = errors.New(`the job has no "maze"`)
	default:
		err = errors.New(`"maze" must be a string, an array of rows or an array of arrays of cells`)
	}
	switch {
	case err != nil:
		p.refuse(job.BadJob, "%v", err)
	case p.Rules == nil:
		p.Maze = string(text)
	case inCells: // nothing in it is padding or a separator
		p.Maze = strings.TrimRight(string(text), "\n")
		if refusal, ok := errors.AsType[*solver.Error](p.Rules.Solver.Check(p.Maze)); ok {
			p.MarkInvalid(&job.Fault{Code: refusal.Code, Reason: refusal.Reason})
		}
		if len(p.Maze) > solver.MaxCells && p.Fault != nil {
			p.Maze = ""
		}
	default:
		var fault *job.Fault
		p.Maze, fault = readMaze(string(text), p.Rules)
		p.MarkInvalid(fault)
	}
}

// joinRows turns a well-formed array of rows, each a string or an array of
// cells, into text.
func joinRows(rows jsontext.Value) (text []byte, inCells bool, err error) {
	text = make([]byte, 0, min(len(rows), 2*solver.MaxCells))
	decoder := newDecoder(rows)
	_, _ = decoder.ReadToken()
	for row := 1; decoder.PeekKind() != ']'; row++ {
		switch decoder.PeekKind() {
		case '"':
			value, _ := decoder.ReadValue()
			start := len(text)
			text, _ = jsontext.AppendUnquote(text, value)
			text = text[:start+len(bytes.TrimRight(text[start:], "\r\n"))] // rows that kept their line ends
		case '[':
			inCells = true
			_, _ = decoder.ReadToken()
			for column := 1; decoder.PeekKind() != ']'; column++ {
				value, _ := decoder.ReadValue()
				start := len(text)
				if value.Kind() == '"' {
					text, _ = jsontext.AppendUnquote(text, value)
				} else {
					text = append(text, value...)
				}
				if utf8.RuneCount(text[start:]) != 1 || text[start] == '\n' || text[start] == '\r' {
					return nil, false, fmt.Errorf("row %d, column %d holds %.20s, which is not one symbol", row, column, value)
				}
			}
			_, _ = decoder.ReadToken()
		default:
			return nil, false, fmt.Errorf("row %d must be a string or an array of cells", row)
		}
		text = append(text, '\n')
	}
	return text, inCells, nil
}
