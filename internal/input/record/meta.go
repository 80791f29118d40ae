package record

import (
	"cmp"
	"slices"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// restOf returns the members that fill no field, unless the options say what meta is.
func (r *Reader) restOf(members Record) Record {
	if r.file.PathOf("meta") != "" {
		return nil
	}
	return r.fit(slices.DeleteFunc(members, func(c Column) bool { return c.taken }), job.MaxMeta)
}

// fit leaves out the longest columns of a record that is reshaped, until the others take
// at most some bytes. A benchmark's file often has a second copy of a long reply, which
// must not cost its neighbours their verdicts.
func (r *Reader) fit(rest Record, bytes int) Record {
	if !r.reshapes {
		return rest
	}
	excess := len(rest.object()) - bytes
	if excess <= 0 {
		return rest
	}
	rest = slices.Clone(rest) // other jobs may share it
	longestFirst := make([]*Column, len(rest))
	for i := range rest {
		longestFirst[i] = &rest[i]
	}
	slices.SortStableFunc(longestFirst, func(a, b *Column) int { return cmp.Compare(b.size(), a.size()) })
	for _, c := range longestFirst {
		if excess > 0 {
			r.file.NoticeOnce(0, "where meta would pass its limit of %d bytes, its longest columns are left out, such as %.40q", job.MaxMeta, c.Name)
			excess -= len(Record{*c}.object()) - len("{")
			c.taken = true
		}
	}
	return slices.DeleteFunc(rest, func(c Column) bool { return c.taken })
}

// joined adds the columns of an item of some array. A name that is in use gets the array's before it.
func (r Record) joined(inner Record, array string) Record {
	if len(r) == 0 {
		return inner
	}
	all, names := slices.Concat(r, inner), r.names()
	for i := len(r); i < len(all); i++ {
		for names[all[i].Name] {
			all[i].Name = array + "." + all[i].Name
		}
	}
	return all
}

func (r Record) names() map[string]bool {
	names := make(map[string]bool, len(r))
	for _, c := range r {
		names[c.Name] = true
	}
	return names
}

func (r Record) sharesNameWith(other Record) bool {
	names := r.names()
	return slices.ContainsFunc(other, func(c Column) bool { return names[c.Name] })
}

// readMeta joins the record's own meta and the columns that fill no field.
func (b *builder) readMeta() {
	if nested := b.meta.nested(); !b.strict && nested != nil {
		b.meta = Value{JSON: nested}
	}
	b.Meta = metaOf(b.meta, b.rest)
	if len(b.Meta) > job.MaxMeta && b.reshapes {
		b.Meta = metaOf(b.meta, b.fit(b.rest, job.MaxMeta-len(`"meta":,`)-len(b.meta.appendJSON(nil))))
	}
	if len(b.Meta) > job.MaxMeta && len(b.rest) > 0 && !b.reshapes {
		largest := slices.MaxFunc(b.rest, func(a, b Column) int { return cmp.Compare(a.size(), b.size()) })
		b.MarkInvalid(job.NewFault(solver.TooLarge, b.Meta, "the other columns make a meta of %d bytes, of which %.40q has %d; the limit is %d; "+
			"if that is the answer, name it with --field answer=NAME, and else keep a smaller column alone with --field meta=NAME",
			len(b.Meta), largest.Name, largest.size(), job.MaxMeta))
	}
}

func metaOf(own Value, rest Record) string {
	switch {
	case len(rest) == 0 && own.isNull():
		return ""
	case len(rest) == 0:
		return string(own.appendJSON(nil))
	case own.isNull():
		return string(rest.object())
	case own.JSON.Kind() == '{' && !rest.sharesNameWith(own.members()):
		return string(append(own.members(), rest...).object())
	}
	return string(append(slices.Clip(rest), Column{Name: "meta", Value: own}).object())
}
