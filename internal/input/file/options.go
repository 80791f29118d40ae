package file

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
)

const classic = `"classic"`

// Square is the Width that makes a maze as high as it is wide.
const Square = -1

// Options say how files are read. The zero value works.
type Options struct {
	// Batch, Rules and Analyze are for jobs that do not give their own. Rules is
	// JSON, a preset's name or an object. Default: the classic rules.
	Batch, Rules string
	Analyze      bool

	With   []job.Setting // applied last to the rules of every job
	Tiles  *tiles.Map
	Fields []Field
	Width  int // at which a maze of one row is cut; 0 leaves it whole
}

// JobFields are the fields of a job.
var JobFields = []string{"batch", "id", "maze", "rules", "analyze", "answer", "meta"}

// A Field says where in a record one of a job's fields is.
type Field struct{ Name, Path string }

// ParseField reads "NAME=PATH".
func ParseField(text string) (Field, error) {
	name, path, _ := strings.Cut(text, "=")
	rule, isRule := strings.CutPrefix(name, "rules.")
	switch {
	case path == "":
		return Field{}, fmt.Errorf("%q is not NAME=PATH, such as maze=level.grid", text)
	case isRule:
		return Field{name, path}, job.CheckRuleField(rule)
	case !slices.Contains(JobFields, name):
		return Field{}, fmt.Errorf("a job has no field %q; the names are %s and rules.FIELD", name, strings.Join(JobFields, ", "))
	}
	return Field{name, path}, nil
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

// Sets reports whether With has a field of the rules.
func (o *Options) Sets(field string) bool {
	return slices.ContainsFunc(o.With, func(s job.Setting) bool { return s.Field == field })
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

// command returns the shell command that reads a path with these options.
func (o *Options) command(path string) string {
	words := []string{"mazeq", "solve"}
	if rules := cmp.Or(o.Rules, classic); rules != classic {
		words = append(words, "--rules", strings.Trim(strings.ReplaceAll(rules, "\n", ""), `" `))
	}
	for _, setting := range o.With {
		words = append(words, "--with", setting.Field+"="+setting.Value)
	}
	for _, field := range o.Fields {
		words = append(words, "--field", field.Name+"="+field.Path)
	}
	if o.Width == Square {
		words = append(words, "--width", "square")
	} else if o.Width > 0 {
		words = append(words, "--width", strconv.Itoa(o.Width))
	}
	if o.Tiles != nil {
		words = append(words, "--tiles", o.Tiles.String())
	}
	if path != "" {
		words = append(words, path)
	}
	return shellescape.QuoteCommand(words)
}
