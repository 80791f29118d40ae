package job

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

// Hash returns the hex SHA-256 of a maze.
func Hash(maze string) string {
	sum := sha256.Sum256(unsafe.Slice(unsafe.StringData(maze), len(maze))) // read only, and a copy could be 64 MiB
	return hex.EncodeToString(sum[:])
}

// A Digest stands for a job's maze, rules and sample, and for its answer, meta and
// grading if it is graded. With its batch and id, it is the job's identity. Digests are
// stored, so the recipe can only grow by parts that count when they are set.
type Digest [16]byte

// An Identity is what a batch, an id and a digest stand for, but for the sample.
// It is far quicker to compare than a digest is to make.
type Identity struct {
	Name
	Version Version

	answer, meta       string
	hasAnswer, missing bool
}

// A Version is the level of a job and its grading: what all the answers to it have in common.
type Version struct{ maze, meaning, evidence, grading string }

// Version returns the job's.
func (j *Job) Version() Version {
	v := Version{maze: j.Maze, grading: j.Grading.String()}
	if j.Rules != nil {
		v.meaning = j.Rules.meaning()
	}
	if j.Fault != nil {
		v.evidence = j.Fault.Evidence
	}
	return v
}

// A Name is a batch and an id, which may be sent with one version after another.
type Name struct{ Batch, ID string }

// Name returns the job's.
func (j *Job) Name() Name { return Name{j.Batch, j.ID} }

// Supersedes reports whether it matters that a job comes after another of its name:
// it has another version, or a meta that the row of both should have.
func (j *Job) Supersedes(earlier *Job) bool {
	return j.Version() != earlier.Version() || j.Graded() != earlier.Graded() || !j.Graded() && j.Meta != earlier.Meta
}

// Identity returns the job's.
func (j *Job) Identity() Identity {
	id := Identity{Name: j.Name(), Version: j.Version(), hasAnswer: j.Answer != nil, missing: j.Missing}
	if id.hasAnswer {
		id.answer = *j.Answer
	}
	if j.Graded() {
		id.meta = CompactMeta(j.Meta)
	}
	return id
}

// Digest returns the job's digest.
func (j *Job) Digest() Digest {
	if j.Maze == "" {
		return j.DigestWith("")
	}
	return j.DigestWith(Hash(Storable(j.Maze)))
}

// DigestWith is Digest for a caller that has the maze's hash already.
func (j *Job) DigestWith(mazeHash string) Digest {
	id := j.Identity()
	text := appendParts(make([]byte, 0, 256), mazeHash, id.Version.meaning, id.Version.evidence)
	if id.hasAnswer {
		text = appendParts(text, Hash(id.answer), id.meta)
	} else if id.missing {
		text = appendParts(text, "missing", id.meta)
	}
	if j.Sample > 1 {
		text = appendParts(text, "sample="+strconv.Itoa(j.Sample))
	}
	if j.Grading != nil {
		text = appendParts(text, "grading="+j.Grading.JSON)
	}
	sum := sha256.Sum256(text)
	return Digest(sum[:])
}

func appendParts(text []byte, parts ...string) []byte {
	for _, part := range parts {
		text = append(append(text, part...), 0)
	}
	return text
}

// CompactMeta drops the white space between the tokens of some JSON. It leaves
// other text as it is.
func CompactMeta(meta string) string {
	value := jsontext.Value(meta)
	if meta == "" || value.Compact() != nil {
		return meta
	}
	return string(value)
}
