package job

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// AppendJSON appends a result as the object that "mazeq solve --json" prints.
// It is written out by hand because reflection would take as long as the solve.
func AppendJSON(dst []byte, r *Result) []byte {
	has := ColumnsOf(r)
	o := object(append(dst, '{'))
	o.text("id", r.ID, true)
	if o.field("meta", r.Meta != "") {
		meta := jsontext.Value(r.Meta)
		_ = meta.Compact() // EnforceLimits has parsed it
		o = append(o, meta...)
	}
	o.plain("status", string(r.Status), true)
	o.number("steps", r.Steps, has.Route)
	o.plain("route", r.Route, has.Route)
	o.text("key_order", r.KeyOrder, has.Route)
	o.text("reason_code", string(r.Code), !has.Route)
	o.text("reason", r.Reason, !has.Route)
	o.text("reachable_keys", r.ReachableKeys, has.Region)
	o.text("blocked_doors", r.BlockedDoors, has.Region)
	o.number("reachable_cells", r.ReachableCells, has.Region)
	o.text("needed_keys", r.NeededKeys, has.NeededKeys)
	o.number("open_steps", r.OpenSteps, has.OpenSteps)
	o.number("height", r.Height, r.Height > 0)
	o.number("width", r.Width, r.Width > 0)
	o.plain("maze_hash", r.MazeHash, r.MazeHash != "")
	return append(o, '}')
}

type object []byte

// field starts a field, and ends it as null unless it is set.
func (o *object) field(name string, set bool) bool {
	b := *o
	if b[len(b)-1] != '{' {
		b = append(b, ',')
	}
	b = append(append(append(b, '"'), name...), '"', ':')
	if !set {
		b = append(b, "null"...)
	}
	*o = b
	return set
}

func (o *object) text(name, value string, set bool) {
	if o.field(name, set) {
		*o, _ = jsontext.AppendQuote(*o, value) // fails only on invalid UTF-8, which a Result never holds
	}
}

// plain is text for a value that needs no escapes.
func (o *object) plain(name, value string, set bool) {
	if o.field(name, set) {
		*o = append(append(append(*o, '"'), value...), '"')
	}
}

func (o *object) number(name string, value int, set bool) {
	if o.field(name, set) {
		*o = strconv.AppendInt(*o, int64(value), 10)
	}
}
