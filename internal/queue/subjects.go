package queue

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/job"
)

// A queue has two lanes in the one stream, each with a durable consumer:
//
//	QUEUE         mazeq.v2.QUEUE[.LABEL], and mazeq.jobs.QUEUE for other clients
//	QUEUE~urgent  mazeq.urgent.QUEUE[.LABEL], which is started first
type lane string

const (
	laneOrdinary lane = "v2"
	laneUrgent   lane = "urgent"
)

var lanes = [...]lane{laneUrgent, laneOrdinary}

const plainPrefix = "mazeq.jobs."

func (l lane) subject(queue string) string { return "mazeq." + string(l) + "." + queue }

func (l lane) filters(queue string) []string {
	filters := []string{l.subject(queue), l.subject(queue) + ".>"}
	if l == laneOrdinary {
		return append(filters, plainPrefix+queue)
	}
	return filters
}

// consumer has a character that no queue's name has, so two never collide.
func (l lane) consumer(queue string) string {
	if l == laneOrdinary {
		return queue
	}
	return queue + "~" + string(l)
}

// isServedBy reports whether a consumer has all the lane's subjects. The position
// of one that lacks some says nothing of the messages on those.
func (l lane) isServedBy(consumer *jetstream.ConsumerInfo, queue string) bool {
	return consumer != nil && slices.Equal(consumer.Config.FilterSubjects, l.filters(queue))
}

// A Label is what the subject of a message says about its jobs. The server
// indexes subjects, so it can count or drop a batch without reading any message.
//
//	LABEL = BATCH.SUBMISSION.JOBS
//
// BATCH is in base64, or _ for jobs of many batches. JOBS is their number, or
// "large" for a pointer to parts. Other clients' messages have the zero Label.
type Label struct {
	Batch      string
	Submission job.Submission
	Jobs       int
}

// IsSeal reports whether the message has a seal and no jobs.
func (l Label) IsSeal() bool { return l.Jobs == 0 && l.Submission != job.Submission{} }

const (
	manyBatches = "_"
	largeJob    = "large"
)

func batchToken(batch string) string {
	if batch == "" {
		return manyBatches
	}
	return base64.RawURLEncoding.EncodeToString([]byte(batch))
}

// An address is a subject of the stream, in parts.
type address struct {
	lane  lane
	queue string
	Label
	large bool
}

func (a address) String() string {
	jobs := strconv.Itoa(a.Jobs)
	if a.large {
		jobs = largeJob
	}
	return fmt.Sprintf("%s.%s.%x.%s", a.lane.subject(a.queue), batchToken(a.Batch), a.Submission, jobs)
}

// parseAddress leaves out a label that it cannot read, since any client can
// publish to any subject.
func parseAddress(subject string) address {
	var tokens [6]string
	copy(tokens[:], strings.SplitN(subject, ".", len(tokens)))
	a := address{lane: laneOrdinary, queue: tokens[2]}
	if lane(tokens[1]) == laneUrgent {
		a.lane = laneUrgent
	}

	submission, _ := hex.DecodeString(tokens[4])
	if len(submission) != len(a.Submission) {
		return a
	}
	a.Submission, a.large = job.Submission(submission), tokens[5] == largeJob
	if batch, err := base64.RawURLEncoding.DecodeString(tokens[3]); err == nil {
		a.Batch = job.Storable(string(batch))
	}
	if jobs, err := strconv.Atoi(tokens[5]); err != nil || jobs != 0 { // a seal may come with none
		a.Jobs = max(jobs, 1)
	}
	return a
}
