package job

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver"
)

// evenOut drops what makes no difference to some rules: repeats, defaults and
// the spelling of a place.
func evenOut(r *solver.Rules) {
	for _, set := range []*string{&r.Wall, &r.Floor, &r.Start, &r.Exit, &r.ExitNeeds, &r.Spent, &r.Items, &r.Portals, &r.Ice, &r.Boxes, &r.Targets, &r.WideDoors} {
		*set = withoutRepeats(*set, "")
	}
	r.StartKeys = withoutRepeats(r.StartKeys, r.Spent)
	r.Goal = cmp.Or(r.Goal, solver.GoalExit)
	if r.ClosedExit == "door" {
		r.ClosedExit = ""
	}
	for _, text := range []*string{&r.StartAt, &r.ExitAt} {
		if place, ok := grid.ParsePlace(*text); ok {
			*text = place.String()
		}
	}
}

func withoutRepeats(symbols, mayRepeat string) string {
	var kept strings.Builder
	for i, symbol := range symbols {
		if strings.IndexRune(symbols, symbol) == i || strings.ContainsRune(mayRepeat, symbol) {
			kept.WriteRune(symbol)
		}
	}
	return kept.String()
}

// meaningOf returns the rules' part of a job's digest. It leaves out the order
// of the kinds, which only decides how they are listed. Digests are stored, so
// a field that schema 1 did not have counts only when it is set, and in the
// order of solver.Rules, which must not change.
func meaningOf(r solver.Rules) string {
	parts := []string{string(r.Goal), sorted(r.Wall), sorted(r.Floor), sorted(r.Start), sorted(r.Exit), sorted(r.ExitNeeds)}
	parts = append(parts, paired(r.Keys, r.Doors)...)
	r.Goal, r.Wall, r.Floor, r.Start, r.Exit, r.ExitNeeds, r.Keys, r.Doors = "", "", "", "", "", "", "", ""

	r.Gates, r.OpenGates = strings.Join(paired(r.Gates, r.Switches), ""), strings.Join(paired(r.OpenGates, r.Switches), "")
	for _, set := range []*string{&r.Spent, &r.StartKeys, &r.Items, &r.Portals, &r.Switches, &r.Ice, &r.Boxes, &r.Targets, &r.WideDoors} {
		*set = sorted(*set)
	}
	r.Costs = listCosts(r.Costs)
	for i, name := range RuleFields() {
		if value := reflect.ValueOf(r).Field(i).String(); value != "" {
			parts = append(parts, name+"="+value)
		}
	}
	return strings.Join(parts, "\n")
}

// listCosts takes valid costs. It sorts them, and leaves out those of 1.
func listCosts(text string) string {
	var list []string
	costs, _ := grid.ParseCosts(text)
	for symbol, cost := range costs {
		if cost > 1 {
			list = append(list, fmt.Sprintf("%c=%d", symbol, cost))
		}
	}
	slices.Sort(list)
	return strings.Join(list, ",")
}

// paired lists each symbol with the one in the same position of others, if any.
func paired(symbols, others string) []string {
	pairs, partners := strings.Split(symbols, ""), []rune(others)
	for i := range min(len(pairs), len(partners)) {
		pairs[i] += string(partners[i])
	}
	slices.Sort(pairs)
	return pairs
}

func sorted(symbols string) string {
	return string(slices.Sorted(slices.Values([]rune(symbols))))
}
