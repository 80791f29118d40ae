package record

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/input/array"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
)

func (b *builder) refuseField(name string) {
	if b.Fault == nil {
		b.refuse(job.BadJob, `unknown field %.40q; a job has "batch", "id", "maze", "rules", "analyze", "any_route", "repair", "answer", "grading", "sample" and, for your own fields, "meta"%s`,
			name, adviseMaze(b.file, b.record, b.record.leaves(b.file, "")))
	}
}

// adviseOwn adds to the reason for a field that a record may not mean as such.
func (b *builder) adviseOwn(name, text string) string {
	if text == "" || b.file.IsMessage() || b.file.Places(name) {
		return ""
	}
	return fmt.Sprintf(`; this comes from the record's own %q, and if that is something else, --field %s= keeps it as meta`, name, name)
}

// CheckMaze refuses a table whose first row shows that it lacks the maze's column.
func CheckMaze(f *file.File, first Record) error {
	maze := file.Field{Name: "maze", Path: cmp.Or(f.PathOf("maze"), "maze")}
	if column, _ := first.step(maze.Path); column < 0 {
		return noPath(f, first, new(scope), maze)
	}
	return nil
}

// noPath is the error for a field that the members of an item lack.
func noPath(f *file.File, members Record, s *scope, field file.Field) error {
	leaves, advice := members.leaves(f, s.prefix), ""
	var paths tiles.List
	for _, c := range leaves {
		paths.Add(c.Name)
	}
	switch field.Name {
	case "maze":
		advice = adviseMaze(f, members, leaves)
	case "answer":
		advice = adviseAnswer(leaves)
	}
	if paths.Empty() {
		return fmt.Errorf("the record has no %.80q", s.path(field.Path))
	}
	return fmt.Errorf("the record has no %.80q; it has %v%s", s.path(field.Path), paths, advice)
}

// How far a reason looks into a record.
const maxDepth, maxItems, maxLeaves = 8, 4, 400

// leaves returns the values of a record under their paths, which may repeat.
func (r Record) leaves(f *file.File, prefix string) Record {
	return r.appendLeaves(f, nil, prefix, maxDepth)
}

func (r Record) appendLeaves(f *file.File, leaves Record, prefix string, depth int) Record {
	for _, c := range r {
		if len(leaves) == maxLeaves {
			break
		}
		c.Name = prefix + c.Name
		if inside := c.branches(f); len(inside) == 0 || depth == 0 {
			leaves = append(leaves, c)
		} else {
			leaves = inside.appendLeaves(f, leaves, c.Name+".", depth-1)
		}
	}
	return leaves
}

// branches returns the members of an object, or the first items of an array of objects or
// of mazes. Those are all named *, but for the turns of a chat, which are not alike.
func (v Value) branches(f *file.File) (items Record) {
	nested := v.nested()
	if nested.Kind() != '[' {
		return v.members()
	}
	for item := range elements(nested) {
		if len(items) == maxItems || items == nil && item.JSON.Kind() != '{' && !array.HoldsMany(f, string(nested)) {
			break
		}
		name := "*"
		if _, isTurn := item.members().find("role"); isTurn {
			name = strconv.Itoa(len(items))
		}
		items = append(items, Column{Name: name, Value: item})
	}
	return items
}

// adviseMaze suggests the path of the maze if one value is more like it than any
// other, and else leaves a blank.
func adviseMaze(f *file.File, r, leaves Record) string {
	if len(leaves) == 0 || f.IsMessage() {
		return ""
	}
	var likely tiles.List
	most, pattern := unlike, ""
	for _, c := range leaves {
		like, cut := c.likeness(f)
		if like > unlike && mazeNames.MatchString(c.Name) { // which settles only a tie
			like++
		}
		if like > most {
			most, pattern, likely = like, cut, tiles.List{}
		}
		if like == most && like > unlike {
			likely.Add(c.Name)
		}
	}
	o, answers := f.Options, ""
	for _, c := range r {
		if name := strings.ToLower(c.Name); name != c.Name && IsField(name) && !o.Places(name) { // it would be lost in meta
			o = o.WithField(name, c.Name)
		}
	}
	if !o.Places("answer") && !slices.ContainsFunc(r, func(c Column) bool { return c.Name == "answer" }) {
		answers = adviseAnswer(leaves)
	}
	switch {
	case likely.Empty():
		return answers + f.Advice("fill in where the maze is", o.WithField("maze", ""))
	case len(likely.Tokens) > 1:
		return answers + f.Advice(fmt.Sprintf("fill in where the maze is, perhaps in %v", likely), o.WithField("maze", ""))
	case pattern != "" && o.Extract["maze"] == nil:
		o.Extract = maps.Clone(o.Extract)
		_ = o.AddExtract("maze=" + pattern) // its words are quoted
	}
	return answers + f.Advice("to say where the maze is, and keep the rest as meta", o.WithField("maze", likely.Tokens[0]))
}

// adviseAnswer names the values that may be answers, and picks none: the data set's
// own solution looks the same as a model's.
func adviseAnswer(leaves Record) string {
	var likely tiles.List
	var flag string
	for _, c := range leaves {
		if is, pattern := c.mayBeAnswer(); is {
			likely.Add(c.Name)
			flag = cmp.Or(flag, pattern)
		} else if star := strings.LastIndex(c.Name, ".*."); star >= 0 && oneMove.MatchString(c.String()) {
			likely.Add(c.Name[:star] + gathering + c.Name[star+len(".*."):])
		}
	}
	if likely.Empty() {
		return ""
	} else if flag != "" {
		flag = ", and --extract answer=" + flag + " for a whole reply"
	}
	return fmt.Sprintf("; to grade answers, perhaps those in %v, add --field answer=PATH%s", likely, flag)
}
