package job

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/solver"
)

const maxRulesBytes = 16 << 10

// Rules are valid rules, with their spelling evened out. They never change.
type Rules struct {
	solver.Rules
	Solver *solver.Solver
	JSON   string // always a whole object, even for a preset

	meant struct { // see meaning
		sync.Once
		text string
	}
}

// meaning is equal for rules that mean the same.
func (r *Rules) meaning() string {
	r.meant.Do(func() { r.meant.text = meaningOf(r.Rules) })
	return r.meant.text
}

// Classic returns the default rules.
var Classic = sync.OnceValue(func() *Rules {
	rules, err := ParseRules(`"classic"`)
	if err != nil {
		panic(err)
	}
	return rules
})

// A Setting gives one field of some rules another value.
type Setting struct{ Field, Value string }

// RuleFields lists the fields of a rules object.
var RuleFields = sync.OnceValue(func() (names []string) {
	for field := range reflect.TypeFor[solver.Rules]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
})

// CheckRuleField refuses a name that is no field of the rules.
func CheckRuleField(name string) error {
	if slices.Contains(RuleFields(), Setting{Field: name}.Target()) {
		return nil
	}
	return fmt.Errorf("the rules have the unknown field %.40q; the fields are %s", name,
		strings.Join(slices.Concat(RuleFields(), slices.Sorted(maps.Keys(placeFields))), ", "))
}

// parsed saves compiling the same rules for each of a million jobs. It starts
// afresh when full, since some sets have other rules for every maze.
var parsed struct {
	sync.Mutex
	rules map[string]*Rules
}

// ParseRules reads JSON that is a preset's name or a rules object, and applies
// settings to it in order. Only the outcome has to be valid.
func ParseRules(text string, settings ...Setting) (*Rules, error) {
	key := text
	for _, s := range settings {
		key += fmt.Sprintf("\x00%s=%q", s.Field, s.Value) // no JSON holds a NUL
	}
	parsed.Lock()
	defer parsed.Unlock()
	if rules := parsed.rules[key]; rules != nil {
		return rules, nil
	}
	given, err := DecodeRules(text, settings...)
	if err != nil {
		return nil, err
	}
	rules, err := NewRules(given)
	if err != nil {
		return nil, err
	}
	if parsed.rules == nil || len(parsed.rules) >= 256 {
		parsed.rules = make(map[string]*Rules)
	}
	parsed.rules[strings.Clone(key)] = rules
	return rules, nil
}

// DecodeRules is ParseRules without the check that the rules are complete and
// agree with themselves.
func DecodeRules(text string, settings ...Setting) (rules solver.Rules, err error) {
	if err := checkRulesSize(len(text)); err != nil {
		return rules, err
	}
	var name string
	if json.Unmarshal([]byte(text), &name) == nil {
		rules, err = solver.Preset(name)
	} else {
		rules, err = decodeObject(text)
	}
	if err == nil {
		err = apply(&rules, settings...)
	}
	return rules, err
}

func apply(rules *solver.Rules, settings ...Setting) error {
	for _, s := range settings {
		s, err := s.rowFirst()
		if err = cmp.Or(CheckRuleField(s.Field), err); err != nil {
			return err
		}
		reflect.ValueOf(rules).Elem().Field(slices.Index(RuleFields(), s.Field)).SetString(s.Value)
	}
	return nil
}

func checkRulesSize(bytes int) error {
	if bytes > maxRulesBytes {
		return fmt.Errorf("the rules have %d bytes; the limit is %d", bytes, maxRulesBytes)
	}
	return nil
}

// NewRules checks rules, and evens out their spelling.
func NewRules(given solver.Rules) (*Rules, error) {
	evenOut(&given)
	compiled, err := solver.New(given)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(given)
	if err = cmp.Or(err, checkRulesSize(len(text))); err != nil {
		return nil, err
	}
	return &Rules{Rules: given, Solver: compiled, JSON: string(text)}, nil
}

// Between returns rules that have both places with two others, spelled as "3,14". It
// is several times as quick as NewRules, for the thousands of routes on one map.
func (r *Rules) Between(start, exit string) *Rules {
	rules := &Rules{Rules: r.Rules, JSON: strings.Replace(r.JSON, placesInJSON(r.StartAt, r.ExitAt), placesInJSON(start, exit), 1)}
	rules.StartAt, rules.ExitAt = start, exit
	rules.Solver, _ = solver.New(rules.Rules) // they are as valid as these
	return rules
}

func placesInJSON(start, exit string) string {
	return `"start_at":"` + start + `","exit_at":"` + exit + `"`
}
