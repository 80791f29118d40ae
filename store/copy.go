package store

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"io"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// pgx's CopyFrom would box each of the 25 values of a row and look up its
// codec, which costs about as much as solving the maze. This writes COPY's
// binary format directly.

const copyStatement = `COPY mazeq.result_rows (
	batch, id, digest, meta, status, steps, route, key_order, reason_code, reason,
	reachable_keys, blocked_doors, reachable_cells, wants_analysis, needed_keys, open_steps,
	maze, rules, height, width, maze_hash, worker, solve_us, submitted_at, finished_at
) FROM STDIN (FORMAT binary)`

func (f *fields) row(r row) {
	has := job.ColumnsOf(r.Result)
	*f = binary.BigEndian.AppendUint16(*f, 25)
	f.text(r.Batch, true)
	f.text(r.ID, true)
	f.text(string(r.digest[:]), true)
	if f.start(1+len(r.Meta), r.Meta != "") {
		*f = append(append(*f, 1), r.Meta...) // 1 is jsonb's version
	}
	f.text(string(r.Status), true)
	f.integer(r.Steps, has.Route)
	f.text(r.Route, has.Route)
	f.text(r.KeyOrder, has.Route)
	f.text(string(r.Code), !has.Route)
	f.text(r.Reason, !has.Route)
	f.text(r.ReachableKeys, has.Region)
	f.text(r.BlockedDoors, has.Region)
	f.integer(r.ReachableCells, has.Region)
	f.boolean(r.Analyze)
	f.text(r.NeededKeys, has.NeededKeys)
	f.integer(r.OpenSteps, has.OpenSteps)
	f.text(r.Maze, r.Maze != "")
	f.text(r.Rules, r.Rules != "")
	f.integer(r.Height, r.Height > 0)
	f.integer(r.Width, r.Width > 0)
	hash, _ := hex.AppendDecode(make([]byte, 0, 32), []byte(r.MazeHash))
	f.text(string(hash), len(hash) > 0)
	f.text(r.Worker, true)
	f.bigint(r.SolveTime.Microseconds())
	f.timestamp(r.SubmittedAt)
	f.timestamp(r.FinishedAt)
}

// fields is data in COPY's binary format.
type fields []byte

// start writes a field's length, or NULL unless it is set.
func (f *fields) start(length int, set bool) bool {
	if !set {
		length = -1
	}
	*f = binary.BigEndian.AppendUint32(*f, uint32(length))
	return set
}

func (f *fields) text(value string, set bool) {
	if f.start(len(value), set) {
		*f = append(*f, value...)
	}
}

func (f *fields) integer(value int, set bool) {
	if f.start(4, set) {
		*f = binary.BigEndian.AppendUint32(*f, uint32(value))
	}
}

func (f *fields) boolean(value bool) {
	if value {
		f.text("\x01", true)
	} else {
		f.text("\x00", true)
	}
}

func (f *fields) bigint(value int64) {
	f.start(8, true)
	*f = binary.BigEndian.AppendUint64(*f, uint64(value))
}

func (f *fields) timestamp(t time.Time) {
	const epoch = 946684800e6 // 2000-01-01, in Unix microseconds
	f.bigint(t.UnixMicro() - epoch)
}

const chunkBytes = 64 << 10

var chunks = sync.Pool{New: func() any { return new(fields) }}

// A copySource encodes rows as they are read, so that Postgres works on one
// chunk while the next is being made.
type copySource struct {
	rows   []row
	chunk  *fields
	unread []byte
}

func (c *copySource) Read(p []byte) (int, error) {
	if len(c.unread) == 0 {
		if len(c.rows) == 0 {
			return 0, io.EOF
		}
		*c.chunk = (*c.chunk)[:0]
		for len(c.rows) > 0 && len(*c.chunk)+len(c.rows[0].Maze)+2048 < len(p) || len(*c.chunk) == 0 {
			c.chunk.row(c.rows[0])
			c.rows = c.rows[1:]
		}
		c.unread = *c.chunk
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// copyRows sends some SQL to run first along with the rows, if there are any.
func copyRows(ctx context.Context, conn *pgx.Conn, first string, rows []row) error {
	if len(rows) == 0 {
		return nil
	}
	const header = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00" // no flags, no extension
	source := &copySource{rows: rows, chunk: chunks.Get().(*fields), unread: []byte(header)}
	_, err := conn.PgConn().CopyFrom(ctx, source, first+copyStatement)
	if err == nil && cap(*source.chunk) <= 2*chunkBytes { // after an error, pgx may still be reading
		chunks.Put(source.chunk)
	}
	return err
}
