package file

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/extract"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

const classic = `"classic"`

// Square is the Width that makes a maze as high as it is wide.
const Square = -1

// Options say how files are read. The zero value works.
type Options struct {
	// Batch, Rules, Analyze, AnyRoute and Repair are for jobs that do not give their own.
	// Rules is JSON, a preset's name or an object. Default: the classic rules.
	Batch, Rules      string
	Analyze, AnyRoute bool
	Repair            solver.Aim

	With    []job.Setting // applied last to the rules of every job
	Tiles   *tiles.Map
	Fields  []Field
	Extract map[string]*extract.Pattern // what to cut each field out of its text by
	Grade   []job.Setting               // applied last to the grading of every job; they are valid alone
	Width   int                         // at which a maze of one row is cut; 0 leaves it whole

	FirstRow FirstRow
	Pad      string // the symbol that fills short rows; with none they are refused
	Cell     int    // how many pixels of a picture make a cell each way, if the user says
}

// FirstRow says what the first row of a grid of separated cells is. By default,
// the row itself must tell.
type FirstRow string

// The values of FirstRow.
const (
	Header FirstRow = "header"
	Cells  FirstRow = "cells"
)

// JobFields are the fields of a job.
var JobFields = []string{"batch", "id", "maze", "rules", "analyze", "any_route", "repair", "answer", "grading", "sample", "meta"}

// A Field says where in a record one of a job's fields is. With no
// Path it is nowhere, and a column of its name is only data.
type Field struct{ Name, Path string }

// ParseField reads "NAME=PATH".
func ParseField(text string) (Field, error) {
	name, path, found := strings.Cut(text, "=")
	if !found || name == "maze" && path == "" {
		return Field{}, fmt.Errorf("%q is not NAME=PATH, such as maze=level.grid", text)
	}
	return Field{name, strings.TrimPrefix(path, "*.")}, checkFieldName(name) // a file's own array has a record in each item already
}

// AddExtract reads "NAME=PATTERN".
func (o *Options) AddExtract(text string) error {
	name, pattern, _ := strings.Cut(text, "=")
	if pattern == "" {
		return fmt.Errorf("%q is not NAME=PATTERN, such as answer=tag", text)
	}
	compiled, err := extract.Compile(pattern)
	if o.Extract == nil {
		o.Extract = map[string]*extract.Pattern{}
	}
	o.Extract[name] = compiled
	return cmp.Or(checkFieldName(name), err)
}

func checkFieldName(name string) error {
	if rule, isRule := strings.CutPrefix(name, "rules."); isRule {
		return job.CheckRuleField(rule)
	} else if !slices.Contains(JobFields, name) {
		return fmt.Errorf("a job has no field %q; the names are %s and rules.FIELD", name, strings.Join(JobFields, ", "))
	}
	return nil
}

// PathOf returns the path that was given for a field, or "".
func (o *Options) PathOf(name string) string {
	for _, field := range slices.Backward(o.Fields) {
		if field.Name == name {
			return field.Path
		}
	}
	return ""
}

// Places reports whether Fields says where a field is, or that it is nowhere.
func (o *Options) Places(name string) bool {
	return slices.ContainsFunc(o.Fields, func(f Field) bool { return f.Name == name })
}

// Sets reports whether With has a field of the rules.
func (o *Options) Sets(field string) bool {
	return slices.ContainsFunc(o.With, func(s job.Setting) bool { return s.Target() == field })
}

// WithField returns the options with another path for a field.
func (o Options) WithField(name, path string) Options {
	others := slices.DeleteFunc(slices.Clone(o.Fields), func(f Field) bool { return f.Name == name })
	o.Fields = slices.Concat(others, []Field{{name, path}})
	return o
}

// RulesFor returns the rules of a job: its own JSON or else Rules, then its
// settings, then With.
func (o *Options) RulesFor(own string, settings ...job.Setting) (*job.Rules, error) {
	return job.ParseRules(cmp.Or(own, o.Rules, classic), slices.Concat(settings, o.With)...)
}
