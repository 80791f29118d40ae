package queue

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/job"
)

// A submitter may have no database, so it tells the workers that its input was
// accepted whole with a seal, at the end of a frame that follows all its others.
// That is the frame of the last jobs if it is known to be, and else one with none.

// maxSealed is how many batches one seal names.
const maxSealed = 16

// An account is what a source has given.
type account struct {
	sent   int64
	total  atomic.Int64 // 0 until the source has ended well
	sealed bool

	mu      sync.Mutex // held to change the rest, and by other goroutines to read it
	began   int64
	batches map[string]bool
}

func (a *account) begin(at job.Stamp) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.began, a.batches = at.UnixNano, map[string]bool{}
}

func (a *account) of(source job.Source) job.Source {
	return func(emit func(job.Job) error) error {
		var total int64
		err := source(func(j job.Job) error {
			total++
			return emit(j)
		})
		if err == nil {
			a.total.Store(total)
		}
		return err
	}
}

// add reports whether some jobs are surely the last.
func (a *account) add(jobs []job.Job) (last bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for j := range job.Leaders(jobs) {
		a.batches[j.Batch] = true
	}
	a.sent += int64(len(jobs))
	return a.sent == a.total.Load()
}

// Whole describes the input that has been sent so far, and so all of it once
// [Publisher.Publish] has succeeded. Any goroutine may call it.
func (p *Publisher) Whole() job.Whole {
	p.account.mu.Lock()
	defer p.account.mu.Unlock()
	return job.Whole{Began: p.account.began, Batches: slices.Sorted(maps.Keys(p.account.batches))}
}

// sendSeals follows the acceptance of every job.
func (p *Publisher) sendSeals(ctx context.Context) error {
	for batches := range slices.Chunk(p.Whole().Batches, maxSealed) {
		to := address{lane: p.lane(), queue: p.Queue.config.Name, Label: Label{Submission: p.Submission}}
		if len(batches) == 1 {
			to.Batch = batches[0]
		}
		frame := appendSeal(EncodeFrame(nil), job.Whole{Began: p.account.began, Batches: batches})
		if _, err := p.publish(ctx, &nats.Msg{Subject: to.String(), Data: frame}); err != nil {
			return err
		}
	}
	return nil
}

func appendSeal(frame []byte, whole job.Whole) []byte {
	w := frameWriter{frame: frame}
	w.number(whole.Began)
	w.number(int64(len(whole.Batches)))
	w.text(whole.Batches...)
	return w.frame
}

func (r *frameReader) seal() (whole job.Whole) {
	whole.Began = int64(r.number())
	for range r.count() {
		batch := r.text()
		if job.CheckName("batch", batch) != nil { // Postgres would refuse it
			r.fail(errDamaged)
		}
		whole.Batches = append(whole.Batches, batch)
	}
	return whole
}
