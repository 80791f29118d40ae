package db

import (
	"context"
	"encoding/binary"
	"errors"
	"strings"
	"unsafe"

	"github.com/jackc/pgx/v5"
)

// A row is mostly its maze, so reading a million takes many seconds. Each commit
// therefore adds to mazeq.briefs some 70 bytes on each row that it stored:
//
//	brief = version maze steps trap replaces digest id kind
//
// The first four are little-endian, of 8, 8, 4 and 4 bytes, replaces is a byte, and
// the digest 16. A text is its uvarint length and its bytes. Briefs are only added, so they
// cost a commit no look-up, and say nothing of which version is the newest.
const briefFixed = 41

// A Brief is what a summary needs of a result, beyond its id and its counts.
type Brief struct {
	Version, Maze         [8]byte // the start of each hash
	Steps, TrapSteps      int32   // the fewest, or -1 where that is not known
	Status, Verdict, Code string
	Repair                string // see repairColumn
	Form                  Form
}

type brief struct {
	id, kind         string
	digest           [16]byte
	version, maze    uint64
	steps, trapSteps int32
	replaces         bool // a row that had a brief already
}

// A kind has the columns that results are counted by. The code is last, since
// another client's frame may put any text there.
const kindColumn = `concat(status, ',', CASE losable WHEN true THEN 'y' WHEN false THEN 'n' END, ',',
	CASE WHEN answer IS NOT NULL OR answer_missing THEN 'y' END, CASE WHEN ` + correctRow + ` THEN 'c' END, ',',
	verdict, ',', ` + formColumn + `, ',', ` + repairColumn + `, ',', reason_code)`

type kind struct{ status, losable, graded, verdict, form, repair, code string }

func parseKind(text string) kind {
	var parts [7]string
	copy(parts[:], strings.SplitN(text, ",", len(parts)))
	return kind{parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]}
}

func appendBrief(dst []byte, h *Head, replaces bool) []byte {
	dst = append(append(dst, h.Version[:]...), h.Maze[:]...)
	dst = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, uint32(h.Steps)), uint32(h.TrapSteps))
	dst = append(dst, 0)
	if replaces {
		dst[len(dst)-1] = 1
	}
	dst = append(dst, h.Digest[:]...)
	dst = append(binary.AppendUvarint(dst, uint64(len(h.ID))), h.ID...)
	kind := [...]string{
		h.Status, ",", "y"[:h.Counts.Losable], "n"[:h.Counts.Unlosable], ",", "y"[:h.Counts.Answers], "c"[:h.Counts.Correct], ",",
		h.Verdict, ",", string(h.Form), ",", h.Repair, ",", h.Code,
	}
	length := 0
	for _, part := range kind {
		length += len(part)
	}
	dst = binary.AppendUvarint(dst, uint64(length))
	for _, part := range kind {
		dst = append(dst, part...)
	}
	return dst
}

// queueBriefs adds those of some rows, in one row for each run of a batch.
func queueBriefs(statements *pgx.Batch, rows []row) {
	const usual = 80 // bytes
	briefs := make([]byte, 0, usual*len(rows))
	for i := range rows {
		briefs = appendBrief(briefs, &rows[i].Head, rows[i].replaces)
		if i+1 == len(rows) || rows[i+1].Batch != rows[i].Batch {
			statements.Queue("INSERT INTO mazeq.briefs VALUES ($1, $2)", rows[i].Batch, briefs)
			briefs = briefs[len(briefs):]
		}
	}
}

var errBadBrief = errors.New("mazeq.briefs is damaged")

// eachBrief reads those of a batch. Their texts last only for the call.
func eachBrief(ctx context.Context, tx pgx.Tx, batch string, each func(*brief)) error {
	rows, _ := tx.Query(ctx, "SELECT briefs FROM mazeq.briefs WHERE batch = $1", pgx.QueryResultFormats{pgx.BinaryFormatCode}, batch)
	defer rows.Close()
	var b brief
	for rows.Next() {
		for rest := rows.RawValues()[0]; len(rest) > 0; {
			if len(rest) < briefFixed {
				return errBadBrief
			}
			order := binary.LittleEndian
			b.version, b.maze = order.Uint64(rest), order.Uint64(rest[8:])
			b.steps, b.trapSteps, b.replaces = int32(order.Uint32(rest[16:])), int32(order.Uint32(rest[20:])), rest[24] != 0
			b.digest, rest = [16]byte(rest[25:]), rest[briefFixed:]
			for _, text := range [...]*string{&b.id, &b.kind} {
				length, width := binary.Uvarint(rest)
				if width <= 0 || length > uint64(len(rest)-width) {
					return errBadBrief
				}
				*text, rest = unsafe.String(unsafe.SliceData(rest[width:]), length), rest[width+int(length):]
			}
			each(&b)
		}
	}
	return rows.Err()
}
