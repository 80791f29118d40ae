package solver

// A Result is the answer for one maze. Lists of keys or doors are strings with
// one symbol for each.
type Result struct {
	Solved bool

	// These are set when the maze is solved.
	Cost     float64 // the least that a route costs, which is Steps where every move costs 1
	Steps    int     // the fewest moves at that cost
	Route    string  // such a route, a character a move: U, D, L, R, ↖, ↗, ↙ or ↘
	KeyOrder string  // the keys on Route, in the order first picked up

	// MaybeLonger says that Route wins but is not proved to be a shortest, so Cost
	// and Steps are only its own. It takes Options.AnyRoute.
	MaybeLonger bool

	// These are set when it is not.
	Code           Code   // from NoExit to Undiagnosed
	Reason         string // names a door, gate, item or cell that matters, and its place
	ReachableKeys  string // the keys that can be had
	BlockedDoors   string // the doors, gates and exits that are met and never open
	ReachableCells int    // how many cells can be stood on

	// These are set by Options.Analyze.
	NeededKeys  string // when solved, each key without which there is no route
	OpenSteps   int    // the fewest moves with every door and gate open, or -1
	Losable     bool   // when solved, whether some play can no longer win
	TrapSteps   int    // when losable, the fewest moves that lose
	TrapRoute   string // those moves
	TrapReason  string // what the last of them does, and where
	Stranded    string // the symbols of the keys, doors, items and switches that no play touches
	Turns       int    // when solved, the changes of direction along Route
	Revisits    int    // when solved, the moves that end on a cell already stood on
	Forks       int    // when solved, the cells of Route with three or more open neighbours
	DeadEnds    int    // the open cells with one open neighbour
	SealedCells int    // the open cells that no walk gets to, even through every door

	// Unknown names the fields above that are zero only because finding them
	// passed a limit, or has no method under the rules. The others stand.
	Unknown Facts

	// SurelyWinnable is the one field that comes with an error: the search for
	// the fewest moves passed a limit, but a cheaper one had found a route.
	SurelyWinnable bool
}

// Facts is a set of the parts of a [Result] that each take a search of their own.
type Facts uint8

// The parts that may be unknown.
const (
	FactReach      Facts = 1 << iota // ReachableKeys, BlockedDoors and ReachableCells
	FactNeededKeys                   // NeededKeys
	FactOpenSteps                    // OpenSteps, which is then -1
	FactLosable                      // Losable
	FactTrap                         // TrapSteps, TrapRoute and TrapReason
	FactMeasures                     // Turns, Revisits, Forks, DeadEnds and SealedCells
	FactMovesLeft                    // Left, of the Grade that came with the result
	FactStranded                     // Stranded
)

// Has reports whether any of some facts is in the set.
func (f Facts) Has(some Facts) bool { return f&some != 0 }

// A Verdict says what an answer is worth.
type Verdict string

// The verdicts. The first five are for a route, and the next two for a count
// or a claim that there is no route.
const (
	Optimal    Verdict = "optimal"    // it wins with its last move, in the fewest moves
	Longer     Verdict = "longer"     // it wins with its last move, in more
	Overshoot  Verdict = "overshoot"  // it wins and goes on
	Illegal    Verdict = "illegal"    // it makes a move that is not allowed
	Unfinished Verdict = "unfinished" // it stops short
	Right      Verdict = "right"
	Wrong      Verdict = "wrong"
	Unreadable Verdict = "unreadable"
	Missing    Verdict = "missing" // a job expected an answer and had none; Solver.Grade never gives it
)

// Correct reports whether the verdict is Optimal or Right. [Grade.Correct] also knows what is accepted.
func (v Verdict) Correct() bool { return v == Optimal || v == Right }

// A Grade is what [Solver.Grade] makes of an answer.
type Grade struct {
	Verdict Verdict // empty if it needs a search that passed a limit

	// Steps is the legal moves that a route made before it ended, won or broke
	// a rule. It is -1 for an answer that is no route.
	Steps int

	// Left is the fewest moves still needed from there. It is -1 for an answer
	// that is no route, and where the maze can no longer be won or the search
	// passed a limit, as Note then says.
	Left int

	// Note gives the cause and its place, unless the verdict is Optimal or Right.
	Note string

	// Accepted says that the verdict is one of [Grading.Accept].
	Accepted bool
}

// Correct reports whether the verdict is Optimal or Right, or is accepted.
func (g Grade) Correct() bool { return g.Verdict.Correct() || g.Accepted }
