package system

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestLocalModeIgnoresPostgresVariables(t *testing.T) {
	t.Parallel()
	env := append(localEnv(t, testkit.Dir(t)),
		"PGSSLROOTCERT=system", "PGCHANNELBINDING=require", "PGSERVICE=missing", "PGTARGETSESSIONATTRS=standby",
		"PGOPTIONS=-c default_transaction_read_only=on", "PGAPPNAME=other", "PGCONNECT_TIMEOUT=soon")
	env.Start(t, "run", testkit.WriteFile(t, t.TempDir(), "a.txt", "01")).Want(t, 0, "1 job done")
	if got := env.Run(t, "query", "--format", "csv", "SHOW application_name"); strings.Contains(got, "other") {
		t.Errorf("PGAPPNAME was read: %s", got)
	}
}

func TestLocalSecretsPrintedToAFileStayPrivate(t *testing.T) {
	t.Parallel()
	env := localEnv(t, testkit.Dir(t))
	for _, command := range []string{"local", "serve"} {
		file := must(os.Create(t.TempDir() + "/printed"))
		testkit.Check(t, file.Chmod(0o644))
		cmd := env.Command(t, command)
		cmd.Stdout = file
		testkit.Start(t, cmd)
		testkit.Eventually(t, command+" has printed", func() bool { return must(file.Stat()).Size() > 0 })
		if mode := must(file.Stat()).Mode(); mode != 0o600 {
			t.Errorf("what %s printed has the mode %v", command, mode)
		}
		testkit.Check(t, file.Close())
	}
}

func TestLocalModeSaysWhatItWaitsFor(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	env, users, host := localEnv(t, dir), flock.New(dir+"/users.lock"), flock.New(dir+"/host.lock")
	testkit.Check(t, users.Lock())
	testkit.Check(t, host.Lock())
	command := env.Start(t, "local")
	command.Stderr.Await(t, "waiting for the local servers of an earlier command to stop")
	testkit.Check(t, users.Unlock())
	command.Stderr.Await(t, "waiting for another command's local servers")
	testkit.Check(t, host.Unlock())
	command.Stderr.Await(t, "the local servers are ready")

	postgres := postmaster(t, dir)
	testkit.Check(t, syscall.Kill(postgres, syscall.SIGSTOP))
	command.Signal(syscall.SIGINT)
	command.Stderr.Await(t, "waiting for the local servers to write their data and stop")
	testkit.Check(t, syscall.Kill(postgres, syscall.SIGCONT))
	command.Want(t, 0, "")
}

func TestALocalPostgresThatRefusesItsOwner(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	env := localEnv(t, dir)
	env.Run(t, "status")
	testkit.WriteFile(t, dir, "postgres/pg_hba.conf", "host all all 127.0.0.1/32 reject\n")
	env.Start(t, "status").Want(t, 2, "pg_hba.conf rejects")
}
