package file

import (
	"strings"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

const sokoban = `"sokoban"`

// IsSokobanRow reports whether a line has a wall, and only the symbols of that game.
func IsSokobanRow(line string) bool {
	return strings.Contains(line, "#") && strings.Trim(line, "# -_.@+$*") == ""
}

// IsStraySokoban reports whether some rows are a level of that game, which some rules cannot read.
func IsStraySokoban(rows string, rules *job.Rules) bool {
	preset, err := job.ParseRules(sokoban)
	if err != nil || rules.Goal == solver.GoalBoxes || !strings.ContainsAny(rows, preset.Boxes) || !strings.ContainsAny(rows, preset.Targets) {
		return false
	}
	rows = strings.Trim(rows, "\n")
	padded, tooLarge := Pad(rows, " ", 0)
	isKnown := strings.Trim(rows, Symbols(rules)+" \n") == "" && (rules.StartAt != "" || strings.ContainsAny(rows, rules.Start))
	return tooLarge == nil && !isKnown && preset.Solver.Check(padded) == nil
}

// StraySokoban returns the error for such a level.
func (f *File) StraySokoban() error {
	o := f.Options
	o.Rules = sokoban
	return &solver.Error{Code: solver.BadSymbol, Reason: "the symbols are those of Sokoban, and fit the rules preset " + sokoban + f.Advice("to use it", o)}
}
