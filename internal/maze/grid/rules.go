package grid

import (
	"reflect"
	"slices"
)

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

	Diagonals, DiagonalCost, Costs string
	Ice, Boxes, Targets            string
	WideDoors, Walls               string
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
	value := reflect.ValueOf(&r).Elem()
	for i := range value.NumField() {
		if value.Field(i).Len() > 0 {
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
	Boxes     Goal = "boxes"
)

// cornerRules are the values of "diagonals", by how many of the two cells beside such a move may be solid.
var cornerRules = []string{"clear", "one-corner", "any"}

// check finds the contradictions that do not take a look at each symbol.
func (r Rules[G]) check(goal Goal) *Fault {
	keys, doors, switches := []rune(r.Keys), []rune(r.Doors), len([]rune(r.Switches))
	switch {
	case goal != ReachExit && goal != AllKeys && goal != Collect && goal != Boxes:
		return badRules("the rules have the unknown goal %.40q; use %q, %q, %q or %q", goal, ReachExit, AllKeys, Collect, Boxes)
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
	return r.checkMoves(goal)
}

func (r Rules[G]) checkMoves(goal Goal) *Fault {
	switch {
	case r.Diagonals != "" && !slices.Contains(cornerRules, r.Diagonals):
		return badRules(`the rules have the unknown "diagonals" %.40q; use "clear", "one-corner" or "any"`, r.Diagonals)
	case r.DiagonalCost != "" && r.DiagonalCost != "sqrt2":
		return badRules(`the rules have the unknown "diagonal_cost" %.40q; use "sqrt2", or nothing for the cost of a straight move`, r.DiagonalCost)
	case r.DiagonalCost != "" && r.Diagonals == "":
		return badRules(`the rules have "diagonal_cost" but no "diagonals"; for four ways, set both to nothing`)
	case r.Targets != "" && goal != Boxes:
		return badRules(`the rules have "targets", which need the goal %q`, Boxes)
	case r.Items != "" && goal == Boxes:
		return badRules(`the goal %q cannot be combined with "items"`, Boxes)
	case r.Walls != "" && r.Walls != "between":
		return badRules(`the rules have the unknown "walls" %.40q; use "between", or name the symbols of walls in "wall"`, r.Walls)
	case r.Walls != "" && r.Diagonals+r.Ice+r.Boxes != "":
		return badRules(`walls between cells cannot be combined with "diagonals", "ice" or "boxes"`)
	}
	return nil
}
