package db

import (
	"context"
	"io"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/db/column"
)

const (
	copyHeader = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00" // no flags, no extension
	chunkBytes = 64 << 10
)

var chunks = sync.Pool{New: func() any { return new([]byte) }}

// copyRows sends some SQL to run first along with the rows, if there are any.
func copyRows(ctx context.Context, conn *pgx.Conn, first string, rows []row, shared sharedMazes) error {
	if len(rows) == 0 {
		return nil
	}
	source := &copySource{rows: rows, shared: shared, chunk: chunks.Get().(*[]byte), unread: []byte(copyHeader)}
	defer source.close()
	_, err := conn.PgConn().CopyFrom(ctx, source, first+"COPY mazeq.result_rows ("+column.Stored.Names()+") FROM STDIN (FORMAT binary)")
	return err
}

// A copySource encodes rows as they are read, so that Postgres works on one
// chunk while the next is being made.
type copySource struct {
	mu     sync.Mutex
	rows   []row
	shared sharedMazes // which the rows leave out
	chunk  *[]byte
	unread []byte
}

// close gives the rows back to the caller. After an error, pgx may still be reading.
func (c *copySource) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cap(*c.chunk) <= 2*chunkBytes {
		chunks.Put(c.chunk)
	}
	c.chunk = nil
}

func (c *copySource) Read(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.chunk == nil {
		return 0, io.ErrClosedPipe
	}
	if len(c.unread) == 0 && len(c.rows) == 0 {
		return 0, io.EOF
	}
	if len(c.unread) == 0 {
		c.encode(len(p))
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// encode takes at least one row, and as many as should fit in size bytes.
func (c *copySource) encode(size int) {
	const shortColumns = 2048
	chunk := (*c.chunk)[:0]
	for ; len(c.rows) > 0; c.rows = c.rows[1:] {
		r := c.rows[0].result
		left := c.shared[mazeKey{r.Batch, r.MazeHash}]
		if len(chunk) > 0 && len(chunk)+c.rows[0].Bytes-len(left)+shortColumns >= size {
			break
		}
		if left != "" {
			r = new(*r)
			r.Maze = ""
		}
		chunk = column.Stored.AppendRow(chunk, r)
	}
	*c.chunk, c.unread = chunk, chunk
}
