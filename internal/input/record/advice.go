package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/array"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

func (b *builder) refuseField(name string) {
	if b.Fault == nil {
		b.refuse(job.BadJob, `unknown field %.40q; a job has "batch", "id", "maze", "rules", "analyze", "answer", "sample" and, for your own fields, "meta"%s`,
			name, adviseMaze(b.file, b.record))
	}
}

// adviseRules adds to the reason of rules that a record may not mean as such.
func (b *builder) adviseRules() string {
	if b.ownRules == "" || b.file.IsMessage() || b.file.Places("rules") {
		return ""
	}
	return `; they come from the record's own "rules", and if that is something else, --field rules= keeps it as meta`
}

func (b *builder) refusePath(field file.Field) {
	if b.Fault == nil {
		b.refuse(job.BadJob, "%v", noPath(b.file, b.record, field))
	}
}

// CheckMaze refuses a table whose first row shows that it lacks the maze's column.
func CheckMaze(f *file.File, first Record) error {
	maze := file.Field{Name: "maze", Path: cmp.Or(f.PathOf("maze"), "maze")}
	if column, _ := first.step(maze.Path); column < 0 {
		return noPath(f, first, maze)
	}
	return nil
}

func noPath(f *file.File, r Record, field file.Field) error {
	var paths tiles.List
	for _, c := range r.leaves() {
		paths.Add(c.Name)
	}
	advice := ""
	if field.Name == "maze" {
		advice = adviseMaze(f, r)
	}
	return fmt.Errorf("the record has no %.80q; it has %v%s", field.Path, paths, advice)
}

func (b *builder) refuseMeta(rest Record) {
	size := func(c Column) int { return len(c.Text) + len(c.JSON) }
	largest := slices.MaxFunc(rest, func(a, b Column) int { return cmp.Compare(size(a), size(b)) })
	b.MarkInvalid(job.NewFault(solver.TooLarge, b.Meta, "the other columns make a meta of %d bytes, of which %.40q has %d; the limit is %d; "+
		"if that is the answer, name it with --field answer=NAME, and else keep a smaller column alone with --field meta=NAME",
		len(b.Meta), largest.Name, size(largest), job.MaxMeta))
}

// How far a reason looks into a record.
const maxDepth, maxLeaves = 5, 200

// leaves returns the values of a record under their paths. Of an array of
// objects it looks only into the first.
func (r Record) leaves() Record { return r.appendLeaves(nil, "", maxDepth) }

func (r Record) appendLeaves(leaves Record, prefix string, depth int) Record {
	for _, c := range r {
		if len(leaves) == maxLeaves {
			break
		}
		c.Name = prefix + c.Name
		members := c.members()
		if c.nested().Kind() == '[' {
			members = slices.DeleteFunc(members[:min(1, len(members))], func(first Column) bool { return first.JSON.Kind() != '{' })
		}
		if len(members) == 0 || depth == 0 {
			leaves = append(leaves, c)
		} else {
			leaves = members.appendLeaves(leaves, c.Name+".", depth-1)
		}
	}
	return leaves
}

// adviseMaze suggests the path of the maze if only one looks like it, and else leaves a blank.
func adviseMaze(f *file.File, r Record) string {
	leaves := r.leaves()
	if len(leaves) == 0 {
		return ""
	}
	best, most := leaves[0], 0
	var likely tiles.List
	for _, c := range leaves {
		if points := c.likeness(f); points > most {
			best, most = c, points
		}
		if text := c.String(); LooksLikeMaze(text) || isSymbols(f, text) && !tiles.IsNumber(text) {
			likely.Add(c.Name)
		}
	}
	list, _, inList := strings.Cut(best.Name, ".0.")
	if value, _ := r.find(list); (inList || array.HoldsMany(f, best.String())) && len(value.members()) > 1 {
		return fmt.Sprintf("; a record is one job, and %.80q holds %d, so give mazeq that array alone, as jq prints it", list, len(value.members()))
	}
	o := f.Options
	for _, c := range r {
		if name := strings.ToLower(c.Name); name != c.Name && IsField(name) && !o.Places(name) { // it would be lost in meta
			o = o.WithField(name, c.Name)
		}
	}
	switch {
	case best.Name == "maze" || len(likely.Tokens) == 1 && likely.Tokens[0] == best.Name:
		return f.Advice("to say where the maze is, and keep the rest as meta", o.WithField("maze", best.Name))
	case likely.Empty():
		return f.Advice("fill in where the maze is", o.WithField("maze", ""))
	}
	return f.Advice(fmt.Sprintf("fill in where the maze is, perhaps in %v", likely), o.WithField("maze", ""))
}

func isSymbols(f *file.File, text string) bool {
	return len(text) > 1 && f.AllSymbols(strings.ReplaceAll(text, "\n", ""))
}

func (c Column) likeness(f *file.File) (points int) {
	name, text := strings.ToLower(c.Name[strings.LastIndexByte(c.Name, '.')+1:]), c.String()
	holds := func(word string) bool { return strings.Contains(name, word) }
	for _, sign := range []bool{
		LooksLikeMaze(text),
		LooksLikeMaze(text) && slices.ContainsFunc([]string{"maze", "grid", "map", "level", "board", "cells", "world"}, holds),
		isSymbols(f, text),
		c.Name == "maze",
		c.isString() || array.Starts(text),
	} {
		if sign {
			points++
		}
	}
	return points
}

// LooksLikeMaze reports whether a value may be a whole maze under some rules:
// it has rows of one length, or an array's, or it repeats a few symbols.
func LooksLikeMaze(text string) bool {
	text = text[:min(len(text), 16<<10)]
	rows := strings.SplitN(strings.ReplaceAll(strings.TrimLeft(text, "\n"), `\n`, "\n"), "\n", 3)
	if len(rows) > 1 && len(rows[0]) == len(rows[1]) || array.Starts(text) && strings.ContainsAny(text[1:], `["'`) {
		return true
	}
	symbols := map[rune]bool{}
	for _, symbol := range text {
		symbols[symbol] = true
	}
	isDecimal := strings.Contains(text, ".") && tiles.IsNumber(text)
	return len(text) >= 9 && len(symbols) <= min(len(text)/2, 16) && !isDecimal
}
