package web

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/db"
)

// A changePage has the old and the new level of one id side by side.
type changePage struct {
	page
	BackHref string
	Sides    [2]version
	Differ   string // what does, in words
	Fields   []changedField
}

// A changedField is one of the rules or of the grading.
type changedField struct{ Name, Old, New string }

// changedFields compares two objects of JSON, either of which may be empty.
func changedFields(prefix, was, is string) (list []changedField) {
	var before, after map[string]jsontext.Value
	_, _ = json.Unmarshal([]byte(was), &before), json.Unmarshal([]byte(is), &after)
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if a, b := string(before[name]), string(after[name]); a != b {
			list = append(list, changedField{prefix + name, cmp.Or(a, "not set"), cmp.Or(b, "not set")})
		}
	}
	return list
}

type version struct {
	Name, Batch string
	Level       *level // nil if the batch lacks the id
	RowCount    int64

	key                  db.Key
	maze, rules, grading string
}

func whatDiffers(was, is *version) string {
	switch maze, rules := was.maze != is.maze, was.rules != is.rules; {
	case maze && rules:
		return "The maze and the rules differ."
	case maze:
		return "The maze differs, and the rules are the same."
	case rules:
		return "The rules differ, and the maze is the same."
	}
	return "The maze and the rules are the same."
}

func (s *Site) change(v *visit) (err error) {
	id, was, is := v.query.Get("id"), v.query.Get("old"), v.query.Get("new")
	p := changePage{
		page: page{id, "compare"}, BackHref: address("compare", v.query, "id", ""),
		Sides: [2]version{{Name: "Old", Batch: was}, {Name: "New", Batch: is}},
	}
	for i := range p.Sides {
		if err := s.findNewest(v, &p.Sides[i], id); err != nil {
			return err
		}
	}
	if p.Sides[0].RowCount+p.Sides[1].RowCount == 0 {
		return db.ErrNoResult
	}
	for i := range p.Sides {
		if this, other := &p.Sides[i], &p.Sides[1-i]; this.RowCount > 0 {
			this.Level, err = s.level(v.ctx, this.key, other.maze, served)
		}
		if err != nil {
			return err
		}
	}
	if a, b := &p.Sides[0], &p.Sides[1]; a.RowCount > 0 && b.RowCount > 0 {
		p.Differ = whatDiffers(a, b)
		p.Fields = append(changedFields("rules.", a.rules, b.rules), changedFields("grading.", a.grading, b.grading)...)
	}
	v.show("change", p)
	return nil
}

func (s *Site) findNewest(v *visit, side *version, id string) error {
	rows, count, err := s.db.RowsOf(v.ctx, side.Batch, id, 1)
	if count == 0 {
		return err
	}
	side.RowCount, side.key = count, db.Key{Batch: side.Batch, ID: id, Digest: rows[0].Digest}
	r, err := s.db.One(v.ctx, side.key)
	side.maze, side.rules, side.grading = r.Maze, r.Rules, r.Grading
	return err
}
