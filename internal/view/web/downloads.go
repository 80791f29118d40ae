package web

import (
	"bufio"
	"io"
	"mime"
	"net/http"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A jobLine names no batch, so that the command that reads it can.
type jobLine struct {
	ID       string          `json:"id"`
	Maze     string          `json:"maze,omitzero"`
	Rules    jsontext.Value  `json:"rules,omitempty"`
	Meta     jsontext.Value  `json:"meta,omitempty"`
	Answer   *jsontext.Value `json:"answer,omitzero"` // null if it is missing
	Grading  jsontext.Value  `json:"grading,omitempty"`
	Sample   int             `json:"sample,omitzero"`
	Analyze  bool            `json:"analyze,omitzero"`
	AnyRoute bool            `json:"any_route,omitzero"`
	Repair   solver.Aim      `json:"repair,omitzero"`
}

// newJobLine gives no maze where the row lacks some of its job, so that it stays invalid and does not pass for another.
func newJobLine(r *job.Result) jobLine {
	line := jobLine{ID: r.ID, Meta: rawJSON(r.Meta)}
	if r.Rules == "" || r.Code == job.BadJob || r.Code == solver.BadRules || r.Code == solver.TooLarge {
		return line
	}
	line.Maze, line.Rules, line.Grading = r.Maze, rawJSON(r.Rules), rawJSON(r.Grading)
	line.Analyze, line.AnyRoute, line.Repair = r.Analyze, r.AnyRoute, r.Repair.Aim
	if r.Graded() || r.Sample > 1 {
		line.Sample = max(r.Sample, 1)
	}
	if r.Missing {
		line.Answer = new(jsontext.Value("null"))
	} else if r.HasAnswer {
		text, _ := jsontext.AppendQuote(nil, r.Answer) // Postgres gave it
		line.Answer = new(jsontext.Value(text))
	}
	return line
}

func rawJSON(text string) jsontext.Value {
	if text == "" {
		return nil
	}
	return jsontext.Value(text)
}

// jobs sends a selection as JSON Lines.
func (s *Site) jobs(v *visit) error {
	batch, err := s.db.Batch(v.ctx, v.query.Get("name"))
	if err != nil {
		return err
	}
	asked, err := s.readRequest(v, batch)
	if err != nil {
		return err
	} else if asked.refused != nil {
		return asked.refused
	}
	v.attach(batch.Name+".jsonl", "application/jsonl")
	out := bufio.NewWriter(v.w)
	encoder := jsontext.NewEncoder(out)
	for r, err := range s.db.Selected(v.ctx, asked.Selection) {
		if err != nil || json.MarshalEncode(encoder, newJobLine(&r)) != nil {
			panic(http.ErrAbortHandler) // so that a part is not taken for the whole
		}
	}
	_ = out.Flush() // the user may have left
	return nil
}

// mended sends the text of a repaired maze.
func (s *Site) mended(v *visit) error {
	key, err := s.readKey(v)
	if err != nil {
		return err
	}
	r, err := s.db.One(v.ctx, key)
	if err != nil {
		return err
	} else if r.Repair.Maze == "" {
		return db.ErrNoResult
	}
	v.attach(mendedName(r.ID), "text/plain; charset=utf-8")
	_, _ = io.WriteString(v.w, r.Repair.Maze+"\n") // the user may have left
	return nil
}

func mendedName(id string) string { return fileName(id + ".mended.txt") }

var notInNames = regexp.MustCompile(`^\.|[^\pL\pN._-]`)

func fileName(text string) string { return notInNames.ReplaceAllString(text, "_") }

func (v *visit) attach(name, contentType string) {
	v.w.Header().Set("Content-Type", contentType)
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": fileName(name)}))
}
