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

// IsField reports whether a column of some name fills a field of a job.
func IsField(name string) bool {
	rule, isRule := strings.CutPrefix(name, "rules.")
	return slices.Contains(file.JobFields, name) || isRule && job.CheckRuleField(rule) == nil
}

// A builder fills a job from a record.
type builder struct {
	job.Job
	*Reader
	strict   bool   // the record is a job as it stands, and may have no other fields
	evidence []byte // its text, if it has one
	record   Record

	maze, meta, sample Value
	hasLevel           bool // the rules and the maze have been read
	ownRules           string
	settings           []job.Setting
	rest               Record // the columns that fill no field

	// The items that the job has taken of each array, of those that its level comes
	// from, and of those among them that its own id does not come from.
	position, place, placeInID string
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

// fail refuses the job for an error, if there is one.
func (b *builder) fail(err error) {
	if err != nil && b.Fault == nil {
		b.refuse(file.FaultOf(err).Code, "%v", err)
	}
}

func (b *builder) finish() {
	if sample, ok := b.sample.ordinal(); ok && b.Sample == 0 && b.Graded() {
		b.Sample = sample
	}
	b.readLevel()
	b.readMeta()
}

func (b *builder) readLevel() {
	if !b.hasLevel {
		b.readRules()
		b.readMaze()
	}
	b.hasLevel = true
}

// settle does once what each job that shares the builder's fields would do again: it
// reads the level if that is complete, and drops what is too long to keep.
func (b *builder) settle(rest []list) {
	if !slices.ContainsFunc(rest, func(l list) bool { return l.hasLevel }) {
		b.readLevel()
	}
	if size := b.meta.size(); size > job.MaxMeta {
		b.refuse(solver.TooLarge, "meta has %d bytes; the limit is %d", size, job.MaxMeta)
		b.meta = Value{}
	}
	if max(len(b.ID), len(b.Batch)) > job.MaxName {
		grading := b.Grading // its answer may be yet to come
		b.EnforceLimits()
		b.Grading = grading
	}
}

// takeColumns fills the fields that have a column of their name.
func (b *builder) takeColumns() {
	seen := make([]string, 0, 8)
	for i, c := range b.record {
		switch {
		case b.strict && !slices.Contains(file.JobFields, c.Name):
			b.refuseField(c.Name)
		case !IsField(c.Name) || !b.strict && b.file.Places(c.Name):
		case c.Name == "sample" && !b.strict: // data sets have their own uses for the name, and in meta it tells answers apart as well
			if b.file.PathOf("meta") != "" {
				b.sample = c.Value
			}
		case slices.Contains(seen, c.Name):
			b.refuse(job.BadJob, "the field %.40q comes twice", c.Name)
			b.set(c.Name, c.Value)
		default:
			seen = append(seen, c.Name)
			value, err := b.cut(c.Name, c.Value)
			b.fail(err)
			b.set(c.Name, value)
			b.record[i].taken = true
		}
	}
	for _, name := range b.unplaced {
		if !slices.Contains(seen, name) && b.Fault == nil {
			b.fail(noPath(b.file, b.record, b.root, file.Field{Name: name, Path: name}))
			b.Missing = b.Missing || name == "answer"
		}
	}
}

// take fills the fields that the options give a path, from an item of some array.
func (b *builder) take(it *item, array string) {
	b.fail(it.err)
	for _, c := range it.values {
		b.set(c.Name, c.Value)
	}
	b.rest = b.rest.joined(it.rest, array)
}

func (b *builder) readRules() {
	var err error
	if b.ownRules == "" && b.settings == nil {
		b.Rules, err = b.file.DefaultRules()
	} else {
		b.Rules, err = b.file.RulesFor(b.ownRules, b.settings...)
	}
	if err != nil {
		b.refuse(solver.BadRules, "%v%s", err, b.adviseOwn("rules", b.ownRules))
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
