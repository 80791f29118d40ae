package job

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/solver"
)

const maxRulesBytes = 16 << 10

// Rules are valid rules, with their spelling evened out. They never change.
type Rules struct {
	solver.Rules
	Solver *solver.Solver
	JSON   string // always an object, even for a preset

	// meaning is equal for rules that mean the same. Unlike JSON, it does not
	// keep the order of the keys, which only decides how they are listed.
	meaning string
}

// Classic returns the default rules.
var Classic = sync.OnceValue(func() *Rules {
	rules, err := ParseRules(`"classic"`)
	if err != nil {
		panic(err)
	}
	return rules
})

// parsed saves compiling the same rules for each of a million jobs. It starts
// afresh when full, since some sets have other rules for every maze.
var parsed struct {
	sync.Mutex
	rules map[string]*Rules
}

// ParseRules reads JSON that is a preset's name or a rules object.
func ParseRules(text string) (*Rules, error) {
	parsed.Lock()
	defer parsed.Unlock()
	if rules := parsed.rules[text]; rules != nil {
		return rules, nil
	}
	given, err := decodeRules(text)
	if err != nil {
		return nil, err
	}
	rules, err := newRules(given)
	if err != nil {
		return nil, err
	}
	if parsed.rules == nil || len(parsed.rules) >= 256 {
		parsed.rules = make(map[string]*Rules)
	}
	parsed.rules[strings.Clone(text)] = rules
	return rules, nil
}

func decodeRules(text string) (rules solver.Rules, err error) {
	if len(text) > maxRulesBytes {
		return rules, fmt.Errorf("the rules have %d bytes; the limit is %d", len(text), maxRulesBytes)
	}
	var name string
	if json.Unmarshal([]byte(text), &name) == nil {
		return solver.Preset(name)
	}
	var fields map[string]jsontext.Value
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		if _, wrongType := errors.AsType[*json.SemanticError](err); wrongType {
			return rules, errors.New("the rules must be a preset's name or an object")
		}
		return rules, fmt.Errorf("the rules are not valid JSON: %s", SyntaxCause(err))
	}
	targets := map[string]*string{
		"wall": &rules.Wall, "floor": &rules.Floor, "start": &rules.Start, "exit": &rules.Exit,
		"keys": &rules.Keys, "doors": &rules.Doors, "exit_needs": &rules.ExitNeeds, "goal": (*string)(&rules.Goal),
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if targets[name] == nil {
			return rules, fmt.Errorf("the rules have the unknown field %.40q; the fields are wall, floor, start, exit, keys, doors, exit_needs and goal", name)
		}
		if json.Unmarshal(fields[name], targets[name]) != nil {
			return rules, fmt.Errorf("the rules' %q must be a string", name)
		}
	}
	return rules, nil
}

func newRules(given solver.Rules) (*Rules, error) {
	for _, set := range []*string{&given.Wall, &given.Floor, &given.Start, &given.Exit, &given.ExitNeeds} {
		*set = evenOut(*set)
	}
	if given.Goal == "" {
		given.Goal = solver.GoalExit
	}
	compiled, err := solver.New(given)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(given)
	if err != nil {
		return nil, err
	}

	pairs := strings.Split(given.Keys, "")
	for kind, door := range []rune(given.Doors) {
		pairs[kind] += string(door)
	}
	slices.Sort(pairs)
	parts := []string{string(given.Goal), sorted(given.Wall), sorted(given.Floor), sorted(given.Start), sorted(given.Exit), sorted(given.ExitNeeds)}
	return &Rules{Rules: given, Solver: compiled, JSON: string(text), meaning: strings.Join(append(parts, pairs...), "\n")}, nil
}

// evenOut drops the repeats from a set of symbols.
func evenOut(symbols string) string {
	var once strings.Builder
	for i, symbol := range symbols {
		if strings.IndexRune(symbols, symbol) == i {
			once.WriteRune(symbol)
		}
	}
	return once.String()
}

func sorted(symbols string) string {
	return string(slices.Sorted(slices.Values([]rune(symbols))))
}
