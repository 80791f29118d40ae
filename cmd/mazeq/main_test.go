package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(testkit.Main{M: m}, map[string]func(){"mazeq": main})
}

// Each script gets a NATS server and a database of its own, and can use:
//
//	status N COMMAND...  run a command, and want that exit status
//	$CLOSED              a loopback address where nothing listens
//	hard.txt             a maze that passes any limit under the all-keys rules
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, testkit.Servers(testkit.NATS(t), testkit.Database(t))...)
			env.Setenv("CLOSED", "127.0.0.1:"+strconv.Itoa(testkit.Port(t)))
			testkit.WriteFile(t, env.WorkDir, "hard.txt", testkit.HardMaze())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus},
	})
}

func wantStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", got, args[0])
	}
}
