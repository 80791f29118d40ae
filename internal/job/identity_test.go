package job

import (
	"encoding/hex"
	"reflect"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

// These digests are in users' databases. A failure here gives each of their
// jobs a second row when it is sent again.
func TestDigestsAreThoseOfTheFirstRelease(t *testing.T) {
	for want, j := range map[string]Job{
		"83c4ec46c89123500e8f943a916a5564": {Maze: "01", Rules: Classic()},
		"b9271b629481632622a7a2dbd376a0d8": {Maze: "A+g", Rules: rules(t, `"zelda"`)},
		"109274601dc0526d7f239586fc0891a3": {Maze: "@aA\n..b", Rules: rules(t, `"all-keys"`), Meta: `{"a":1}`, Analyze: true},
		"94f105f92ed97a4f0d0248b6ac2e7f5d": {Maze: "S E", Rules: rules(t, `{"wall":"#","floor":" X","start":"S","exit":"E"}`)},
		"bb442be57b0a3114facae0033e9fb4da": {Maze: "0é1", Rules: rules(t, `{"start":"0","exit":"1","keys":"éb","doors":"É","exit_needs":"é"}`)},
		"24db9ff81741bd03638b06c6e1b0018c": {Maze: "0z1", Rules: rules(t, `"letters"`)},
		"c7b823e3d1bb07b2877a4d5fa2ef5ec8": {Maze: "01", Rules: Classic(), Meta: `"\u0000"`},
	} {
		j.EnforceLimits()
		if got := j.Digest(); hex.EncodeToString(got[:]) != want {
			t.Errorf("%q has the digest %x, want %s", j.Maze, got, want)
		}
	}
}

// Each field is set alone, and then changed among all the others.
func TestEveryFieldOfTheRulesIsInTheDigest(t *testing.T) {
	seen := map[Digest]string{}
	note := func(name string, r solver.Rules) {
		digest := (&Job{Rules: &Rules{Rules: r}}).Digest()
		if other, found := seen[digest]; found {
			t.Errorf("%s has the same digest as %s", name, other)
		}
		seen[digest] = name
	}
	with := func(r solver.Rules, field int, value string) solver.Rules {
		if RuleFields()[field] == "costs" {
			value += "=2"
		}
		reflect.ValueOf(&r).Elem().Field(field).SetString(value)
		return r
	}
	var full solver.Rules
	for i := range RuleFields() {
		full = with(full, i, "x")
	}
	note("no rules", solver.Rules{})
	note("full rules", full)
	for i, name := range RuleFields() {
		note("another "+name, with(full, i, "y"))
		if name != "doors" { // they mean nothing without keys
			note(name+" alone", with(solver.Rules{}, i, "x"))
		}
	}
}

func TestAnAnswerBringsItselfAndMetaIntoTheDigest(t *testing.T) {
	digest := func(answer *string, meta string) Digest {
		return (&Job{Maze: "01", Rules: Classic(), Answer: answer, Meta: meta}).Digest()
	}
	for name, c := range map[string]struct {
		a, b Digest
		same bool
	}{
		"meta alone":      {digest(nil, "1"), digest(nil, "2"), true},
		"spaces in meta":  {digest(new("R"), `{"m": [1, 2]}`), digest(new("R"), `{"m":[1,2]}`), true},
		"an empty answer": {digest(new(""), ""), digest(nil, ""), false},
		"two answers":     {digest(new("R"), ""), digest(new("r"), ""), false},
		"two models":      {digest(new("R"), `"a"`), digest(new("R"), `"b"`), false},
		"the border":      {digest(new("1"), "23"), digest(new("12"), "3"), false},
	} {
		if same := c.a == c.b; same != c.same {
			t.Errorf("%s: same is %t", name, same)
		}
	}
}

func TestSamplesAndMissingAnswersInTheDigest(t *testing.T) {
	digest := func(j Job) Digest {
		j.Maze, j.Rules = "01", Classic()
		return j.Digest()
	}
	if digest(Job{Sample: 1}) != digest(Job{}) {
		t.Error("the first sample is in the digest")
	}
	seen := map[Digest]Job{}
	for _, j := range []Job{
		{}, {Sample: 2}, {Sample: 3}, {Answer: new("")}, {Answer: new(""), Sample: 2}, {Answer: new("missing")},
		{Answer: new(""), Grading: &Grading{JSON: "a"}}, {Answer: new(""), Grading: &Grading{JSON: "b"}},
		{Missing: true}, {Missing: true, Meta: "1"}, {Missing: true, Sample: 2}, {Missing: true, Meta: "1", Sample: 2},
	} {
		if other, found := seen[digest(j)]; found {
			t.Errorf("%+v has the digest of %+v", j, other)
		}
		seen[digest(j)] = j
	}
}
