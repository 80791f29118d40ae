package job

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/solver"
)

// A Status says how a job ended.
type Status string

// The statuses.
const (
	Solved     Status = "solved"
	Unsolvable Status = "unsolvable"
	Invalid    Status = "invalid" // the input is at fault
	Failed     Status = "failed"  // mazeq gave up
)

// A Result is a row of the view mazeq.results.
type Result struct {
	Batch, ID string
	Meta      string // JSON, or empty
	Status    Status

	// Result holds the answer. Its Code and Reason also serve an invalid or a
	// failed job.
	solver.Result
	Analyze bool // the job asked for NeededKeys and OpenSteps

	Maze          string // empty if the job had none, or one past the limit
	Rules         string // JSON, or empty if they were invalid
	Height, Width int    // 0 unless the maze is a rectangle
	MazeHash      string

	Worker                  string
	SolveTime               time.Duration
	SubmittedAt, FinishedAt time.Time

	evidence string  // Fault.Evidence
	digest   *Digest // set if the maze and rules are not at hand
}

// Answered reports whether the maze was found solvable or unsolvable.
func (s Status) Answered() bool { return s == Solved || s == Unsolvable }

// Columns says which of a result's optional columns are not NULL.
type Columns struct {
	Route      bool // steps, route and key_order; else reason_code and reason
	Region     bool // reachable_keys, blocked_doors and reachable_cells
	NeededKeys bool
	OpenSteps  bool
}

// ColumnsOf returns the columns that a result has, in SQL and in JSON alike.
func ColumnsOf(r *Result) Columns {
	return Columns{
		Route:      r.Status == Solved,
		Region:     r.Status == Unsolvable,
		NeededKeys: r.Analyze && r.Status == Solved,
		OpenSteps:  r.Analyze && r.Status.Answered() && r.OpenSteps >= 0,
	}
}

// Hash returns the hex SHA-256 of a maze.
func Hash(maze string) string {
	sum := sha256.Sum256(unsafe.Slice(unsafe.StringData(maze), len(maze))) // read only, and a copy could be 64 MiB
	return hex.EncodeToString(sum[:])
}

// A Digest stands for a job's maze and rules. With its batch and id, it is the
// job's identity. Digests are stored, so the recipe can never change.
type Digest [16]byte

// DigestOf returns the digest of the job that has this result.
func DigestOf(r *Result) Digest {
	if r.digest != nil {
		return *r.digest
	}
	meaning := ""
	if r.Rules != "" {
		if rules, err := ParseRules(r.Rules); err == nil {
			meaning = rules.meaning
		}
	}
	text := make([]byte, 0, 256)
	for _, part := range []string{r.MazeHash, meaning, r.evidence} {
		text = append(append(text, part...), 0)
	}
	sum := sha256.Sum256(text)
	return Digest(sum[:])
}

// Digest returns the digest that the job's result will have.
func (j *Job) Digest() Digest {
	r := j.conclude(Failed, solver.Result{})
	return DigestOf(&r)
}

// FailedResult returns the result of a job that mazeq gave up on.
func (j *Job) FailedResult(code solver.Code, reason string) Result {
	return j.conclude(Failed, solver.Result{Code: code, Reason: reason})
}

// LostResult returns the result of a job of which only the identity is left.
func LostResult(batch, id string, digest Digest, reason string) Result {
	j := Job{Batch: batch, ID: id}
	j.EnforceLimits()
	r := j.FailedResult(Crashed, reason)
	r.digest = &digest
	return r
}

// Redo returns the job of a stored result, if that holds all of it.
func Redo(r *Result) (j Job, ok bool) {
	j = Job{Batch: r.Batch, ID: r.ID, Maze: r.Maze, Analyze: r.Analyze}
	if meta := jsontext.Value(r.Meta); meta.Compact() == nil { // jsonb adds spaces, which could pass the limit
		j.Meta = string(meta)
	}
	j.EnforceLimits()
	var err error
	j.Rules, err = ParseRules(r.Rules)
	return j, err == nil && j.Fault == nil && j.Maze != ""
}

// Unstorable returns what to save in place of a result that Postgres refused:
// the same job as invalid, with nothing in it but ASCII.
func Unstorable(refused *Result, cause error) Result {
	ascii := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r < ' ' || r > '~' {
				return '?'
			}
			return r
		}, text)
	}
	j := Job{Batch: ascii(refused.Batch), ID: ascii(refused.ID)}
	r := j.conclude(Invalid, solver.Result{Code: BadJob, Reason: ascii("Postgres refused the job: " + cause.Error())})
	r.Worker, r.SubmittedAt, r.digest = refused.Worker, refused.SubmittedAt, new(DigestOf(refused))
	return r
}

func (j *Job) conclude(status Status, answer solver.Result) Result {
	r := Result{
		Batch: j.Batch, ID: j.ID, Meta: j.Meta, Status: status, Result: answer, Analyze: j.Analyze,
		Maze: j.Maze, FinishedAt: time.Now(),
	}
	if j.Rules != nil {
		r.Rules = j.Rules.JSON
	}
	if j.Fault != nil {
		r.evidence = j.Fault.Evidence
	}
	if !status.Answered() {
		r.Maze, r.Reason = Storable(r.Maze), Storable(r.Reason)
	}
	if r.Maze == "" {
		return r
	}
	r.MazeHash = Hash(r.Maze)
	if status != Invalid || r.Code == solver.BadSymbol || r.Code == solver.NoStart || r.Code == solver.ManyStarts {
		firstRow, _, _ := strings.Cut(r.Maze, "\n")
		r.Height, r.Width = strings.Count(r.Maze, "\n")+1, utf8.RuneCountInString(firstRow)
	}
	return r
}
