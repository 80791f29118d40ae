package record

import (
	"errors"
	"fmt"

	"github.com/mazeq/mazeq/internal/input/extract"
	"github.com/mazeq/mazeq/internal/input/file"
)

// maxJobs is the most that one record may give.
const maxJobs = 1_000_000

// An item is what a record, or an item of an array in it, gives to its jobs. It is
// read and cut once, however many share it.
type item struct {
	values []Column // under the names of a job's fields
	err    error    // the first
	rest   Record   // for meta
	lists  []list
	jobs   int
}

// A list is the items of a scope.
type list struct {
	*scope
	items []item
}

func (it *item) fail(err error) {
	if it.err == nil {
		it.err = err
	}
}

// pick reads a scope's fields from the members of a whole value, and marks those
// that it uses up. It gives up once there are too many jobs.
func (r *Reader) pick(s *scope, members Record, whole Value, values []Column) item {
	it := item{values: values, jobs: 1}
	for _, field := range s.fields {
		if value, found := members.within(whole, field.Path); found {
			r.give(&it, field.Name, value)
		} else {
			r.lack(&it, s, members, field.Path, field.Name)
		}
	}
	for _, inner := range s.inner {
		if it.jobs <= maxJobs {
			r.pickList(&it, s, inner, members, whole)
		}
	}

	// What may be long is kept out of meta even where it is nested.
	for _, field := range s.fields {
		if field.Name == "maze" || field.Name == "answer" || r.file.Extract[field.Name] != nil {
			members.remove(field.Path)
		}
	}
	for _, inner := range s.inner {
		members.remove(inner.array)
	}
	if r.reshapes {
		r.trimMeta(&it, s, members, whole)
	}
	for _, field := range s.fields {
		if i, rest := members.step(field.Path); i >= 0 && rest == "" && field.Path != "" {
			members[i].taken = true
		}
	}
	return it
}

func (r *Reader) pickList(it *item, outer, s *scope, members Record, whole Value) {
	value, found := members.within(whole, s.array)
	array, name := value.nested(), ""
	if s.hasAnswer && !s.hasLevel {
		name = "answer"
	}
	switch {
	case !found || value.isNull() && name != "":
		r.lack(it, outer, members, s.array, name)
		return
	case array.Kind() != '[':
		it.fail(fmt.Errorf("%.80q is not an array, so a * cannot follow it", outer.path(s.array)))
		return
	}
	l, jobs := list{scope: s}, 0
	for element := range elements(array) {
		var inside Record
		if !s.isBare() {
			inside = element.members()
		}
		next := r.pick(s, inside, element, nil)
		next.rest = r.restOf(inside)
		if l.items, jobs = append(l.items, next), jobs+next.jobs; max(jobs, len(l.items)) > maxJobs {
			jobs = maxJobs + 1
			break
		}
	}
	switch { // a maze from outside an empty array still gets its result
	case l.items != nil:
	case s.hasMaze:
		r.file.NoticeOnce(0, "an empty array of mazes gives no job, as at %.80q", outer.path(s.array))
	case name != "":
		it.values = append(it.values, Column{Name: name})
		return
	default:
		it.fail(fmt.Errorf("%.80q is an empty array, so the * after it has no item", outer.path(s.array)))
		return
	}
	it.lists, it.jobs = append(it.lists, l), min(it.jobs*jobs, maxJobs+1)
}

// isBare reports whether some field takes each item whole, which leaves nothing for meta.
func (s *scope) isBare() bool {
	return len(s.fields) == 1 && len(s.inner) == 0 && s.fields[0].Path == "" ||
		len(s.fields) == 0 && len(s.inner) == 1 && s.inner[0].array == ""
}

// give adds the value of a field, cut as the options say.
func (r *Reader) give(it *item, name string, value Value) {
	value, err := r.cut(name, value)
	it.values = append(it.values, Column{Name: name, Value: value})
	it.fail(err)
}

// cut returns null for an answer that is not in its text.
func (r *Reader) cut(name string, value Value) (Value, error) {
	pattern := r.file.Extract[name]
	if pattern == nil || name == "answer" && value.isNull() {
		return value, nil
	}
	text := value.String()
	part, err := pattern.Last(text)
	switch {
	case errors.Is(err, extract.ErrNoMatch) && name == "answer":
		return Value{}, nil
	case err != nil:
		return Value{}, fmt.Errorf("--extract %s: %w, in the text that starts %.40q", name, err, text)
	}
	return quoted(part), nil
}

// lack deals with a path that leads nowhere. A reply that a model never gave may lack
// its inner parts too. Any other path may be misspelt, but its job is still an answer.
func (r *Reader) lack(it *item, s *scope, members Record, path, name string) {
	if name == "answer" {
		it.values = append(it.values, Column{Name: name})
	}
	if it.err == nil && (name != "answer" || !members.endsInNothing(path)) {
		it.fail(noPath(r.file, members, s, file.Field{Name: name, Path: path}))
	}
}

// trimMeta takes a meta that has a path again, now that the texts which fields came from are out of it.
func (r *Reader) trimMeta(it *item, s *scope, members Record, whole Value) {
	for i := range it.values {
		meta := &it.values[i]
		if meta.Name != "meta" || r.file.Extract["meta"] != nil {
			continue
		}
		path := s.pathOf("meta")
		if trimmed, found := members.find(path); found && path != "" {
			meta.Value = trimmed
		} else if path == "" && members != nil {
			meta.Value = members.like(whole)
		}
	}
}
