package record

import (
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/array"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/plain"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// Job returns the job in a row of a table, whose fault has no place yet. The
// row's values may be changed.
func Job(f *file.File, row Record) job.Job {
	b := builder{file: f, Job: f.NewJob()}
	b.build(row)
	return b.Job
}

// IsField reports whether a column of some name fills a field of a job.
func IsField(name string) bool {
	rule, isRule := strings.CutPrefix(name, "rules.")
	return slices.Contains(file.JobFields, name) || isRule && job.CheckRuleField(rule) == nil
}

// A builder fills a job from a record.
type builder struct {
	job.Job
	file     *file.File
	strict   bool   // the record is a job as it stands, and may have no other fields
	evidence []byte // its text, if it has one
	record   Record

	maze, meta, sample Value
	ownRules           string
	settings           []job.Setting
}

func (b *builder) refuse(code solver.Code, format string, args ...any) {
	if b.Fault != nil {
		return
	}
	if b.evidence == nil {
		for _, c := range b.record {
			b.evidence = c.appendJSON(b.evidence)
		}
	}
	b.Fault = job.NewFault(code, string(b.evidence), format, args...)
}

func (b *builder) build(r Record) {
	b.record = r
	b.takeColumns()
	if !b.strict {
		b.takePaths()
	}
	if sample, ok := b.sample.ordinal(); ok && b.Sample == 0 && b.Graded() {
		b.Sample = sample
	}
	b.readRules()
	b.readMaze()
	b.readMeta()
}

// takeColumns fills the fields that have a column of their name.
func (b *builder) takeColumns() {
	seen := make([]string, 0, 8)
	for i, c := range b.record {
		switch {
		case b.strict && !slices.Contains(file.JobFields, c.Name):
			b.refuseField(c.Name)
		case !IsField(c.Name) || !b.strict && b.file.Places(c.Name):
		case c.Name == "sample" && !b.strict: // data sets have their own uses for the name, so it stays in meta
			b.sample = c.Value
		case slices.Contains(seen, c.Name):
			b.refuse(job.BadJob, "the field %.40q comes twice", c.Name)
			b.set(c.Name, c.Value)
		default:
			seen = append(seen, c.Name)
			b.set(c.Name, c.Value)
			b.record[i].taken = true
		}
	}
}

// takePaths fills the fields that the options give a path.
func (b *builder) takePaths() {
	for _, field := range b.file.Fields {
		if field.Path == "" {
			continue
		}
		if value, found := b.record.find(field.Path); found {
			b.set(field.Name, value)
		} else {
			b.refusePath(field)
		}
	}
	// What may be long is kept out of meta even where it is nested.
	for _, field := range b.file.Fields {
		i, rest := b.record.step(field.Path)
		if i < 0 || field.Path == "" || rest != "" && field.Name != "maze" && field.Name != "answer" {
			continue
		}
		if _, found := b.record.find(field.Path); found {
			b.record.remove(field.Path)
		}
	}
}

func (b *builder) readRules() {
	var err error
	if b.ownRules == "" && b.settings == nil {
		b.Rules, err = b.file.DefaultRules()
	} else {
		b.Rules, err = b.file.RulesFor(b.ownRules, b.settings...)
	}
	if err != nil {
		b.refuse(solver.BadRules, "%v%s", err, b.adviseRules())
	}
}

func (b *builder) readMaze() {
	var fault *job.Fault
	isArray := b.maze.JSON.Kind() == '['
	switch {
	case b.maze.isNull():
		b.refuse(job.BadJob, `the job has no "maze"`)
	case !isArray && !b.maze.isString():
		b.refuse(job.BadJob, `"maze" must be a string, an array of rows or an array of arrays of cells`)
	case b.Rules == nil:
		b.Maze = b.maze.String()
	case isArray:
		b.Maze, fault = array.ReadOne(b.file, string(b.maze.JSON), b.Rules)
	default:
		text := b.maze.String()
		b.Maze, fault = plain.ReadOne(b.file, text, b.Rules, file.Unstated)
		if fault != nil && array.Starts(text) {
			b.Maze, fault = array.ReadOne(b.file, text, b.Rules)
		}
	}
	b.MarkInvalid(fault)
}

// readMeta joins the record's own meta and the columns that fill no field.
func (b *builder) readMeta() {
	var rest Record
	if !b.strict && b.file.PathOf("meta") == "" {
		rest = slices.DeleteFunc(b.record, func(c Column) bool { return c.taken })
	}
	if nested := b.meta.nested(); !b.strict && nested != nil {
		b.meta = Value{JSON: nested}
	}
	switch {
	case len(rest) == 0 && b.meta.isNull():
	case len(rest) == 0:
		b.Meta = string(b.meta.appendJSON(nil))
	case b.meta.isNull():
		b.Meta = string(rest.object())
	case b.meta.JSON.Kind() == '{' && !rest.sharesNameWith(b.meta.members()):
		b.Meta = string(append(b.meta.members(), rest...).object())
	default:
		b.Meta = string(append(rest, Column{Name: "meta", Value: b.meta}).object())
	}
	if len(b.Meta) > job.MaxMeta && len(rest) > 0 {
		b.refuseMeta(rest)
	}
}
