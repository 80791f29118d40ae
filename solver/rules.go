package solver

// A Goal says when a maze is won.
type Goal string

// The goals. The empty Goal means GoalExit.
const (
	GoalExit    Goal = "exit"     // reach any exit
	GoalAllKeys Goal = "all-keys" // hold every kind of key that the maze contains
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
}

const (
	lower = "abcdefghijklmnopqrstuvwxyz"
	upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// presets are in the order in which an error suggests them.
var presets = []struct {
	name  string
	rules Rules
}{
	{"classic", Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: lower[:6], Doors: upper[:6], Goal: GoalExit}},
	{"letters", Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: lower, Doors: upper, Goal: GoalExit}},
	{"all-keys", Rules{Wall: "#", Floor: ".", Start: "@", Keys: lower, Doors: upper, Goal: GoalAllKeys}},
	{"zelda", Rules{Wall: "w", Floor: ".123", Start: "A", Exit: "g", Keys: "+", ExitNeeds: "+", Goal: GoalExit}},
	{"maze-dataset", Rules{Wall: "#", Floor: " X", Start: "S", Exit: "E", Goal: GoalExit}},
}

// Preset returns the rules named "classic", "letters", "all-keys", "zelda" or
// "maze-dataset". Any other name gives an [*Error] with the code [BadRules].
func Preset(name string) (Rules, error) {
	known := ""
	for _, p := range presets {
		if p.name == name {
			return p.rules, nil
		}
		known += ", " + p.name
	}
	return Rules{}, badRules("unknown rules %.40q; the presets are %s", name, known[2:])
}
