package solver

// A Code is a stable name for why a maze has no route or got no answer.
type Code string

// The codes of an unsolvable [Result]. It has the first that holds.
const (
	NoExit         Code = "no_exit"         // the maze has no exit
	WalledOff      Code = "walled_off"      // no route even with every door open
	KeyMissing     Code = "key_missing"     // no route even with every key in the maze
	KeyUnreachable Code = "key_unreachable" // a key that would help cannot be had
)

// The codes of an [Error].
const (
	BadRules    Code = "bad_rules"    // the rules contradict themselves
	BadShape    Code = "bad_shape"    // no cells, or rows of unequal length
	BadSymbol   Code = "bad_symbol"   // a symbol that the rules do not name
	NoStart     Code = "no_start"     // the maze has no start
	ManyStarts  Code = "many_starts"  // the maze has more than one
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
