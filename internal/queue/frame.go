package queue

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A message is plain JSON, or starts with a magic that no JSON does. Decoding
// JSON would cost as much as solving, so submit sends frames:
//
//	frame  = "\x00MZ\x01" count { job }
//	job    = flags [batch] [rules] id meta maze [code reason evidence]
//
// A count is a uvarint, flags is a byte, and the rest are strings, each a
// uvarint length and the bytes. A job without a batch or rules has those of the
// job before it. Queued messages outlive a release, so a new layout takes a new
// last byte of the magic, and the old one stays readable.
const (
	magic        = "\x00MZ"
	frameMagic   = magic + "\x01"
	pointerMagic = magic + "\x02"
)

const (
	flagAnalyze = 1 << iota
	flagBatch
	flagRules
	flagFault
	flagPacked // the maze is in the form of pack.go
)

func encodeFrame(jobs []job.Job) []byte {
	size := 512
	for i := range jobs {
		size += jobs[i].Size() - len(jobs[i].Maze)*3/4
	}
	frame := binary.AppendUvarint(append(make([]byte, 0, size), frameMagic...), uint64(len(jobs)))
	put := func(fields ...string) {
		for _, field := range fields {
			frame = append(binary.AppendUvarint(frame, uint64(len(field))), field...)
		}
	}
	var previous job.Job
	var packed []byte
	for _, j := range jobs {
		flags := len(frame)
		frame = append(frame, 0)
		if j.Analyze {
			frame[flags] |= flagAnalyze
		}
		if j.Batch != previous.Batch {
			frame[flags] |= flagBatch
			put(j.Batch)
		}
		if j.Rules != previous.Rules {
			frame[flags] |= flagRules
			if j.Rules == nil {
				put("")
			} else {
				put(j.Rules.JSON)
			}
		}
		shorter := false
		if j.Rules != nil && j.Rules.Floor != "" && j.Rules.Wall != "" {
			packed, shorter = pack(packed[:0], j.Maze, j.Rules.Floor[0], j.Rules.Wall[0])
		}
		if put(j.ID, j.Meta); shorter {
			frame[flags] |= flagPacked
			frame = append(binary.AppendUvarint(frame, uint64(len(packed))), packed...)
		} else {
			put(j.Maze)
		}
		if j.Fault != nil {
			frame[flags] |= flagFault
			put(string(j.Fault.Code), j.Fault.Reason, j.Fault.Evidence)
		}
		previous = j
	}
	return frame
}

// A frameReader takes fields off the front of a frame. Once it has failed, it
// returns empty ones.
type frameReader struct {
	rest     []byte
	unpacked int // bytes
	failed   bool
}

func (r *frameReader) number() int {
	n, width := binary.Uvarint(r.rest)
	if width <= 0 || n > uint64(len(r.rest)-width) {
		r.rest, r.failed = nil, true
		return 0
	}
	r.rest = r.rest[width:]
	return int(n)
}

func (r *frameReader) flags() (flags byte) {
	if r.failed = r.failed || len(r.rest) == 0; !r.failed {
		flags, r.rest = r.rest[0], r.rest[1:]
	}
	return flags
}

func (r *frameReader) bytes() (field []byte) {
	n := r.number()
	field, r.rest = r.rest[:n], r.rest[n:]
	return field
}

// text shares the frame's memory, which nothing writes to once it is received.
func (r *frameReader) text() string {
	field := r.bytes()
	return unsafe.String(unsafe.SliceData(field), len(field))
}

func (r *frameReader) maze(packed bool) string {
	if !packed {
		return r.text()
	}
	maze, ok := unpack(r.bytes())
	r.unpacked += len(maze)
	r.failed = r.failed || !ok || r.unpacked > maxFrameBytes
	return maze
}

var errDamaged = errors.New("it is cut short or damaged")

// decodeFrame trusts nothing, since any client can publish any bytes.
func decodeFrame(frame []byte) ([]job.Job, error) {
	r := frameReader{rest: frame[len(frameMagic):]}
	count := r.number()
	jobs := make([]job.Job, 0, min(count, 256))
	var batch string
	var rules *job.Rules
	for len(jobs) < count && !r.failed {
		flags := r.flags()
		if flags&flagBatch != 0 {
			batch = r.text()
		}
		if flags&flagRules != 0 {
			var err error
			if rules, err = frameRules(r.text()); err != nil {
				return nil, err
			}
		}
		j := job.Job{Batch: batch, Rules: rules, Analyze: flags&flagAnalyze != 0, ID: r.text(), Meta: r.text()}
		j.Maze = r.maze(flags&flagPacked != 0)
		if flags&flagFault != 0 {
			j.Fault = &job.Fault{Code: solver.Code(job.Storable(r.text())), Reason: r.text(), Evidence: r.text()}
		}
		r.failed = r.failed || j.Batch == "" || j.ID == "" || j.Rules == nil && j.Fault == nil
		j.EnforceLimits()
		jobs = append(jobs, j)
	}
	if r.failed || len(r.rest) > 0 || count == 0 {
		return nil, errDamaged
	}
	return jobs, nil
}

func frameRules(text string) (*job.Rules, error) {
	if text == "" {
		return nil, nil //nolint:nilnil // the job's own rules were invalid, as its fault says
	}
	rules, err := job.ParseRules(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return rules, nil
}
