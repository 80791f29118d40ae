package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// standFor is well under the lease, so that a frozen worker's request is not
	// handed the same messages again.
	standFor = time.Second

	// fetchBytes bounds what is on its way, whose leases nobody renews.
	fetchBytes = 3 << 19
)

// A puller makes one request at a time of one consumer.
//
// The client's Fetch will not do. It stops listening when a request expires, so
// a message that is still crossing a slow link never arrives. And it takes an
// empty message with a header named Status for the server's own word.
type puller struct {
	queue   *Queue
	lane    lane
	deliver func(*nats.Msg, *nats.MsgMetadata)
	ended   chan<- struct{}

	inbox        string
	subscription *nats.Subscription

	mu       sync.Mutex
	config   jetstream.ConsumerConfig
	open     *request
	requests int
	failure  error // of a standing request, for the next fetch to report
}

type request struct {
	Batch    int   `json:"batch"`
	MaxBytes int   `json:"max_bytes,omitzero"`
	NoWait   bool  `json:"no_wait,omitzero"`
	Expires  int64 `json:"expires,omitzero"` // in nanoseconds

	reply   string
	overdue *time.Timer
	done    chan struct{}
	got     int
	err     error
}

func (p *puller) listen() (err error) {
	p.inbox = p.queue.conn.NewInbox()
	p.subscription, err = p.queue.conn.Subscribe(p.inbox+".*", p.receive)
	if err != nil {
		return err
	}
	return p.subscription.SetPendingLimits(-1, -1) // the requests are the bound
}

func (p *puller) configure(config jetstream.ConsumerConfig) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.config, p.failure = config, nil
}

// fetch asks for what is waiting now, unless a request is standing.
func (p *puller) fetch(ctx context.Context, n int) (got bool, err error) {
	p.mu.Lock()
	r, err := p.open, p.failure
	if r == nil && err == nil {
		r = p.send(&request{NoWait: true, Batch: within(n, p.config.MaxRequestBatch), MaxBytes: within(fetchBytes, p.config.MaxRequestMaxBytes)})
	}
	p.mu.Unlock()
	if err != nil || !r.NoWait {
		return false, err
	}
	select {
	case <-r.done:
		return r.got > 0, r.err
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// stand asks for the next message to come, of any size.
func (p *puller) stand() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open == nil {
		p.send(&request{Batch: 1, Expires: within(standFor, p.config.MaxRequestExpires).Nanoseconds()})
	}
}

// within applies a consumer's limit, which is 0 if it has none.
func within[T ~int | ~int64](n, limit T) T { return min(n, cmp.Or(limit, n)) }

func (p *puller) asking() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.open != nil
}

func (p *puller) send(r *request) *request {
	p.requests++
	p.open = r
	r.reply, r.done = fmt.Sprint(p.inbox, ".", p.requests), make(chan struct{})
	r.overdue = time.AfterFunc(time.Duration(r.Expires)+time.Second, func() { p.giveUp(r) })
	body, _ := json.Marshal(r) // numbers cannot fail
	if err := p.queue.conn.PublishRequest(p.queue.api("CONSUMER.MSG.NEXT."+Stream+"."+p.config.Durable), r.reply, body); err != nil {
		p.end(r, err)
	}
	return r
}

// giveUp ends a request that the server has lost. The answer to a ping queues
// behind whatever is on its way, so a slow link gets all the time that it needs.
func (p *puller) giveUp(r *request) {
	err := p.queue.conn.FlushTimeout(downloadTimeout)
	select {
	case <-r.done:
	case <-time.After(time.Second):
		p.mu.Lock()
		defer p.mu.Unlock()
		p.end(r, cmp.Or(err, errors.New("the consumer did not answer")))
	}
}

func (p *puller) end(r *request, err error) {
	if r == nil || r != p.open {
		return
	}
	p.open, r.err = nil, err
	if !r.NoWait {
		p.failure = err
		signal(p.ended)
	}
	r.overdue.Stop()
	close(r.done)
}

func (p *puller) receive(msg *nats.Msg) {
	about, err := msg.Metadata()
	isJob := err == nil
	if isJob {
		p.deliver(msg, about)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch r := p.open; {
	case r == nil:
	case isJob:
		r.got++
		if r.got == r.Batch {
			p.end(r, nil)
		}
	case msg.Subject == r.reply:
		p.end(r, statusError(msg.Header.Get("Status"), msg.Header.Get("Description")))
	}
}

// statusError is nil for the ways in which a request ends when all is well.
func statusError(status, description string) error {
	switch {
	case status == "404", status == "408", description == "Batch Completed", strings.Contains(description, "Exceeds MaxBytes"):
		return nil
	case status == "503":
		return nats.ErrNoResponders
	}
	return fmt.Errorf("the consumer answered %s %s", status, description)
}

func (p *puller) close() {
	_ = p.subscription.Drain() // what is on its way still arrives, to be handed back
	p.mu.Lock()
	defer p.mu.Unlock()
	p.end(p.open, nil)
}
