package queue

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

var errDamaged = errors.New("it is cut short or damaged")

// A Frame is what a message holds: jobs, or a seal, or both.
type Frame struct {
	Jobs []job.Job
	Seal job.Whole // with no batches if there is none

	AwaitsSeal bool // its version tells when an input is whole, which earlier ones never did
}

// DecodeFrame trusts nothing, since any client can publish any bytes. Its error
// is errDamaged or [ErrLater].
func DecodeFrame(frame []byte) (Frame, error) {
	version := versionOf(frame)
	if version > frameV3 {
		return Frame{}, fmt.Errorf("%w: its format has the number %d", ErrLater, version)
	}
	known, isFrame := knownFlags[version]
	if !isFrame {
		return Frame{}, errDamaged
	}
	r := frameReader{rest: frame[len(magic)+1:]}
	count := r.count()
	f := Frame{Jobs: make([]job.Job, 0, min(count, 256)), AwaitsSeal: version >= frameV3}
	var j job.Job
	for len(f.Jobs) < count && r.err == nil {
		j = r.job(known, &j)
		f.Jobs = append(f.Jobs, j)
		f.Jobs[len(f.Jobs)-1].EnforceLimits() // not on j, as the next takes its fields as they were written
	}
	if version >= frameV3 && len(r.rest) > 0 {
		f.Seal = r.seal()
	}
	if len(r.rest) > 0 || count == 0 && f.Seal.Batches == nil {
		r.fail(errDamaged)
	}
	if r.err != nil {
		return Frame{}, r.err
	}
	return f, nil
}

// A frameReader takes fields off the front of a frame. Once it has failed, it
// returns empty ones.
type frameReader struct {
	rest     []byte
	unpacked int   // bytes
	err      error // the first
}

func (r *frameReader) fail(err error) {
	if r.err == nil {
		r.rest, r.err = nil, err
	}
}

func (r *frameReader) job(known uint64, previous *job.Job) job.Job {
	flags := r.flags(known)
	j := job.Job{Batch: previous.Batch, Rules: previous.Rules, Grading: previous.Grading}
	j.Analyze, j.AnyRoute, j.Missing = flags&flagAnalyze != 0, flags&flagAnyRoute != 0, flags&flagMissing != 0
	if flags&flagSafe != 0 {
		j.Repair = solver.AimSafe
	} else if flags&flagWinnable != 0 {
		j.Repair = solver.AimWinnable
	}
	if flags&flagBatch != 0 {
		j.Batch = r.text()
	}
	if flags&flagRules != 0 {
		j.Rules = r.rules()
	}
	j.ID = r.text()
	j.Meta = r.text()
	if j.Maze = previous.Maze; flags&flagSameMaze == 0 {
		j.Maze = r.maze(flags&flagPacked != 0)
	}
	if flags&flagFault != 0 {
		j.Fault = &job.Fault{Code: solver.Code(job.Storable(r.text())), Reason: r.text(), Evidence: r.text()}
	}
	if flags&flagAnswer != 0 {
		j.Answer = new(r.text())
	}
	if flags&flagSample != 0 {
		j.Sample = int(r.number())
	}
	if flags&flagSent != 0 {
		j.SentAt = int64(min(r.number(), math.MaxInt64))
	}
	if flags&flagGrading != 0 {
		j.Grading = r.grading()
	}
	if j.Batch == "" || j.ID == "" || j.Rules == nil && j.Fault == nil {
		r.fail(errDamaged)
	}
	return j
}

func (r *frameReader) number() uint64 {
	n, width := binary.Uvarint(r.rest)
	if width <= 0 {
		r.fail(errDamaged)
		return 0
	}
	r.rest = r.rest[width:]
	return n
}

// count is the number of some things that follow, each of a byte or more.
func (r *frameReader) count() int {
	n := r.number()
	if n > uint64(len(r.rest)) {
		r.fail(errDamaged)
		return 0
	}
	return int(n)
}

func (r *frameReader) flags(known uint64) uint64 {
	flags := r.number()
	if unknown := flags &^ known; unknown != 0 {
		r.fail(fmt.Errorf("%w: a job has the unknown flags %#x", ErrLater, unknown))
	}
	return flags
}

func (r *frameReader) bytes() (field []byte) {
	n := r.count()
	field, r.rest = r.rest[:n], r.rest[n:]
	return field
}

// text shares the frame's memory, which nothing writes to once it is received.
func (r *frameReader) text() string {
	field := r.bytes()
	return unsafe.String(unsafe.SliceData(field), len(field))
}

// rules are nil where the job's own were invalid, as its fault says.
func (r *frameReader) rules() *job.Rules {
	text := r.text()
	if text == "" {
		return nil
	}
	rules, err := job.ParseRules(text)
	if errors.Is(err, job.ErrUnknownRule) {
		r.fail(fmt.Errorf("%w: %w", ErrLater, err))
	} else if err != nil {
		r.fail(fmt.Errorf("%w: %w", errDamaged, err))
	}
	return rules
}

func (r *frameReader) grading() *job.Grading {
	text := r.text()
	grading, err := job.ParseGrading(text)
	if err != nil && jsontext.Value(text).IsValid() {
		r.fail(fmt.Errorf("%w: %w", ErrLater, err))
	} else if err != nil {
		r.fail(errDamaged)
	}
	return grading
}

func (r *frameReader) maze(packed bool) string {
	if !packed {
		return r.text()
	}
	maze, ok := unpack(r.bytes())
	r.unpacked += len(maze)
	if !ok || r.unpacked > maxFrameBytes {
		r.fail(errDamaged)
	}
	return maze
}
