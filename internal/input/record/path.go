package record

import (
	"slices"
	"strings"
)

// step returns the column that a path starts with, or -1, and the rest of the
// path. A name may itself have dots.
func (r Record) step(path string) (column int, rest string) {
	if i := slices.IndexFunc(r, func(c Column) bool { return c.Name == path }); i >= 0 {
		return i, ""
	}
	for i, c := range r {
		if rest, found := strings.CutPrefix(path, c.Name); found && len(rest) > 1 && rest[0] == '.' {
			return i, rest[1:]
		}
	}
	return -1, ""
}

func (r Record) find(path string) (Value, bool) {
	switch i, rest := r.step(path); {
	case i < 0:
		return r.gather(path)
	case rest == "":
		return r[i].Value, true
	default:
		return r[i].members().find(rest)
	}
}

// gathering follows the name of an array of which every item gives a part of one
// value, as the steps of an agent's log do.
const gathering = "[]."

func (r Record) gather(path string) (Value, bool) {
	name, inner, gathers := strings.Cut(path, gathering)
	i, rest := r.step(name)
	if !gathers || i < 0 || rest != "" || r[i].nested().Kind() != '[' {
		return Value{}, false
	}
	var parts Record
	for element := range elements(r[i].nested()) {
		part, found := element.members().find(inner)
		if !found {
			return Value{}, false
		}
		parts = append(parts, Column{Value: part})
	}
	return Value{JSON: parts.array()}, true
}

// within is find for the members of a whole value, to which the empty path leads.
func (r Record) within(whole Value, path string) (Value, bool) {
	if path == "" {
		return whole, true
	}
	return r.find(path)
}

// endsInNothing reports whether a path meets null or an empty array.
func (r Record) endsInNothing(path string) bool {
	path, _, _ = strings.Cut(path, gathering)
	i, rest := r.step(path)
	if i < 0 {
		return false
	}
	members := r[i].members()
	return r[i].isNull() || rest != "" && (members == nil && r[i].nested().Kind() == '[' || members.endsInNothing(rest))
}

// remove takes away the value at a path, and reports whether there is one. In an array it leaves null.
func (r Record) remove(path string) bool {
	path, _, _ = strings.Cut(path, gathering)
	i, rest := r.step(path)
	switch {
	case i < 0 || path == "":
		return false
	case rest == "":
		r[i].taken = true
		return true
	}
	members := r[i].members()
	found := members.remove(rest)
	if found {
		r[i].Value = members.like(r[i].Value)
	}
	return found
}
