package queue

import (
	"bytes"
	"encoding/binary"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A message is plain JSON, or starts with a magic that no JSON does. Decoding
// JSON would cost as much as solving, so submit sends frames:
//
//	frame  = "\x00MZ" version count { job } [seal]
//	job    = flags [batch] [rules] id meta [maze] [code reason evidence] [answer] [sample] [sent] [grading]
//	seal   = began count { batch }
//
// The version is a byte. A count, flags, a sample and the times are uvarints, and the
// rest are strings, each a uvarint length and the bytes. A job without a batch, rules, maze or grading
// has those of the job before it. Queued messages outlive a release, so every
// version stays readable. A new option of jobs takes the next flag: a worker
// that meets one it does not know leaves the message for a later release.
const magic = "\x00MZ"

// The bytes that follow the magic.
const (
	frameV1   = 1
	pointerV1 = 2
	frameV2   = 3 // adds answers, and the rules of levels
	frameV3   = 4 // adds the seal, and the flags from flagMissing on
)

const (
	flagAnalyze = 1 << iota
	flagBatch
	flagRules
	flagFault
	flagPacked // the maze is in the form of pack.go
	flagAnswer
	flagMissing
	flagSample
	flagSent // it is a retry
	flagGrading
	flagSameMaze
	flagAnyRoute
	flagWinnable // the aim of a repair
	flagSafe
	flagUnknown
)

// knownFlags has those of each version of a frame.
var knownFlags = map[byte]uint64{frameV1: flagAnswer - 1, frameV2: flagMissing - 1, frameV3: flagUnknown - 1}

// versionOf returns the byte after the magic, or 0.
func versionOf(data []byte) byte {
	if len(data) <= len(magic) || !bytes.HasPrefix(data, []byte(magic)) {
		return 0
	}
	return data[len(magic)]
}

// EncodeFrame writes jobs in the latest version.
func EncodeFrame(jobs []job.Job) []byte {
	size := 512
	for i := range jobs {
		if size += jobs[i].Size() - len(jobs[i].Maze); i == 0 || jobs[i].Maze != jobs[i-1].Maze {
			size += len(jobs[i].Maze) / 4
		}
	}
	w := frameWriter{frame: append(append(make([]byte, 0, size), magic...), frameV3)}
	w.number(int64(len(jobs)))
	previous := new(job.Job)
	for i := range jobs {
		w.job(&jobs[i], previous)
		previous = &jobs[i]
	}
	return w.frame
}

type frameWriter struct {
	frame  []byte
	packed []byte // reused
}

func (w *frameWriter) job(j, previous *job.Job) {
	packed, sameMaze := false, j.Maze != "" && j.Maze == previous.Maze
	if !sameMaze && j.Rules != nil && j.Rules.Floor != "" && j.Rules.Wall != "" {
		w.packed, packed = pack(w.packed[:0], j.Maze, j.Rules.Floor[0], j.Rules.Wall[0])
	}
	flags := flagIf(j.Analyze, flagAnalyze) | flagIf(j.Batch != previous.Batch, flagBatch) | flagIf(j.Rules != previous.Rules, flagRules) |
		flagIf(j.Fault != nil, flagFault) | flagIf(packed, flagPacked) | flagIf(j.Answer != nil, flagAnswer) |
		flagIf(j.Missing, flagMissing) | flagIf(j.Sample > 1, flagSample) | flagIf(j.SentAt != 0, flagSent) |
		flagIf(j.Grading.String() != previous.Grading.String(), flagGrading) | flagIf(sameMaze, flagSameMaze) | flagIf(j.AnyRoute, flagAnyRoute) |
		flagIf(j.Repair == solver.AimWinnable, flagWinnable) | flagIf(j.Repair == solver.AimSafe, flagSafe)
	w.number(flags)
	if flags&flagBatch != 0 {
		w.text(j.Batch)
	}
	if flags&flagRules != 0 && j.Rules == nil {
		w.text("")
	} else if flags&flagRules != 0 {
		w.text(j.Rules.JSON)
	}
	w.text(j.ID, j.Meta)
	if packed {
		w.number(int64(len(w.packed)))
		w.frame = append(w.frame, w.packed...)
	} else if !sameMaze {
		w.text(j.Maze)
	}
	if flags&flagFault != 0 {
		w.text(string(j.Fault.Code), j.Fault.Reason, j.Fault.Evidence)
	}
	if flags&flagAnswer != 0 {
		w.text(*j.Answer)
	}
	if flags&flagSample != 0 {
		w.number(int64(j.Sample))
	}
	if flags&flagSent != 0 {
		w.number(j.SentAt)
	}
	if flags&flagGrading != 0 {
		w.text(j.Grading.String())
	}
}

func flagIf(holds bool, flag int64) int64 {
	if holds {
		return flag
	}
	return 0
}

func (w *frameWriter) number(n int64) { w.frame = binary.AppendUvarint(w.frame, uint64(n)) }

func (w *frameWriter) text(fields ...string) {
	for _, field := range fields {
		w.number(int64(len(field)))
		w.frame = append(w.frame, field...)
	}
}
