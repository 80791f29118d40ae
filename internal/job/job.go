// Package job says what a job is, and what makes two the same.
// Every way in, from a file, a frame or plain JSON, ends in a [Job], so a job
// means the same whichever way it came.
package job

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/solver"
)

// The limits on a job, in bytes. solver.MaxCells limits its maze.
const (
	MaxName   = 512
	MaxMeta   = 64 << 10
	MaxAnswer = 16 << 20
)

// MaxSample is the highest number of a sample.
const MaxSample = math.MaxInt32

// The reason codes that are not the solver's.
const (
	BadJob    solver.Code = "bad_job"
	TimeLimit solver.Code = "time_limit"
	Crashed   solver.Code = "crashed"
)

// A Job is one maze to solve.
type Job struct {
	Batch, ID string
	Maze      string // the rows joined by newlines
	Rules     *Rules // nil only with a Fault
	Meta      string // JSON, or empty
	Analyze   bool
	AnyRoute  bool       // a route need not be a shortest
	Repair    solver.Aim // or empty
	Answer    *string    // to be graded, as given; nil if there is none
	Missing   bool       // an answer was expected and there is none, so Answer is nil
	Grading   *Grading   // nil for the defaults, and unless the job is graded
	Sample    int        // tells jobs apart that are otherwise the same; 0 is the first too, but is not the user's word
	Fault     *Fault     // set if the job is already known to be invalid
	Origin    *Origin    // set if it was read from an editor's file; it is not sent

	// SentAt is set for a retry, in Unix microseconds. It keeps the time of the job's
	// row, so that trying again does not make its version the newest.
	SentAt int64
}

// Graded reports whether the job counts among the answers.
func (j *Job) Graded() bool { return j.Answer != nil || j.Missing }

// A Fault is why a job is invalid.
type Fault struct {
	Code   solver.Code
	Reason string

	// Evidence is a digest of the input at fault, where that is not the maze
	// itself. It is part of the job's identity, so that two broken jobs get two
	// rows, and a mended job is not taken for the broken one sent again.
	Evidence string

	// Cut says that the job stands for input that could not be read, and which may
	// have held any number of jobs. It is not sent.
	Cut bool
}

// Cutting marks the fault as Cut.
func (f *Fault) Cutting() *Fault {
	f.Cut = true
	return f
}

// NewFault returns a fault in some input other than the maze's own rows.
func NewFault(code solver.Code, input, format string, args ...any) *Fault {
	digest := sha256.Sum256([]byte(input))
	return &Fault{Code: code, Reason: fmt.Sprintf(format, args...), Evidence: string(digest[:])}
}

// MarkInvalid marks the job as invalid, unless it already is or fault is nil.
func (j *Job) MarkInvalid(fault *Fault) {
	if j.Fault == nil {
		j.Fault = fault
	}
}

// EnforceLimits holds a job to the limits and to what Postgres can store. A job that breaks
// them is marked invalid, and the field is cut down so that it still gets a row.
func (j *Job) EnforceLimits() {
	j.Batch = j.storableName("batch", j.Batch)
	j.ID = j.storableName("id", j.ID)
	if fault := checkMeta(j.Meta); fault != nil {
		j.MarkInvalid(fault)
		j.Meta = ""
	}
	if j.Sample < 0 || j.Sample > MaxSample {
		j.MarkInvalid(NewFault(BadJob, strconv.Itoa(j.Sample), "the sample is %d; it must be from 1 to %d", j.Sample, MaxSample))
		j.Sample = 0
	}
	if err := CheckAim(j.Repair); err != nil {
		j.MarkInvalid(NewFault(BadJob, string(j.Repair), "%v", err))
		j.Repair = ""
	}
	if j.Answer != nil && j.Missing {
		j.MarkInvalid(NewFault(BadJob, "missing", "the job has an answer, and also says that its answer is missing"))
		j.Missing = false
	}
	if j.Answer != nil {
		j.enforceAnswerLimits(*j.Answer)
	}
	if !j.Graded() {
		j.Grading = nil
	}
}

func (j *Job) storableName(field, name string) string {
	fault := CheckName(field, name)
	if fault == nil {
		return name
	}
	j.MarkInvalid(fault)
	return clip(Storable(name), MaxName)
}

// An answer that Postgres could not store is only unreadable, like any other
// stray text, so it does not make the job invalid.
func (j *Job) enforceAnswerLimits(answer string) {
	if len(answer) > MaxAnswer {
		j.MarkInvalid(NewFault(solver.TooLarge, answer, "the answer has %d bytes; the limit is %d", len(answer), MaxAnswer))
		j.Answer, j.Missing = nil, true // it still counts among the answers
	} else if storable := Storable(answer); storable != answer {
		j.Answer = new(clip(storable, MaxAnswer))
	}
}

// CheckName says what is wrong with a batch name or an id, or returns nil.
func CheckName(field, name string) *Fault {
	switch {
	case len(name) > MaxName:
		return NewFault(solver.TooLarge, name, "the %s has %d bytes; the limit is %d", field, len(name), MaxName)
	case Storable(name) != name:
		return NewFault(BadJob, name, "the %s %q holds a NUL or is not UTF-8", field, name)
	}
	return nil
}

// Storable replaces what Postgres refuses in text: NUL and invalid UTF-8.
func Storable(text string) string {
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// clip cuts valid text to at most n bytes, between two characters.
func clip(text string, n int) string {
	return strings.ToValidUTF8(text[:min(n, len(text))], "")
}

// Size is about how many bytes the job takes in memory or in a message.
func (j *Job) Size() int {
	size := 32 + len(j.Batch) + len(j.ID) + len(j.Maze) + len(j.Meta) + len(j.Grading.String())
	if j.Answer != nil {
		size += len(*j.Answer)
	}
	if j.Fault != nil {
		size += len(j.Fault.Reason) + len(j.Fault.Evidence)
	}
	return size
}

// Leaders yields the first job of each run that has one batch.
func Leaders(jobs []Job) iter.Seq[*Job] {
	return func(yield func(*Job) bool) {
		for i := range jobs {
			if (i == 0 || jobs[i].Batch != jobs[i-1].Batch) && !yield(&jobs[i]) {
				return
			}
		}
	}
}

// A Source calls emit for each of its jobs, and stops at emit's first error.
type Source func(emit func(Job) error) error
