package record

import (
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
)

// A scope is a record, or the items of an array that some paths go through by a *.
// Paths that are alike up to that * have one scope, and so share its item.
type scope struct {
	prefix string       // the start of its paths, as in "results.*."
	array  string       // the path to it from the scope around it
	fields []file.Field // with their paths from its item; an empty path is the item
	inner  []*scope

	hasMaze, hasLevel, hasAnswer, hasID bool // it or a scope within it gives such a field
}

func newScopes(fields []file.Field) *scope {
	root := new(scope)
	for _, field := range fields {
		if field.Path != "" {
			root.add(field.Name, strings.Split(field.Path, "."))
		}
	}
	return root
}

func (s *scope) add(name string, steps []string) {
	// Jobs that differ in these are versions of one id, unless their ids differ too.
	s.hasLevel = s.hasLevel || name == "maze" || name == "grading" || strings.HasPrefix(name, "rules")
	s.hasMaze, s.hasAnswer, s.hasID = s.hasMaze || name == "maze", s.hasAnswer || name == "answer", s.hasID || name == "id"
	star := slices.Index(steps, "*")
	if star < 0 {
		s.fields = append(s.fields, file.Field{Name: name, Path: strings.Join(steps, ".")})
		return
	}
	array := strings.Join(steps[:star], ".")
	i := slices.IndexFunc(s.inner, func(inner *scope) bool { return inner.array == array })
	if i < 0 {
		i, s.inner = len(s.inner), append(s.inner, &scope{prefix: s.prefix + strings.Join(steps[:star+1], ".") + ".", array: array})
	}
	s.inner[i].add(name, steps[star+1:])
}

// separate returns two scopes of which neither lies within the other, if there are any.
func (s *scope) separate() []*scope {
	for len(s.inner) == 1 {
		s = s.inner[0]
	}
	return s.inner[:min(2, len(s.inner))]
}

// path returns one from the scope's item as the user gave it.
func (s *scope) path(inner string) string { return strings.TrimSuffix(s.prefix+inner, ".") }

func (s *scope) pathOf(name string) string {
	return (&file.Options{Fields: s.fields}).PathOf(name)
}
