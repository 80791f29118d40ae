package grid

import "reflect"

// Rules has the fields of solver.Rules, which documents them. The type of the
// goal is left open so that the public rules convert to these, and the compiler
// keeps the two lists the same.
type Rules[G ~string] struct {
	Wall, Floor, Start, Exit string
	Keys, Doors, ExitNeeds   string
	Goal                     G

	Spent, StartKeys, Items, ClosedExit string
	OneWay, Portals                     string
	Switches, Gates, OpenGates          string
	StartAt, ExitAt                     string
}

// FieldNames lists the fields of Rules.
func FieldNames() (names []string) {
	for field := range reflect.TypeFor[Rules[Goal]]().Fields() {
		names = append(names, field.Name)
	}
	return names
}

// fields returns a bit for each field that is set.
func (r Rules[G]) fields() (set uint64) {
	value := reflect.ValueOf(r)
	for i := range value.NumField() {
		if !value.Field(i).IsZero() {
			set |= 1 << i
		}
	}
	return set
}

// A Goal says when a maze is won.
type Goal string

// The goals.
const (
	ReachExit Goal = "exit"
	AllKeys   Goal = "all-keys"
	Collect   Goal = "collect"
)

// check finds the contradictions that do not take a look at each symbol.
func (r Rules[G]) check(goal Goal) *Fault {
	keys, doors, switches := []rune(r.Keys), []rune(r.Doors), len([]rune(r.Switches))
	switch {
	case goal != ReachExit && goal != AllKeys && goal != Collect:
		return badRules("the rules have the unknown goal %.40q; use %q, %q or %q", goal, ReachExit, AllKeys, Collect)
	case r.Start == "" && r.StartAt == "":
		return badRules(`the rules name no "start" symbol and no "start_at" (a rules object inherits nothing)`)
	case r.Exit == "" && r.ExitAt == "" && goal == ReachExit:
		return badRules(`the rules name no "exit" symbol and no "exit_at", and their goal is %q`, ReachExit)
	case len(keys) > MaxKeys:
		return badRules("the rules have %d kinds of key; the limit is %d", len(keys), MaxKeys)
	case len(doors) > len(keys):
		return badRules("the rules pair door %q with no key", doors[len(keys)])
	case goal == AllKeys && r.Spent+r.Items != "":
		return badRules(`the goal %q cannot be combined with "spent" or "items"`, AllKeys)
	case r.ClosedExit != "" && r.ClosedExit != "door" && r.ClosedExit != "floor":
		return badRules(`the rules have the unknown "closed_exit" %.40q; use "door" or "floor"`, r.ClosedExit)
	case r.OneWay != "" && len([]rune(r.OneWay)) != 4:
		return badRules(`the rules have %.40q as "one_way", which takes four symbols: up, down, left and right`, r.OneWay)
	case switches > MaxSwitches:
		return badRules("the rules have %d kinds of switch; the limit is %d", switches, MaxSwitches)
	}
	for _, gates := range [][]rune{[]rune(r.Gates), []rune(r.OpenGates)} {
		if len(gates) > switches {
			return badRules("the rules pair gate %q with no switch", gates[switches])
		}
	}
	return nil
}
