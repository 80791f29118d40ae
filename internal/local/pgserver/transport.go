package pgserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/dustin/go-humanize"
)

var errBrokeOff = errors.New("it broke off")

// A watchedTransport lets a download take any time while bytes keep coming,
// and says how far it is.
type watchedTransport struct {
	longestSilence, progressEvery time.Duration
	notice                        func(string)
}

func (t watchedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	silence := time.AfterFunc(t.longestSilence, func() { cancel(fmt.Errorf("nothing came for %v", t.longestSilence)) })
	reply, err := http.DefaultTransport.RoundTrip(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	reply.Body = &watchedBody{watchedTransport: t, ReadCloser: reply.Body, silence: silence, size: reply.ContentLength, noticed: time.Now()}
	return reply, nil
}

type watchedBody struct {
	watchedTransport
	io.ReadCloser
	silence    *time.Timer // it also frees the request's context, in the end
	read, size int64       // size is -1 if unknown
	noticed    time.Time
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.silence.Reset(b.longestSilence)
	b.read += int64(n)
	if err != nil && err != io.EOF {
		return n, fmt.Errorf("%w after %s: %w", errBrokeOff, b.progress(), err)
	}
	if time.Since(b.noticed) >= b.progressEvery {
		b.noticed = time.Now()
		b.notice("downloaded " + b.progress())
	}
	return n, err
}

func (b *watchedBody) progress() string {
	if b.size < 0 {
		return humanize.Bytes(uint64(b.read))
	}
	return humanize.Bytes(uint64(b.read)) + " of " + humanize.Bytes(uint64(b.size))
}
