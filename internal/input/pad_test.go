package input

import (
	"strings"
	"testing"
)

const padAdvice = "; if short rows are meant, --pad SYMBOL fills them on the right"

func TestShortRows(t *testing.T) {
	for content, want := range map[string]string{
		"0..\n#.\n#..1\n":                 "0..#/#.##/#..1",
		"  0\n  .1\n\n10\n.\n":            "0#/.1 + 10/.#",
		"2 4\n0.\n.1.\n":                  "0.##/.1.#",
		"0,.,.\n1\n":                      "0../1##",
		`["0..", "1"]`:                    "0../1##",
		`["01", "."]`:                     "01/.#",
		`["1", "0."]`:                     "1#/0.",
		"01\n.\n":                         "01/.#",
		`[[0, "."], [1]]`:                 "0./1#",
		`{"id": "a", "maze": "0\n..1\n"}`: "0##/..1",
	} {
		jobs, _ := readWith(t, options(t, "pad=#"), strings.NewReader(content))
		wantEqual(t, content, brief(jobs), want)

		jobs, _ = readWith(t, options(t), strings.NewReader(content))
		wantReason(t, jobs[0], "--pad")
	}
}

func TestPaddingMustBeASymbol(t *testing.T) {
	jobs, _ := readWith(t, options(t, "pad=x"), strings.NewReader("0..\n1\n"))
	wantReason(t, jobs[0], `--pad "x" cannot fill`)
}

func TestPaddingHidesNoFault(t *testing.T) {
	for name, tt := range map[string]struct{ content, want string }{
		"a row past its header": {"2 2\n0\n..1\n", "<bad_shape>"},
		"a missing row":         {"2 2\n01\n", "<bad_shape>"},
		"unequal indentation":   {"0.\n ..1\n", "<bad_shape>"},
		"a title of symbols":    {"Level1\n0..\n..#\n", "<bad_shape>"},
		"a count or a row":      {"1\n.0\n", "<bad_shape>"},
		"too many cells":        {"01" + strings.Repeat(".", 5000) + strings.Repeat("\n.", 5000), "<too_large>"},
	} {
		jobs, _ := readWith(t, options(t, "preset=letters", "pad=#"), strings.NewReader(tt.content))
		wantEqual(t, name, brief(jobs), tt.want)
	}
}
