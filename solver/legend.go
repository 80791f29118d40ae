package solver

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxKinds = 26

// A keySet has bit k set for each kind k of key in it.
type keySet uint32

func (s keySet) has(kind int) bool        { return s>>kind&1 != 0 }
func (s keySet) covers(other keySet) bool { return other&^s == 0 }
func (s keySet) first() int               { return bits.TrailingZeros32(uint32(s)) }

func (s keySet) kinds() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(s.first()) {
			s &= s - 1
		}
	}
}

// A role is what a symbol means. Kind k has the roles roleKey+k and roleDoor+k.
type role uint8

const (
	roleUnknown role = iota
	roleWall
	roleFloor
	roleStart
	roleExit
	roleKey
	roleDoor  = roleKey + maxKinds
	roleCount = roleDoor + maxKinds
)

// A legend is a set of rules, checked and ready for look-ups.
type legend struct {
	rules       Rules
	keys, doors []rune // by kind
	exitNeeds   keySet
	allKeys     bool

	// The parser reads one byte per cell: an ASCII symbol is itself, and any
	// other has the stand-in 128+role.
	byteRoles   [256]role
	wideRoles   map[rune]role // nil if every symbol is ASCII
	wall, floor byte          // the first symbol of each, or else the newline, which is in no row

	ascii  asciiSet // the symbols, and the newline
	starts []string // each start symbol, once
}

func badRules(format string, args ...any) *Error {
	return &Error{Code: BadRules, Reason: fmt.Sprintf(format, args...)}
}

func (l *legend) compile(rules Rules) error {
	l.rules, l.allKeys = rules, rules.Goal == GoalAllKeys
	l.keys, l.doors = []rune(rules.Keys), []rune(rules.Doors)
	l.wall, l.floor = '\n', '\n'
	l.ascii.add('\n')
	switch {
	case rules.Goal != "" && rules.Goal != GoalExit && !l.allKeys:
		return badRules("the rules have the unknown goal %.40q; use %q or %q", rules.Goal, GoalExit, GoalAllKeys)
	case rules.Start == "":
		return badRules(`the rules name no "start" symbol (a rules object inherits nothing)`)
	case rules.Exit == "" && !l.allKeys:
		return badRules(`the rules name no "exit" symbol, and their goal is not %q`, GoalAllKeys)
	case len(l.keys) > maxKinds:
		return badRules("the rules have %d kinds of key; the limit is %d", len(l.keys), maxKinds)
	case len(l.doors) > len(l.keys):
		return badRules("the rules pair door %q with no key", l.doors[len(l.keys)])
	}

	symbols := [roleCount]string{roleWall: rules.Wall, roleFloor: rules.Floor, roleStart: rules.Start, roleExit: rules.Exit}
	for kind, key := range l.keys {
		symbols[roleKey+role(kind)] = string(key)
	}
	for kind, door := range l.doors {
		symbols[roleDoor+role(kind)] = string(door)
	}
	for r := range roleCount {
		for _, symbol := range symbols[r] {
			if err := l.assign(symbol, r); err != nil {
				return err
			}
		}
	}
	for _, key := range rules.ExitNeeds {
		kind := slices.Index(l.keys, key)
		if kind < 0 {
			return badRules(`the rules have %q in "exit_needs" but not in "keys"`, key)
		}
		l.exitNeeds |= 1 << kind
	}
	return nil
}

func (l *legend) assign(symbol rune, r role) error {
	if strings.ContainsRune("\x00\n\r\uFFFD", symbol) {
		return badRules("the rules use %q, which cannot be a cell, as %s", symbol, l.describe(r))
	}
	if other := l.role(symbol); other != roleUnknown && other != r {
		return badRules("the rules use %q as both %s and %s", symbol, l.describe(other), l.describe(r))
	}
	if symbol >= utf8.RuneSelf {
		if l.wideRoles == nil {
			l.wideRoles = make(map[rune]role)
		}
		l.wideRoles[symbol] = r
	}
	b := l.standIn(symbol)
	l.byteRoles[b] = r
	l.ascii.add(symbol)
	switch {
	case r == roleWall && l.wall == '\n':
		l.wall = b
	case r == roleFloor && l.floor == '\n':
		l.floor = b
	case r == roleStart && !slices.Contains(l.starts, string(symbol)):
		l.starts = append(l.starts, string(symbol))
	}
	return nil
}

func (l *legend) describe(r role) string {
	switch {
	case r >= roleDoor:
		return fmt.Sprintf("door number %d", r-roleDoor+1)
	case r >= roleKey:
		return fmt.Sprintf("key number %d", r-roleKey+1)
	}
	return [...]string{roleWall: "a wall", roleFloor: "floor", roleStart: "the start", roleExit: "an exit"}[r]
}

func (l *legend) role(symbol rune) role {
	if symbol < utf8.RuneSelf {
		return l.byteRoles[symbol]
	}
	return l.wideRoles[symbol]
}

func (l *legend) standIn(symbol rune) byte {
	if symbol < utf8.RuneSelf {
		return byte(symbol)
	}
	return utf8.RuneSelf + byte(l.wideRoles[symbol])
}

// spell lists the symbols of the kinds in a set, in the rules' order.
func spell(symbols []rune, set keySet) string {
	list := make([]byte, 0, maxKinds*utf8.UTFMax)
	for kind := range set.kinds() {
		list = utf8.AppendRune(list, symbols[kind])
	}
	return string(list)
}
