package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/nats-io/nats.go/jetstream"
)

// ErrUnsafe marks a stream or consumer whose settings could lose jobs.
var ErrUnsafe = errors.New("could lose jobs")

// The codes of the server's errors that mazeq acts on.
const (
	codeAccountFull   = 10002
	codeServerFull    = 10023
	codeNoStorage     = 10047
	codeStoreFailed   = 10077
	codeNeedsMaxBytes = 10113
)

func codeOf(err error) jetstream.ErrorCode {
	if e, ok := errors.AsType[*jetstream.APIError](err); ok {
		return e.ErrorCode
	}
	return 0
}

// EnsureStreams creates the streams, or brings them up to date and applies the Config.
func (q *Queue) EnsureStreams(ctx context.Context) error {
	jobs, err := q.ensureStream(ctx, jetstream.StreamConfig{
		Name:        Stream,
		Subjects:    []string{plainPrefix + "*", laneOrdinary.subject(">"), laneUrgent.subject(">")},
		Retention:   jetstream.WorkQueuePolicy,
		MaxBytes:    q.config.MaxBytes,
		AllowDirect: true, // spares Own the base64
	}, q.config.MaxBytes)
	if err != nil {
		return q.explain("set up the stream "+Stream, err)
	}
	return q.explain("set up the stream "+PartsStream, q.ensureParts(ctx, max(jobs.MaxBytes, 0)))
}

// ensureParts gives the stream the limit of the first. Where the server cannot
// reserve that twice, publishers keep to it by themselves.
func (q *Queue) ensureParts(ctx context.Context, limit int64) error {
	want := jetstream.StreamConfig{Name: PartsStream, Subjects: []string{partsPrefix + "*"}, MaxBytes: limit}
	_, err := q.ensureStream(ctx, want, q.config.MaxBytes)
	if codeOf(err) != codeNoStorage {
		return err
	}
	want.MaxBytes = 0
	if _, unlimited := q.ensureStream(ctx, want, 0); unlimited != nil {
		return fmt.Errorf("%w; each of the two streams reserves all of --max-queued", err)
	}
	return nil
}

// ensureStream creates a stream as wanted. An existing one keeps its limit if newLimit is 0.
func (q *Queue) ensureStream(ctx context.Context, want jetstream.StreamConfig, newLimit int64) (jetstream.StreamConfig, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	// At a limit, the default policy would drop the jobs that have waited longest.
	want.Discard, want.Storage, want.Replicas = jetstream.DiscardNew, jetstream.FileStorage, q.config.Replicas
	stream, err := q.openStream(ctx, want)
	if err != nil {
		return want, err
	}
	info := stream.CachedInfo()
	have := info.Config
	if have.Retention != want.Retention || have.Discard != want.Discard || have.Storage != want.Storage || have.MaxAge != 0 || have.MaxMsgsPerSubject > 0 {
		return have, fmt.Errorf("it %w: it needs retention %v, discard policy %v, file storage, and no limit on age or per subject", ErrUnsafe, want.Retention, want.Discard)
	}

	next := have
	next.Replicas, next.AllowDirect = cmp.Or(want.Replicas, have.Replicas), have.AllowDirect || want.AllowDirect
	for _, subject := range want.Subjects[1:] { // every release has had the first
		if !slices.Contains(next.Subjects, subject) {
			next.Subjects = append(slices.Clip(next.Subjects), subject)
		}
	}
	if newLimit > 0 {
		if info.State.Bytes > uint64(newLimit) { // the server would drop the excess
			return have, fmt.Errorf("a limit of %d bytes %w, since the stream holds %d now; let workers empty it first", newLimit, ErrUnsafe, info.State.Bytes)
		}
		next.MaxBytes = newLimit
	}
	if !reflect.DeepEqual(next, have) {
		_, err = q.js.UpdateStream(ctx, next)
	}
	return next, err
}

func (q *Queue) openStream(ctx context.Context, want jetstream.StreamConfig) (jetstream.Stream, error) {
	stream, err := q.js.Stream(ctx, want.Name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	stream, err = q.js.CreateStream(ctx, want)
	if err == nil {
		return stream, nil
	}
	if codeOf(err) == codeNeedsMaxBytes {
		return nil, fmt.Errorf("%w; give one with: mazeq migrate --max-queued SIZE", err)
	}
	// Another process may have won the race to create it.
	if existing, again := q.js.Stream(ctx, want.Name); again == nil {
		return existing, nil
	}
	return nil, err
}

// stream looks up a stream, whose CachedInfo is then fresh.
func (q *Queue) stream(ctx context.Context, name string) (jetstream.Stream, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return q.js.Stream(ctx, name)
}

// get reads the first message, from a sequence on, that matches a subject. It
// returns [jetstream.ErrMsgNotFound] if there is none.
func (q *Queue) get(ctx context.Context, stream jetstream.Stream, from uint64, subject string) (*jetstream.RawStreamMsg, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	return stream.GetMsg(ctx, from, jetstream.WithGetMsgSubject(subject))
}
