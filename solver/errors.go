package solver

// A Code is a stable name for why a maze has no route or got no answer.
type Code string

// The codes of an unsolvable [Result]. It has the first that holds.
const (
	NoExit         Code = "no_exit"         // the maze has no exit
	WalledOff      Code = "walled_off"      // no route even with every door and gate open
	BehindExit     Code = "behind_exit"     // an item lies behind an exit that waits for it
	KeyMissing     Code = "key_missing"     // no route even with every key in the maze
	KeyUnreachable Code = "key_unreachable" // a key that would help cannot be had
	KeysRunOut     Code = "keys_run_out"    // there would be a route if no key were used up
	GateShut       Code = "gate_shut"       // there would be a route if the gates stood open
	OneWay         Code = "one_way"         // there would be a route if one-way cells were floor
	BoxStuck       Code = "box_stuck"       // there would be a route if there were no boxes or targets
	CannotStop     Code = "cannot_stop"     // there would be a route if ice were floor
	Undiagnosed    Code = "undiagnosed"     // there is no route, and the cause was not found
)

// The codes of an [Error].
const (
	BadRules    Code = "bad_rules"    // the rules contradict themselves
	BadShape    Code = "bad_shape"    // no cells, rows of unequal length, or a place that does not fit
	BadSymbol   Code = "bad_symbol"   // a symbol that the rules do not name
	NoStart     Code = "no_start"     // the maze has no start
	ManyStarts  Code = "many_starts"  // the maze has more than one
	BadPortal   Code = "bad_portal"   // a portal's symbol does not occur twice
	TooLarge    Code = "too_large"    // more than MaxCells cells
	MemoryLimit Code = "memory_limit" // the search passed Options.MemoryLimit
)

// An Error says why a maze got no answer.
type Error struct {
	Code   Code
	Reason string // a sentence that names the cause and its place

	// Row and Column count from 1. Each is 0 where the cause has none.
	Row, Column int
}

// Error returns the reason.
func (e *Error) Error() string { return e.Reason }
