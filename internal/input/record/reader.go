package record

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A Reader makes the jobs of one file's records.
type Reader struct {
	file     *file.File
	root     *scope
	reshapes bool     // by a * or by --extract
	unplaced []string // the fields that are cut from the column of their name
	grading  *job.Grading
	values   []Column // kept for its memory
}

// NewReader returns that of a file.
func NewReader(f *file.File) *Reader {
	r := &Reader{file: f, root: newScopes(f.Fields)}
	r.reshapes = r.root.inner != nil || len(f.Extract) > 0
	if r.reshapes {
		r.unplaced = slices.DeleteFunc(slices.Sorted(maps.Keys(f.Extract)), f.Places)
	}
	r.grading, _ = job.ParseGrading("", f.Grade...) // they were checked
	if two := r.root.separate(); len(two) > 0 {
		f.Noticef(0, "%q and %q are separate arrays, so every item of one goes with every item of the other", two[0].path(""), two[1].path(""))
	}
	return r
}

// Read emits the jobs in a row of a table, whose values may be changed. A row that
// is broken gives one job, with that fault. locate gives each fault its place.
func (r *Reader) Read(row Record, broken *job.Fault, locate func(*job.Fault)) error {
	return r.read(builder{Job: r.file.NewJob(), record: row}, broken, locate)
}

func (r *Reader) read(b builder, broken *job.Fault, locate func(*job.Fault)) error {
	b.Reader, b.Grading = r, r.grading
	b.takeColumns()
	var root item
	if !b.strict {
		root = r.pick(r.root, b.record, Value{}, r.values[:0])
		if i, rest := b.record.step("meta"); r.reshapes && i >= 0 && rest == "" && !r.file.Places("meta") && r.file.Extract["meta"] == nil {
			b.meta = b.record[i].Value // now without the texts that fields came from
		}
		root.rest, r.values = r.restOf(b.record), root.values
	}
	b.take(&root, "")
	if root.jobs > maxJobs {
		b.refuse(solver.TooLarge, "the paths with * give over %d jobs, which is the limit for one record", maxJobs)
	}
	if root.lists == nil || broken != nil || root.jobs > maxJobs {
		b.finish()
		if broken != nil {
			b.Maze, b.Fault = "", broken
		}
		if b.Fault != nil {
			locate(b.Fault)
		}
		return r.file.Emit(b.Job)
	}
	return r.emitAll(b, root.lists, locate)
}

func (r *Reader) emitAll(b builder, lists []list, locate func(*job.Fault)) error {
	id := r.file.NextID()
	b.evidence = []byte("*") // the record's own text would change with any of its items
	return r.file.EmitAll(func(emit func(job.Job) error) error {
		return b.spread(lists, func(b *builder) error {
			b.finish()
			if b.ID == "" {
				b.ID = id + b.place
			} else {
				b.ID += b.placeInID
			}
			if b.Fault != nil {
				b.Fault = new(*b.Fault) // others may share it
				b.Fault.Reason = b.position[1:] + ": " + b.Fault.Reason
				locate(b.Fault)
			}
			return emit(b.Job)
		})
	})
}

// spread calls each with a builder for every way to take one item of each list, in order.
func (b builder) spread(lists []list, each func(*builder) error) error {
	if len(lists) == 0 {
		return each(&b)
	}
	b.settle(lists)
	l := lists[0]
	for i := range l.items {
		it, next := &l.items[i], b
		if it.jobs == 0 {
			continue
		}
		step := strings.TrimPrefix(l.array+"."+strconv.Itoa(i), ".")
		next.position, next.settings = b.position+"."+step, slices.Clip(b.settings)
		next.evidence = []byte(next.position)
		next.take(it, l.array)
		if l.hasLevel {
			next.place += "/" + step
		}
		if l.hasLevel && !l.hasID {
			next.placeInID += "/" + step
		}
		if err := next.spread(slices.Concat(it.lists, lists[1:]), each); err != nil {
			return err
		}
	}
	return nil
}
