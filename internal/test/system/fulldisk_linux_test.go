//go:build ci

package system

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// smallDisk mounts a disk of 200 MiB at dir, which only some processes see. It
// returns an Env whose mazeq is one of them, and the path by which the test sees it.
func smallDisk(t *testing.T, dir string) (env testkit.Env, seenAt string) {
	t.Helper()
	unshare, nsenter := "unshare --mount", "nsenter --mount"
	if os.Geteuid() != 0 {
		unshare, nsenter = unshare+" --map-current-user --keep-caps", nsenter+" --user --preserve-credentials"
	}
	script := fmt.Sprintf(`exec %s sh -c 'mount -t tmpfs -o size=200m,mode=755 small %s && echo mounted && exec sleep 1h'`, unshare, dir)
	holder := testkit.Start(t, exec.CommandContext(t.Context(), "sh", "-c", script))
	holder.Stdout.Await(t, "mounted")

	pid := holder.Cmd.Process.Pid
	mazeq := testkit.WriteFile(t, t.TempDir(), "mazeq", fmt.Sprintf("#!/bin/sh\nexec %s --target %d %s \"$@\"", nsenter, pid, testkit.Binary(t)))
	testkit.Check(t, os.Chmod(mazeq, 0o755))
	seenAt = fmt.Sprintf("/proc/%d/root%s", pid, dir)
	return append(localEnv(t, seenAt+"/data"), "MAZEQ_DATA_DIR="+dir+"/data").Using(mazeq), seenAt
}

func TestAFullDiskInLocalMode(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	env, disk := smallDisk(t, dir)
	fill := func() {
		if err := os.WriteFile(disk+"/filler", make([]byte, 200<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("the disk is not full: %v", err)
		}
	}
	mazes := testkit.WriteFile(t, t.TempDir(), "mazes.txt", env.Run(t, "gen", "--count", "500"))
	full := "the disk of " + dir + "/data is full"

	keeper, _, _ := startLocal(t, env)
	fill()
	run := env.Start(t, "run", "--batch", "b", mazes)
	run.Stderr.Await(t, full)
	run.Stderr.Await(t, "waiting: NATS")
	testkit.Check(t, os.Remove(disk+"/filler"))
	run.Want(t, 0, "500 jobs done")

	fill()
	keeper.Signal(syscall.SIGINT)
	keeper.Want(t, 0, full)
	env.Start(t, "status").Stderr.Await(t, full)
	testkit.Check(t, os.Remove(disk+"/filler"))
	if got := env.Run(t, "query", "--format", "csv", "SELECT count(*) FROM mazeq.results"); got != "count\n500\n" {
		t.Errorf("got %q, want every row", got)
	}
}
