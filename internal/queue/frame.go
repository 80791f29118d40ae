package queue

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A message is plain JSON, or starts with a magic that no JSON does. Decoding
// JSON would cost as much as solving, so submit sends frames:
//
//	frame  = "\x00MZ" version count { job }
//	job    = flags [batch] [rules] id meta maze [code reason evidence] [answer]
//
// A count is a uvarint, version and flags are a byte each, and the rest are
// strings, each a uvarint length and the bytes. A job without a batch or rules
// has those of the job before it. Queued messages outlive a release, so whatever
// an older worker would misread takes a new version, and the old stay readable.
const magic = "\x00MZ"

// The bytes that follow the magic.
const (
	frameV1   = 1
	pointerV1 = 2
	frameV2   = 3 // adds answers, and the rules of levels
)

const (
	flagAnalyze = 1 << iota
	flagBatch
	flagRules
	flagFault
	flagPacked // the maze is in the form of pack.go
	flagAnswer
)

var knownFlags = map[byte]byte{frameV1: flagAnswer - 1, frameV2: flagAnswer<<1 - 1}

// versionOf returns the byte after the magic, or 0.
func versionOf(data []byte) byte {
	if len(data) <= len(magic) || !bytes.HasPrefix(data, []byte(magic)) {
		return 0
	}
	return data[len(magic)]
}

// needsV2 reports whether a job has anything that the first release did not know.
func needsV2(j job.Job) bool {
	if j.Answer != nil || j.Rules == nil {
		return j.Answer != nil
	}
	r := &j.Rules.Rules
	v1 := solver.Rules{Wall: r.Wall, Floor: r.Floor, Start: r.Start, Exit: r.Exit, Keys: r.Keys, Doors: r.Doors, ExitNeeds: r.ExitNeeds, Goal: r.Goal}
	return *r != v1 || r.Goal != solver.GoalExit && r.Goal != solver.GoalAllKeys
}

// EncodeFrame writes the oldest version that can hold the jobs.
func EncodeFrame(jobs []job.Job) []byte {
	size, version := 512, byte(frameV1)
	for i := range jobs {
		size += jobs[i].Size() - len(jobs[i].Maze)*3/4
	}
	if slices.ContainsFunc(jobs, needsV2) {
		version = frameV2
	}
	w := frameWriter{frame: append(append(make([]byte, 0, size), magic...), version)}
	w.frame = binary.AppendUvarint(w.frame, uint64(len(jobs)))
	previous := new(job.Job)
	for i := range jobs {
		w.job(&jobs[i], previous)
		previous = &jobs[i]
	}
	return w.frame
}

type frameWriter struct {
	frame   []byte
	flagsAt int
	packed  []byte // reused
}

func (w *frameWriter) job(j, previous *job.Job) {
	w.flagsAt = len(w.frame)
	w.frame = append(w.frame, 0)
	if j.Analyze {
		w.put(flagAnalyze)
	}
	if j.Batch != previous.Batch {
		w.put(flagBatch, j.Batch)
	}
	if j.Rules != previous.Rules && j.Rules == nil {
		w.put(flagRules, "")
	} else if j.Rules != previous.Rules {
		w.put(flagRules, j.Rules.JSON)
	}
	w.put(0, j.ID, j.Meta)
	w.maze(j)
	if j.Fault != nil {
		w.put(flagFault, string(j.Fault.Code), j.Fault.Reason, j.Fault.Evidence)
	}
	if j.Answer != nil {
		w.put(flagAnswer, *j.Answer)
	}
}

func (w *frameWriter) maze(j *job.Job) {
	shorter := false
	if j.Rules != nil && j.Rules.Floor != "" && j.Rules.Wall != "" {
		w.packed, shorter = pack(w.packed[:0], j.Maze, j.Rules.Floor[0], j.Rules.Wall[0])
	}
	if !shorter {
		w.put(0, j.Maze)
		return
	}
	w.put(flagPacked)
	w.frame = append(binary.AppendUvarint(w.frame, uint64(len(w.packed))), w.packed...)
}

// put sets a flag of the current job, and adds the strings that go with it.
func (w *frameWriter) put(flag byte, fields ...string) {
	w.frame[w.flagsAt] |= flag
	for _, field := range fields {
		w.frame = append(binary.AppendUvarint(w.frame, uint64(len(field))), field...)
	}
}
