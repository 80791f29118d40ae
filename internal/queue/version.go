package queue

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// oldestServer is the first NATS that keeps a work queue whole when it has several
// filtered consumers (nats-server issue 5612). A single server is held to it too,
// since it may be a leaf of a cluster, or join one.
const oldestServer = "2.10.19"

func checkVersion(version string) error {
	// A release candidate comes before its release.
	if slices.Compare(versionNumbers(version), versionNumbers(oldestServer)) < 0 || strings.HasPrefix(version, oldestServer+"-") {
		return fmt.Errorf("version %s %w: clusters before %[3]s delete queued messages when they restart; upgrade NATS to %[3]s or later", version, ErrUnsafe, oldestServer)
	}
	return nil
}

func versionNumbers(version string) []int {
	numbers := make([]int, 3)
	_, _ = fmt.Sscanf(version, "%d.%d.%d", &numbers[0], &numbers[1], &numbers[2]) // what is missing counts as 0
	return numbers
}

// vetted is JetStream that checks the server's version before it opens a stream
// or takes a job. A connection may come up late, or move to another server.
type vetted struct{ jetstream.JetStream }

func (v vetted) check() error {
	version := v.Conn().ConnectedServerVersion()
	if version == "" {
		return nats.ErrDisconnected
	}
	return checkVersion(version)
}

func (v vetted) Stream(ctx context.Context, name string) (jetstream.Stream, error) {
	if err := v.check(); err != nil {
		return nil, err
	}
	return v.JetStream.Stream(ctx, name)
}

func (v vetted) PublishMsg(ctx context.Context, msg *nats.Msg, options ...jetstream.PublishOpt) (*jetstream.PubAck, error) {
	if err := v.check(); err != nil {
		return nil, err
	}
	return v.JetStream.PublishMsg(ctx, msg, options...)
}
