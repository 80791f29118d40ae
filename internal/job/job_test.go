package job

import (
	"cmp"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

func rules(t *testing.T, text string) *Rules {
	t.Helper()
	r, err := ParseRules(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRulesCompareByMeaning(t *testing.T) {
	digest := func(text string) Digest { return (&Job{Maze: "01", Rules: rules(t, text)}).Digest() }
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{`"zelda"`, `{"exit_needs":"++","keys":"+","exit":"g","start":"A","floor":"32.1","wall":"w","doors":null}`, true},
		{`"classic"`, `{"wall":"#","floor":".","start":"0","exit":"1","keys":"fedcba","doors":"FEDCBA","goal":"exit"}`, true},
		{`"classic"`, `{"wall":"#","floor":".","start":"0","exit":"1","keys":"fedcba","doors":"ABCDEF"}`, false},
		{`"classic"`, `"letters"`, false},
		{`{"start":"0","exit":"1","wall":"#"}`, `{"start":"0","exit":"1","floor":"#"}`, false},
	} {
		if same := digest(c.a) == digest(c.b); same != c.same {
			t.Errorf("%s and %s: same is %t", c.a, c.b, same)
		}
	}
}

func TestBadRules(t *testing.T) {
	for text, want := range map[string]string{
		`{"wals":"#"}`:           `unknown field "wals"`,
		`{"wall":["#"]}`:         `"wall" must be a string`,
		`{"wall":"#","wall":""}`: "not valid JSON: duplicate",
		`{"wall":`:               "not valid JSON: it ends too soon",
		`7`:                      "a preset's name or an object",
		`{}`:                     "inherits nothing",
	} {
		if _, err := ParseRules(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, seed := range []string{`"zelda"`, `{"start":"é","exit":"11","keys":"ab","doors":"A","exit_needs":"b"}`, `{"goal":"all-keys","start":"\u0000"}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if first, err := ParseRules(text); err == nil {
			if again := rules(t, first.JSON); again.JSON != first.JSON || again.meaning() != first.meaning() || checkMeta(first.JSON) != nil {
				t.Fatalf("%s does not survive being stored as %s", text, first.JSON)
			}
		}
	})
}

func TestVet(t *testing.T) {
	for _, c := range []struct {
		job  Job
		code solver.Code
		want string
	}{
		{Job{ID: strings.Repeat("é", 256), Meta: `"` + strings.Repeat("x", MaxMeta-2) + `"`}, "", ""},
		{Job{Meta: `["\\u0000", "\ud83d\ude00", 1e1000, {"a":1,"a":2}]`}, "", ""},
		{Job{ID: "x" + strings.Repeat("é", 256)}, solver.TooLarge, "the id has 513 bytes; the limit is 512"},
		{Job{Batch: "a\x00"}, BadJob, "holds a NUL"},
		{Job{Meta: `"` + strings.Repeat("x", MaxMeta) + `"`}, solver.TooLarge, "the limit is 65536"},
		{Job{Meta: `{"\u0000":1}`}, BadJob, `\u0000`},
		{Job{Meta: `"\ud800"`}, BadJob, "surrogate"},
		{Job{Meta: "\"\xff\""}, BadJob, "UTF-8"},
		{Job{Meta: `[1e999999]`}, BadJob, "exponent"},
		{Job{Meta: `1 2`}, BadJob, "text follows"},
		{Job{Meta: strings.Repeat("[", 300) + strings.Repeat("]", 300)}, BadJob, "nested deeper"},
	} {
		j := c.job
		j.EnforceLimits()
		if got := cmp.Or(j.Fault, new(Fault)); got.Code != c.code || !strings.Contains(got.Reason, c.want) {
			t.Errorf("%.60v: got %+v, want %s and %q", c.job, j.Fault, c.code, c.want)
		}
		j.Fault = nil
		if j.EnforceLimits(); j.Fault != nil {
			t.Errorf("%.60v is still not storable: %s", c.job, j.Fault.Reason)
		}
	}
}
