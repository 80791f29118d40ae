package job

import (
	"crypto/sha256"
	"encoding/hex"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

// Hash returns the hex SHA-256 of a maze.
func Hash(maze string) string {
	sum := sha256.Sum256(unsafe.Slice(unsafe.StringData(maze), len(maze))) // read only, and a copy could be 64 MiB
	return hex.EncodeToString(sum[:])
}

// A Digest stands for a job's maze and rules, and for its answer and meta if it
// has an answer. With its batch and id, it is the job's identity. Digests are
// stored, so the recipe can only grow by parts that count when they are set.
type Digest [16]byte

// Digest returns the job's digest.
func (j *Job) Digest() Digest {
	if j.Maze == "" {
		return j.DigestWith("")
	}
	return j.DigestWith(Hash(Storable(j.Maze)))
}

// DigestWith is Digest for a caller that has the maze's hash already.
func (j *Job) DigestWith(mazeHash string) Digest {
	var meaning, evidence string
	if j.Rules != nil {
		meaning = j.Rules.meaning
	}
	if j.Fault != nil {
		evidence = j.Fault.Evidence
	}
	text := appendParts(make([]byte, 0, 256), mazeHash, meaning, evidence)
	if j.Answer != nil {
		text = appendParts(text, Hash(*j.Answer), CompactMeta(j.Meta))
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
