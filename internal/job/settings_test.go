package job

import (
	"errors"
	"strings"
	"testing"
)

func TestSettingsCompleteAndChangeRules(t *testing.T) {
	got, err := ParseRules(`"moving-ai"`, Setting{"start_at", "9,9"}, Setting{"exit_at", " ( -1, 2 )"}, Setting{"start_at", "0, 1"})
	if want := `{"wall":"@OTW","floor":".GS","goal":"exit","start_at":"0,1","exit_at":"-1,2","diagonals":"clear","diagonal_cost":"sqrt2"}`; err != nil || got.JSON != want {
		t.Fatalf("got %+v, %v; want %s", got, err, want)
	}
	same, err := ParseRules(`{"wall":"@OTW","floor":".GS","start_at":[0, 1],"exit_at":"-1,2","closed_exit":"door","diagonals":"clear","diagonal_cost":"sqrt2"}`)
	if err != nil || same.JSON != got.JSON {
		t.Errorf("places as arrays give %+v, %v", same, err)
	}
	if _, err := ParseRules(`"moving-ai"`); err == nil || !strings.Contains(err.Error(), "start_at") {
		t.Errorf("with no places: got %v", err)
	}
	if _, err := ParseRules(`"classic"`, Setting{"spend", "a"}); err == nil || !strings.Contains(err.Error(), `unknown field "spend"`) {
		t.Errorf("with a slip: got %v", err)
	}
	if _, err := ParseRules(`{"lava":"~"}`); !errors.Is(err, ErrUnknownRule) {
		t.Errorf("with a field from a later release: got %v", err)
	}
}

func TestPlacesWithTheColumnFirst(t *testing.T) {
	for _, c := range []struct{ field, value, want string }{
		{"exit_at", `{"x": 3, "y": 0}`, "0,3"}, {"exit_at", `{"y":0,"x":3.0}`, "0,3"}, {"exit_xy", `{"y": 0, "x": 3}`, "0,3"},
		{"exit_xy", `[3, 0]`, "0,3"}, {"exit_xy", `"-1,2"`, "2,-1"}, {"exit_at", `"{'x': 3, 'y': 0}"`, "0,3"},
		{"exit_xy", `[3]`, ""}, {"exit_at", `{"x": 3, "x": 0}`, ""}, {"exit_at", `{"row": 3, "column": 0}`, ""},
	} {
		inObject, err := ParseRules(`{"start": "0", "` + c.field + `": ` + c.value + `}`)
		set, setErr := ParseRules(`{"start": "0"}`, Setting{c.field, strings.Trim(c.value, `"`)})
		if c.want == "" && (err == nil || setErr == nil) || c.want != "" && (err != nil || setErr != nil || inObject.ExitAt != c.want || set.JSON != inObject.JSON) {
			t.Errorf("%s %s: got %+v, %v and %+v, %v", c.field, c.value, inObject, err, set, setErr)
		}
	}
	if _, err := ParseRules(`{"exit": "1", "start_at": "0,0", "start_xy": "0,0"}`); err == nil || !strings.Contains(err.Error(), "both") {
		t.Errorf("with both: got %v", err)
	}
}

func TestAGradingIsEvenedOut(t *testing.T) {
	for text, want := range map[string]string{
		``: "", `{}`: "", `{"expect": "any", "bump": "illegal", "count_from": "0", "accept": ""}`: "",
		`{"cells": "x, y", "accept": "overshoot, longer,longer"}`: `{"accept":"longer,overshoot","cells":"x,y"}`,
		`{"expect": "poem"}`:                  `the grading's expect is "poem"; it may be "any" or "route" or "count"`,
		`{"cells": "y,x"}`:                    `the grading's cells is "y,x"; it may be "row,column" or "x,y"`,
		`{"tone": "kind"}`:                    `the grading has the unknown field "tone"; the fields are accept, actions, bump, cells, count_from, expect`,
		`{"count_from": 1}`:                   `"grading" must be an object of strings, such as {"expect": "route"}`,
		`{"cells": "x,y", "actions": "LDRU"}`: "the grading has both cells and actions, but numbers can stand for only one of them",
	} {
		if got, err := ParseGrading(text); err == nil && got.String() != want || err != nil && err.Error() != want {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
}
