package sift

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

// RulesOf returns those that a family's levels are for.
func RulesOf(f *gen.LevelFamily) solver.Rules {
	rules, err := solver.Preset(f.Preset)
	for _, setting := range f.With {
		field, value, _ := strings.Cut(setting, "=")
		err = cmp.Or(err, json.Unmarshal(fmt.Appendf(nil, "{%q: %q}", field, value), &rules))
	}
	if err != nil {
		panic(err)
	}
	return rules
}

// JSONOf returns them as a job has them: by name, if they are a preset.
func JSONOf(f *gen.LevelFamily) string {
	if f.With == nil {
		return strconv.Quote(f.Preset)
	}
	object, _ := json.Marshal(RulesOf(f)) // it has only valid strings
	return string(object)
}
