package solver

import "fmt"

// A Goal says when a maze is won.
type Goal string

// The goals. The empty Goal means GoalExit.
const (
	GoalExit    Goal = "exit"     // reach any exit
	GoalAllKeys Goal = "all-keys" // hold every kind of key that the maze contains
	GoalCollect Goal = "collect"  // take every item
	GoalBoxes   Goal = "boxes"    // have a box on every target
)

// Rules say what the symbols of a maze mean and what its goal is. A symbol is
// any Unicode character but NUL, U+FFFD and the line ends, and has one meaning.
// Rules inherit nothing: a field left empty names no symbol.
type Rules struct {
	Wall  string `json:"wall,omitempty"`
	Floor string `json:"floor,omitempty"`
	Start string `json:"start,omitempty"`
	Exit  string `json:"exit,omitempty"`

	// Keys has up to 26 kinds, and Doors pairs with it by position. Doors may
	// be the shorter.
	Keys  string `json:"keys,omitempty"`
	Doors string `json:"doors,omitempty"`

	// ExitNeeds lists the keys without which an exit is a closed door.
	ExitNeeds string `json:"exit_needs,omitempty"`

	Goal Goal `json:"goal,omitempty"`

	// Spent lists the keys that are used up. Each of their cells gives one key,
	// once, and each of their doors takes one and then stays open.
	Spent string `json:"spent,omitempty"`

	// StartKeys are in hand at the start. A spent key may repeat.
	StartKeys string `json:"start_keys,omitempty"`

	// Items are things to collect. Exits are closed until all are taken.
	Items string `json:"items,omitempty"`

	// ClosedExit is what an exit is until it opens: "door", which cannot be
	// entered, or "floor". Default: "door".
	ClosedExit string `json:"closed_exit,omitempty"`

	// OneWay has four symbols, for up, down, left and right. Such a cell is
	// left only in its direction, and never entered against it.
	OneWay string `json:"one_way,omitempty"`

	// Portals each mark a pair of cells. Entering one lands on the other.
	Portals string `json:"portals,omitempty"`

	// Switches has up to 16 kinds, and Gates and OpenGates pair with it by
	// position. Each entry to a switch flips the gates of its kind. Gates start
	// shut, and OpenGates open.
	Switches  string `json:"switches,omitempty"`
	Gates     string `json:"gates,omitempty"`
	OpenGates string `json:"open_gates,omitempty"`

	// StartAt and ExitAt give a place as "row,column", counted from 0, where -1
	// is the last. The symbols of Start or Exit are then floor.
	StartAt string `json:"start_at,omitempty"`
	ExitAt  string `json:"exit_at,omitempty"`

	// Diagonals adds the moves ↖, ↗, ↙ and ↘. Of the two cells beside such a move,
	// "clear" lets none be solid, "one-corner" one, and "any" both. Solid is a
	// wall, a box, or any door or gate. A one-way cell allows no diagonal move.
	Diagonals string `json:"diagonals,omitempty"`

	// DiagonalCost "sqrt2" makes a diagonal move cost √2 times a straight one.
	DiagonalCost string `json:"diagonal_cost,omitempty"`

	// Costs says what entering a cell costs, as in "~=5,^=3": from 1, which is
	// the default, to 1,000,000. A move costs what the first cell that it enters does.
	Costs string `json:"costs,omitempty"`

	// Ice lists those of Floor and Start on which one cannot stop. A move goes on
	// until it enters another kind of cell, wins, or cannot enter the next.
	Ice string `json:"ice,omitempty"`

	// Boxes are floor with a box on it. A straight move pushes a box one cell on,
	// if that is floor with no box. Targets lists those of Floor, Start and Boxes
	// that GoalBoxes wants a box on.
	Boxes   string `json:"boxes,omitempty"`
	Targets string `json:"targets,omitempty"`

	// WideDoors lists those of Doors whose cells make one door where they touch
	// side to side, so that one spent key opens them all.
	WideDoors string `json:"wide_doors,omitempty"`

	// Walls "between" reads 2H+1 rows of 2W+1 symbols as H×W cells with an edge
	// between each two, which may be wall, floor, a door, a gate or one-way. A move
	// crosses an edge and enters the cell beyond. It allows no Diagonals, Ice or Boxes.
	Walls string `json:"walls,omitempty"`
}

const (
	lower = "abcdefghijklmnopqrstuvwxyz"
	upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var presets = []struct {
	name  string
	rules Rules
}{
	{"classic", Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: lower[:6], Doors: upper[:6], Goal: GoalExit}},
	{"letters", Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: lower, Doors: upper, Goal: GoalExit}},
	{"all-keys", Rules{Wall: "#", Floor: ".", Start: "@", Keys: lower, Doors: upper, Goal: GoalAllKeys}},
	{"zelda", Rules{Wall: "w", Floor: ".123", Start: "A", Exit: "g", Keys: "+", ExitNeeds: "+", Goal: GoalExit}},
	{"maze-dataset", Rules{Wall: "#", Floor: " X", Start: "S", Exit: "E", Goal: GoalExit, Walls: "between"}},
	{"dungeon", Rules{
		Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "abcdefk", Doors: "ABCDEFK", Goal: GoalExit,
		Spent: "k", Items: "$", OneWay: "^v<>", Portals: "@%&", Switches: "st", Gates: "ST", OpenGates: "_~",
	}},
	{"binary", Rules{Wall: "1", Floor: "0", Goal: GoalExit, StartAt: "0,0", ExitAt: "-1,-1"}},
	{"wall-break", Rules{Floor: "0", Keys: "*", Doors: "1", Goal: GoalExit, Spent: "*", StartKeys: "*", StartAt: "0,0", ExitAt: "-1,-1"}},
	{"so-long", Rules{Wall: "1", Floor: "0", Start: "P", Exit: "E", Goal: GoalExit, Items: "C"}},
	{"moving-ai", Rules{Wall: "@OTW", Floor: ".GS", Goal: GoalExit, Diagonals: "clear", DiagonalCost: "sqrt2"}},
	{"micromouse", Rules{Wall: "#", Floor: " ", Start: "S", Exit: "G", Goal: GoalExit, Walls: "between"}},
	{"terrain", Rules{
		Wall: "0", Floor: "123456789", Goal: GoalExit, StartAt: "0,0", ExitAt: "-1,-1",
		Costs: "2=2,3=3,4=4,5=5,6=6,7=7,8=8,9=9",
	}},
	{"sokoban", Rules{Wall: "#", Floor: " -_.", Start: "@+", Goal: GoalBoxes, Boxes: "$*", Targets: ".*+"}},
}

// Preset returns the rules named "classic", "letters", "all-keys", "zelda",
// "maze-dataset", "dungeon", "binary", "wall-break", "so-long", "micromouse",
// "terrain", "sokoban" or "moving-ai", the last of which still needs StartAt
// and ExitAt. Any other name gives an [*Error] with the code [BadRules].
func Preset(name string) (Rules, error) {
	known := ""
	for _, p := range presets {
		if p.name == name {
			return p.rules, nil
		}
		known += ", " + p.name
	}
	return Rules{}, &Error{Code: BadRules, Reason: fmt.Sprintf("unknown rules %.40q; the presets are %s", name, known[2:])}
}
