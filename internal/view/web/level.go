package web

import (
	"context"
	"html/template"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/picture"
	"github.com/mazeq/mazeq/internal/view/report"
)

// A level is all that a page or a report shows of one result.
type level struct {
	Batch, ID string
	Badges    []badge
	Meta      []link
	Findings  []badge
	Figures   []figure
	NoPicture string  // why there are none
	Repair    *repair // nil unless there are edits
	Columns   []column
	Nulls     string
}

// A repair is shown beside the level that it mends.
type repair struct {
	Words    string
	Figure   *figure
	Href     template.URL // of the mended text
	FileName string
}

type figure struct {
	Name   string
	SVG    template.HTML
	Legend []entry
	Notes  []string
	Film   string // JSON, or empty
	Moves  int
}

type entry struct {
	SVG  template.HTML
	Text string
}

type column struct {
	Name, Text string
	Long       bool // so it is folded away
	Size       string
}

// A setting is where a level is shown, and how much room it has there.
type setting struct {
	pixels, columnBytes int
	linked              bool
}

var (
	served   = setting{pixels: 4096, columnBytes: 100_000, linked: true}
	reported = setting{pixels: 1024, columnBytes: 10_000}
)

// level gathers the result of a key. Its pictures mark where it differs from
// another maze, if one is given.
func (s *Site) level(ctx context.Context, key db.Key, other string, in setting) (*level, error) {
	c, err := s.db.Card(ctx, key)
	if err != nil {
		return nil, err
	}
	return s.levelOf(ctx, key, c, other, in)
}

// levelOf is level for a caller that has the card, which costs a look at every row of the id.
func (s *Site) levelOf(ctx context.Context, key db.Key, c db.Card, other string, in setting) (*level, error) {
	if err := s.drawing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.drawing.Release(1)
	r, err := s.db.One(ctx, key)
	if err != nil {
		return nil, err
	}
	values, err := s.db.Values(ctx, key)
	if err != nil {
		return nil, err
	}
	l := &level{Batch: key.Batch, ID: key.ID, Badges: badges(c), Findings: findings(&r)}
	if !r.Solved {
		l.Badges[0].Text = string(r.Status) + ": " + string(r.Code)
	}
	for _, field := range metaFields(r.Meta) {
		tag := link{Text: field.String()}
		if filter := metaFilter(field.name, field.value); in.linked && filter != "" {
			tag.Href = address("batch", nil, "name", key.Batch, "meta", filter) + "#gallery"
		}
		l.Meta = append(l.Meta, tag)
	}
	l.addColumns(values, in.columnBytes)
	l.addRepair(&r, in)
	l.addFigures(ctx, picture.Scene{Result: &r, Other: other}, in.pixels)
	return l, nil
}

func findings(r *job.Result) []badge {
	f := picture.Find(r)
	return slices.DeleteFunc([]badge{
		{sentence(f.Cause), statusTone(string(r.Status))},
		{sentence(f.Trap), warn},
		{sentence(f.Answer), verdictTone(r.Grade.Correct())},
	}, func(b badge) bool { return b.Text == "" })
}

func (l *level) addRepair(r *job.Result, in setting) {
	words := sentence(picture.Find(r).Repair)
	if r.Repair.Count == 0 {
		if words != "" {
			l.Findings = append(l.Findings, badge{words, plain})
		}
		return
	}
	l.Repair = &repair{Words: words, FileName: mendedName(r.ID), Href: template.URL(rowAddress("mended", r.Batch, r.ID, r.Digest))}
	if !in.linked {
		l.Repair.Href = dataURL("text/plain;charset=utf-8", r.Repair.Maze+"\n")
	}
}

// sentence gives a finding its capital, unless it begins with a name, such as a file's.
func sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return text
	}
	return string(unicode.ToUpper(rune(text[0]))) + text[1:]
}

func (l *level) addColumns(values []db.Value, mostBytes int) {
	const shortBytes = 120
	var nulls []string
	for _, v := range values {
		if v.Null {
			nulls = append(nulls, v.Column)
			continue
		}
		l.Columns = append(l.Columns, column{
			Name: v.Column, Text: clip(v.Text, mostBytes),
			Long: len(v.Text) > shortBytes || strings.Contains(v.Text, "\n"),
			Size: report.Count(int64(utf8.RuneCountInString(v.Text)), "character"),
		})
	}
	l.Nulls = strings.Join(nulls, ", ")
}

// addFigures trusts the SVG of package picture, which escapes users' text.
func (l *level) addFigures(ctx context.Context, scene picture.Scene, pixels int) {
	for _, scene.Subject = range picture.Subjects(scene.Result) {
		drawn, err := picture.NewFigure(ctx, scene, pixels)
		if err != nil {
			l.NoPicture = err.Error()
			continue
		}
		f := figure{Name: sentence(string(scene.Subject)), SVG: template.HTML(drawn.SVG), Notes: drawn.Notes}
		if scene.Subject == picture.Route && !scene.Solved {
			f.Name = "Maze"
		}
		for _, e := range drawn.Legend {
			f.Legend = append(f.Legend, entry{template.HTML(e.SVG), e.Text})
		}
		if drawn.Film != nil {
			film, _ := json.Marshal(drawn.Film) // it holds only numbers and valid text
			f.Film, f.Moves = string(film), utf8.RuneCountInString(drawn.Film.Moves)
		}
		if scene.Subject == picture.Repair {
			l.Repair.Figure = &f
		} else {
			l.Figures = append(l.Figures, f)
		}
	}
}
