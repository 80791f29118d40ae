package extract

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestLast(t *testing.T) {
	const none = "(none)"
	for _, c := range [][3]string{
		{"tag", "<answer>1</answer> no, <answer>\n2\n</answer>.", "\n2\n"},
		{"tag", "I use <answer> tags: <answer>RR</answer> and </answer>", "RR"},
		{"tag", "<answer>1</answer> or <answer>cut sh", "1"},
		{"tag", "<answer></answer>", ""},
		{"tag", "</answer> <answer>", none},
		{"boxed", `\boxed{1} so \boxed{\text{R}{}D}}`, `\text{R}{}D`},
		{"boxed", `\boxed{1} so \boxed{\boxed{{2}`, "1"},
		{"boxed", strings.Repeat(`\boxed{`, 1<<18), none},
		{`Plan:(.*)`, "Plan: a\nPlan: b\nDone.", " b"},
		{`[0-9]+`, strings.Repeat("12 ", 5000) + "345 moves", "345"},
		{`is (\d)|= (\d)`, "is 1, = 2", "2"},
		{`(a)?b`, "b", none},
		{`(?m)^.`, strings.Repeat("ab\n", 99) + "cd", "c"},
		{`\Qa(`, strings.Repeat("a(", 99), "a("},
	} {
		p, err := Compile(c[0])
		if err != nil {
			t.Fatal(err)
		}
		got, err := p.Last(c[1])
		if errors.Is(err, ErrNoMatch) {
			got = none
		}
		if got != c[2] {
			t.Errorf("%s in %.60q is %q, %v; want %q", c[0], c[1], got, err, c[2])
		}
	}
}

func TestAPatternCannotTakeQuadraticTime(t *testing.T) {
	p, _ := Compile(`a*b|a`)
	if _, err := p.Last(strings.Repeat("a", 20_000)); err == nil || errors.Is(err, ErrNoMatch) {
		t.Errorf("the error is %v", err)
	}
}

func FuzzLast(f *testing.F) {
	for _, pattern := range []string{`a*`, `\ba`, `(?m)^(é)|(b)$`, ``, `a|\B`, `(?U)(a+)b?`, `\A.|é`} {
		f.Add(pattern, strings.Repeat("aa b\né\xffa", 9))
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		p, err := Compile(pattern)
		if err != nil || pattern == "tag" || pattern == "boxed" || len(text) > 200 {
			return
		}
		want, wantErr := "", ErrNoMatch
		if all := regexp.MustCompile(pattern).FindAllStringSubmatchIndex(text, -1); all != nil {
			last := all[len(all)-1]
			groups := last[min(2, len(last)-2):]
			if i := slices.IndexFunc(groups, func(at int) bool { return at >= 0 }); i >= 0 {
				want, wantErr = text[groups[i]:groups[i+1]], nil
			}
		}
		if got, err := p.Last(text); got != want || !errors.Is(err, wantErr) {
			t.Fatalf("%q in %q is %q, %v; want %q, %v", pattern, text, got, err, want, wantErr)
		}
	})
}
