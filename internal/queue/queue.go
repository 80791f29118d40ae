// Package queue is mazeq's use of NATS JetStream: one work-queue stream, with
// two durable pull consumers for each queue name.
package queue

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/retry"
)

// The names in NATS.
const (
	Stream       = "MAZEQ"
	PartsStream  = "MAZEQ_PARTS"
	partsPrefix  = "mazeq.parts."
	DefaultQueue = "default"
)

const (
	requestTimeout = 5 * time.Second // bounds a call that moves little data

	// The connection is given up after this much silence, which is also the time
	// that one message of 1 MiB may take.
	pingEvery, missedPings = 5 * time.Second, 4
	downloadTimeout        = (missedPings + 2) * pingEvery

	// firstSpeed is what a link is taken to move in a second, until it has shown more.
	firstSpeed = 256 << 10
)

// Config says which queue to use, and how to create its streams.
type Config struct {
	URL     string // one, or several with commas between
	Options []nats.Option
	Domain  string // of JetStream; empty for the server's own
	Name    string

	Replicas int   // 0 keeps what the streams have, which is 1 for new ones
	MaxBytes int64 // 0 keeps what the stream has, which is the server's limit for a new one
}

// A Queue is a connection to one named queue. It reconnects for ever.
type Queue struct {
	config Config
	conn   *nats.Conn
	js     jetstream.JetStream
	uplink *retry.Link
	server string // the URL without its credentials
}

var validName = regexp.MustCompile(`^[\w-]{1,64}$`)

// CheckName refuses a name that could not be both a subject's token and a consumer.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("the queue name %q must be 1 to 64 letters, digits, - or _", name)
	}
	return nil
}

// Connect opens a queue. With nats.RetryOnFailedConnect among the options, the
// server need not be up yet.
func Connect(config Config) (*Queue, error) {
	if err := CheckName(config.Name); err != nil {
		return nil, err
	}
	server, err := hosts(config.URL)
	if err != nil {
		return nil, err
	}
	conn, err := nats.Connect(config.URL, append([]nats.Option{
		nats.Name("mazeq"),
		nats.MaxReconnects(-1),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectBufSize(-1), // fail while disconnected: every caller retries
		nats.PingInterval(pingEvery),
		nats.MaxPingsOutstanding(missedPings),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // explain reads LastError
	}, config.Options...)...)
	if errors.Is(err, nats.ErrNoServers) {
		err = errors.New("nothing answers there")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w", server, err)
	}
	q := &Queue{config: config, conn: conn, uplink: retry.NewLink(requestTimeout, firstSpeed), server: server}
	js, err := jetstream.NewWithAPIPrefix(conn, q.api(""))
	if version := conn.ConnectedServerVersion(); err == nil && version != "" {
		err = checkVersion(version)
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("NATS at %s: %w", server, err)
	}
	q.js = vetted{js}
	return q, nil
}

// Name returns the queue's name.
func (q *Queue) Name() string { return q.config.Name }

// api returns the subject of a call to JetStream.
func (q *Queue) api(call string) string {
	if q.config.Domain == "" {
		return jetstream.DefaultAPIPrefix + call
	}
	return "$JS." + q.config.Domain + ".API." + call
}

// hosts names the servers of a URL list. A bare user is a token, so all of the
// credentials go, and a parser's error is not repeated.
func hosts(urls string) (string, error) {
	var names []string
	for text := range strings.SplitSeq(urls, ",") {
		text = strings.TrimSpace(text)
		if !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		u, err := url.Parse(text)
		if err != nil || u.Host == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
			return "", errors.New("the NATS URL cannot be parsed; its form is nats://USER:PASSWORD@HOST:PORT, with special characters percent-encoded")
		}
		names = append(names, u.Host)
	}
	return strings.Join(names, ","), nil
}

// Ping says why the connection is down, or returns nil.
func (q *Queue) Ping() error {
	if q.conn.IsConnected() {
		return nil
	}
	if cause := q.conn.LastError(); cause != nil {
		return fmt.Errorf("cannot connect to NATS at %s: %w", q.server, cause)
	}
	return fmt.Errorf("cannot connect to NATS at %s", q.server)
}

// explain puts an error in terms of its likely cause.
func (q *Queue) explain(action string, err error) error {
	if err == nil {
		return nil
	}
	if down := q.Ping(); down != nil {
		return down
	}
	if last := q.conn.LastError(); errors.Is(last, nats.ErrPermissionViolation) {
		err = last
	} else if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		err = fmt.Errorf("%w; JetStream is off (start nats-server with -js), is starting, has run out of disk, or is in another domain (see --js-domain)", err)
	} else if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w; the server may be overloaded or its disk full, as its log will say", err)
	}
	return fmt.Errorf("NATS at %s: %s: %w", q.server, action, err)
}

// Close sends what is buffered, such as acks, and disconnects.
func (q *Queue) Close() {
	if q.conn.IsConnected() {
		_ = q.conn.FlushTimeout(time.Second) // a lost ack only means a redelivery
	}
	q.conn.Close()
}
