package file

import (
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// PadFor returns the symbol that fills short rows under some rules, or "". Levels
// of boxes are saved without the floor at the ends of their rows.
func (o *Options) PadFor(rules *job.Rules) string {
	if o.Pad != "" || rules.Goal != solver.GoalBoxes {
		return o.Pad
	}
	for _, floor := range rules.Floor {
		if !strings.ContainsRune(rules.Targets, floor) {
			return string(floor)
		}
	}
	return ""
}

// PadAdvice ends the reason for rows that are too short.
func (f *File) PadAdvice() string {
	if f.IsMessage() || f.Pad != "" {
		return ""
	}
	return "; if short rows are meant, --pad SYMBOL fills them on the right"
}

// widths returns the lengths of the shortest and the longest row.
func widths(maze string) (least, most int) {
	least = len(maze)
	for row := range strings.SplitSeq(maze, "\n") {
		n := utf8.RuneCountInString(row)
		least, most = min(least, n), max(most, n)
	}
	return least, most
}

func isRagged(maze string) bool {
	least, most := widths(maze)
	return least < most
}

// Pad fills the rows of a maze on the right, up to a width or else to the longest.
func Pad(maze, symbol string, width int) (string, *solver.Error) {
	least, most := widths(maze)
	width, height := max(width, most), strings.Count(maze, "\n")+1
	switch {
	case least == width:
		return maze, nil
	case width > solver.MaxCells/height:
		return maze, &solver.Error{Code: solver.TooLarge, Reason: "with its short rows filled, " + ErrTooManyCells.Error()}
	}
	var padded strings.Builder
	padded.Grow(height * (width + 1))
	for row := range strings.SplitSeq(maze, "\n") {
		padded.WriteString(row)
		padded.WriteString(strings.Repeat(symbol, width-utf8.RuneCountInString(row)))
		padded.WriteByte('\n')
	}
	return strings.TrimSuffix(padded.String(), "\n"), nil
}
