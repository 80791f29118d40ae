package job

import (
	"errors"
	"strings"
	"testing"
)

func TestSettingsCompleteAndChangeRules(t *testing.T) {
	got, err := ParseRules(`"moving-ai"`, Setting{"start_at", "9,9"}, Setting{"exit_at", " ( -1, 2 )"}, Setting{"start_at", "0, 1"})
	if want := `{"wall":"@OTW","floor":".GS","goal":"exit","start_at":"0,1","exit_at":"-1,2"}`; err != nil || got.JSON != want {
		t.Fatalf("got %+v, %v; want %s", got, err, want)
	}
	same, err := ParseRules(`{"wall":"@OTW","floor":".GS","start_at":[0, 1],"exit_at":"-1,2","closed_exit":"door"}`)
	if err != nil || same.JSON != got.JSON {
		t.Errorf("places as arrays give %+v, %v", same, err)
	}
	if _, err := ParseRules(`"moving-ai"`); err == nil || !strings.Contains(err.Error(), "start_at") {
		t.Errorf("with no places: got %v", err)
	}
	if _, err := ParseRules(`"classic"`, Setting{"spend", "a"}); err == nil || !strings.Contains(err.Error(), `unknown field "spend"`) {
		t.Errorf("with a slip: got %v", err)
	}
	if _, err := ParseRules(`{"ice":"~"}`); !errors.Is(err, ErrUnknownRule) {
		t.Errorf("with a field from a later release: got %v", err)
	}
}
