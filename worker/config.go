package worker

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/queue"
)

// Config sets up a Worker. The zero value works with servers on this host.
type Config struct {
	// NATSURL is one server, or several with commas between.
	// Default: nats://127.0.0.1:4222.
	NATSURL string

	// NATSOptions add credentials and TLS settings. Default: none.
	NATSOptions []nats.Option

	// JetStreamDomain is where the streams are, as seen from a leaf node.
	// Default: on the servers of NATSURL.
	JetStreamDomain string

	// DatabaseURL names the Postgres database. Default: the PG* variables.
	DatabaseURL string

	// Queue is the queue to work. Default: "default".
	Queue string

	// Replicas is how many servers keep a copy of the streams.
	// Default: as many as do now, and 1 for new streams.
	Replicas int

	// Concurrency is how many mazes are solved at once. Default: GOMAXPROCS.
	Concurrency int

	// TimeLimit is how long one job may take, with its grading and analysis.
	// Default: one minute.
	TimeLimit time.Duration

	// MemoryLimit is the bytes that all searches share. A large maze waits its
	// turn, and one that needs more than all of it is failed. Default: 512 MiB.
	MemoryLimit int64

	// Grace is how long the jobs in hand get to finish once Run's context has
	// ended. Default: 20 seconds.
	Grace time.Duration

	// Logger gets the start, the stop and any trouble. Default: slog.Default().
	Logger *slog.Logger
}

func (c Config) withDefaults() (Config, error) {
	c.NATSURL = cmp.Or(c.NATSURL, nats.DefaultURL)
	c.Queue = cmp.Or(c.Queue, queue.DefaultQueue)
	c.Concurrency = cmp.Or(c.Concurrency, runtime.GOMAXPROCS(0))
	c.TimeLimit = cmp.Or(c.TimeLimit, runner.DefaultTimeLimit)
	c.MemoryLimit = cmp.Or(c.MemoryLimit, runner.DefaultMemory)
	c.Grace = cmp.Or(c.Grace, 20*time.Second)
	c.Logger = cmp.Or(c.Logger, slog.Default())

	notNegative := func(field string, value int64) error {
		if value < 0 {
			return fmt.Errorf("worker: Config.%s must not be negative", field)
		}
		return nil
	}
	return c, errors.Join(
		queue.CheckName(c.Queue),
		notNegative("Replicas", int64(c.Replicas)),
		notNegative("Concurrency", int64(c.Concurrency)),
		notNegative("TimeLimit", int64(c.TimeLimit)),
		notNegative("MemoryLimit", c.MemoryLimit),
		notNegative("Grace", int64(c.Grace)),
	)
}

// newName is unique even among containers that all have one host name and process id.
func newName() string {
	host, _ := os.Hostname() // an empty one does no harm
	return job.Storable(fmt.Sprintf("%s-%d-%s", host, os.Getpid(), strings.ToLower(rand.Text()[:5])))
}
