package db

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

const mostBins = 8 // in the chart of steps

// figures add results up into a Summary. Duplicates are found by 64 bits of each
// id and maze, which a million of either share once in 40 million batches.
type figures struct {
	kinds      map[string]*Share
	steps      map[int32]int64
	unproved   int64
	trap       *Trap
	ids, mazes []uint64 // of the valid results
}

var idSeed = maphash.MakeSeed()

func idHash(id string) uint64 { return maphash.String(idSeed, id) }

func newFigures() *figures { return &figures{kinds: map[string]*Share{}, steps: map[int32]int64{}} }

func (f *figures) add(b *brief) {
	share := f.kinds[b.kind]
	if share == nil {
		share = new(Share)
		f.kinds[strings.Clone(b.kind)] = share
	}
	if share.Count++; share.Count == 1 || share.comesAfter(b.id, &b.digest) {
		share.ID, share.Digest = strings.Clone(b.id), b.digest
	}
	if b.steps >= 0 {
		f.steps[b.steps]++
	} else if strings.HasPrefix(b.kind, "solved") {
		f.unproved++
	}
	// As unsigned, a trap of unknown length comes last.
	if strings.HasPrefix(b.kind, "solved,y") && (f.trap == nil || cmp.Or(cmp.Compare(uint32(b.trapSteps), uint32(f.trap.Steps)), strings.Compare(b.id, f.trap.ID)) < 0) {
		f.trap = &Trap{strings.Clone(b.id), b.trapSteps}
	}
	if b.maze != 0 && !strings.HasPrefix(b.kind, "invalid") {
		f.ids, f.mazes = append(f.ids, idHash(b.id)), append(f.mazes, b.maze)
	}
}

// fill leaves out the sentences of the examples.
func (f *figures) fill(s *Summary) {
	reasons, verdicts := shares{}, shares{}
	for text, share := range f.kinds {
		k := parseKind(text)
		found := solver.Result{Losable: k.losable == "y"}
		grade := solver.Grade{Verdict: solver.Verdict(k.verdict), Accepted: k.graded == "yc"}
		counts := job.CountsOf(job.Status(k.status), k.losable != "", &found, k.graded != "", &grade).Times(share.Count)
		s.Counts = s.Counts.Plus(counts)
		s.addToForm(Form(k.form), counts)
		s.addRepairs(k.repair, share.Count)
		reasons.add(k.code, k.status, share, 0)
		verdicts.add(k.verdict, "", share, counts.Correct)
	}
	s.Reasons, s.Verdicts = reasons.commonestFirst(), verdicts.commonestFirst()
	s.Trap, s.Steps, s.MaybeLonger = f.trap, f.bins(), f.unproved
	s.DuplicateMazes = distinct(f.ids) - distinct(f.mazes) // each id has one maze
}

func distinct(hashes []uint64) int64 {
	slices.Sort(hashes)
	return int64(len(slices.Compact(hashes)))
}

func (f *figures) bins() (bins []Bin) {
	if len(f.steps) == 0 {
		return nil
	}
	least, most := int64(slices.Min(slices.Collect(maps.Keys(f.steps)))), int64(slices.Max(slices.Collect(maps.Keys(f.steps))))
	width := (most-least)/mostBins + 1
	for from := least; from <= most; from += width {
		bins = append(bins, Bin{From: from, To: min(from+width-1, most)})
	}
	for steps, count := range f.steps {
		bins[(int64(steps)-least)/width].Count += count
	}
	return bins
}

func (s *Share) comesAfter(id string, digest *[16]byte) bool {
	return id < s.ID || id == s.ID && bytes.Compare(digest[:], s.Digest[:]) < 0
}

type shares map[string]Share

func (all shares) add(name, status string, more *Share, correct int64) {
	if name == "" {
		return
	}
	share, known := all[name]
	if !known || share.comesAfter(more.ID, &more.Digest) {
		share.Name, share.Status, share.ID, share.Digest = name, status, more.ID, more.Digest
	}
	share.Count, share.Correct = share.Count+more.Count, share.Correct+correct
	all[name] = share
}

func (all shares) commonestFirst() []Share {
	return slices.SortedFunc(maps.Values(all), func(a, b Share) int { return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Name, b.Name)) })
}
