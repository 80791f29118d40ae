package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/db"
)

// AppendChange appends a line such as "broke    cellar: 12 moves -> unsolvable".
func AppendChange(dst []byte, c db.Change) []byte {
	dst = fmt.Appendf(dst, "%-8s %s: ", c.Kind, Line(c.ID))
	if c.Old != nil && c.New != nil {
		return append(dst, describe(c.Old)+" -> "+describe(c.New)+"\n"...)
	}
	return append(dst, describe(cmp.Or(c.Old, c.New))+"\n"...)
}

func describe(s *db.Side) string {
	switch length := Length(int64(s.Steps.Int32), "move", s.Cost.Float64, s.MaybeLonger); {
	case s.Losable.Bool:
		return length + ", losable"
	case s.Steps.Valid:
		return length
	}
	return Line(s.Status)
}

// AppendChangeJSON appends a change as an object on a line.
func AppendChangeJSON(dst []byte, c db.Change) []byte {
	dst = quote(append(dst, `{"id":`...), []byte(c.ID))
	dst = quote(append(dst, `,"change":`...), []byte(c.Kind))
	dst = appendSide(append(dst, `,"old":`...), c.Old)
	dst = appendSide(append(dst, `,"new":`...), c.New)
	return append(dst, "}\n"...)
}

func appendSide(dst []byte, s *db.Side) []byte {
	if s == nil {
		return append(dst, "null"...)
	}
	steps, _ := s.Steps.MarshalJSON() // none can fail
	cost, _ := s.Cost.MarshalJSON()
	losable, _ := s.Losable.MarshalJSON()
	shortest := "null"
	if s.Steps.Valid {
		shortest = strconv.FormatBool(!s.MaybeLonger)
	}
	dst = quote(append(dst, `{"status":`...), []byte(s.Status))
	return fmt.Appendf(dst, `,"steps":%s,"cost":%s,"shortest":%s,"losable":%s}`, steps, cost, shortest, losable)
}

// Changes sums up how many ids changed in each way, and how many did not.
func Changes(counts map[db.Kind]int64) string {
	var parts []string
	var changed int64
	for _, kind := range db.Kinds {
		if n := counts[kind]; n > 0 {
			parts = append(parts, humanize.Comma(n)+" "+string(kind))
			changed += n
		}
	}
	if changed == 0 {
		return "No change in " + Count(counts[""], "id") + "."
	}
	return fmt.Sprintf("%s of %s changed: %s.", humanize.Comma(changed), Count(changed+counts[""], "id"), strings.Join(parts, ", "))
}
