package job

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver"
)

// evenOut drops what makes no difference to some rules: repeats, defaults and
// the spelling of a place.
func evenOut(r *solver.Rules) {
	for _, set := range []*string{&r.Wall, &r.Floor, &r.Start, &r.Exit, &r.ExitNeeds, &r.Spent, &r.Items, &r.Portals} {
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
// a field that schema 1 did not have counts only when it is set.
func meaningOf(r solver.Rules) string {
	parts := []string{string(r.Goal), sorted(r.Wall), sorted(r.Floor), sorted(r.Start), sorted(r.Exit), sorted(r.ExitNeeds)}
	parts = append(parts, paired(r.Keys, r.Doors)...)
	for _, field := range []Setting{
		{"spent", sorted(r.Spent)},
		{"start_keys", sorted(r.StartKeys)},
		{"items", sorted(r.Items)},
		{"closed_exit", r.ClosedExit},
		{"one_way", r.OneWay},
		{"portals", sorted(r.Portals)},
		{"switches", sorted(r.Switches)},
		{"gates", strings.Join(paired(r.Gates, r.Switches), "")},
		{"open_gates", strings.Join(paired(r.OpenGates, r.Switches), "")},
		{"start_at", r.StartAt},
		{"exit_at", r.ExitAt},
	} {
		if field.Value != "" {
			parts = append(parts, field.Field+"="+field.Value)
		}
	}
	return strings.Join(parts, "\n")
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
