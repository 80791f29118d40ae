package solver

import "fmt"

// A Goal says when a maze is won.
type Goal string

// The goals. The empty Goal means GoalExit.
const (
	GoalExit    Goal = "exit"     // reach any exit
	GoalAllKeys Goal = "all-keys" // hold every kind of key that the maze contains
	GoalCollect Goal = "collect"  // take every item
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
	{"maze-dataset", Rules{Wall: "#", Floor: " X", Start: "S", Exit: "E", Goal: GoalExit}},
	{"dungeon", Rules{
		Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "abcdefk", Doors: "ABCDEFK", Goal: GoalExit,
		Spent: "k", Items: "$", OneWay: "^v<>", Portals: "@%&", Switches: "st", Gates: "ST", OpenGates: "_~",
	}},
	{"binary", Rules{Wall: "1", Floor: "0", Goal: GoalExit, StartAt: "0,0", ExitAt: "-1,-1"}},
	{"wall-break", Rules{Floor: "0", Keys: "*", Doors: "1", Goal: GoalExit, Spent: "*", StartKeys: "*", StartAt: "0,0", ExitAt: "-1,-1"}},
	{"so-long", Rules{Wall: "1", Floor: "0", Start: "P", Exit: "E", Goal: GoalExit, Items: "C"}},
	{"moving-ai", Rules{Wall: "@OTW", Floor: ".GS", Goal: GoalExit}},
}

// Preset returns the rules named "classic", "letters", "all-keys", "zelda",
// "maze-dataset", "dungeon", "binary", "wall-break", "so-long" or "moving-ai",
// the last of which still needs StartAt and ExitAt. Any other name gives an
// [*Error] with the code [BadRules].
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
