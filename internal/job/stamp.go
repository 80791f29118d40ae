package job

import "crypto/rand"

// A Stamp is the place of a message in the stream, as the stream gave it.
type Stamp struct {
	Sequence uint64
	UnixNano int64
}

// Covers reports whether the stream had accepted a message by the time of s.
// The sequence decides. The time only tells a stream that was made again, and
// counts from 1 once more, from the old one.
func (s Stamp) Covers(message Stamp) bool {
	return message.Sequence <= s.Sequence && message.UnixNano <= s.UnixNano
}

// A Submission names the jobs that one command or call sent. Zero names none.
type Submission [16]byte

// NewSubmission returns a name that has not been used before.
func NewSubmission() (s Submission) {
	rand.Read(s[:])
	return s
}

// A Whole says that the stream has accepted all of an input.
type Whole struct {
	Began   int64 // in Unix nanoseconds by the stream's clock, no later than its first message
	Batches []string
}
