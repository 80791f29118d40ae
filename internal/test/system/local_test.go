package system

import (
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

const nobody = 65534

func localEnv(t *testing.T, dir string) testkit.Env {
	t.Helper()
	t.Cleanup(func() { testkit.Eventually(t, "the local servers stop", func() bool { return !hostRuns(dir) }) })
	return testkit.Env{"MAZEQ_DATA_DIR=" + dir, "MAZEQ_POSTGRES_BIN=" + testkit.Postgres(t).Bin}
}

func hostRuns(dir string) bool {
	lock := flock.New(filepath.Join(dir, "host.lock"), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	got, err := lock.TryRLock()
	return err == nil && !got
}

func startLocal(t *testing.T, env testkit.Env) (p *testkit.Process, natsURL, databaseURL string) {
	t.Helper()
	p = env.Start(t, "local")
	p.Stdout.Await(t, "DATABASE_URL")
	urls := strings.Split(testkit.Shell(t, ".", nil, p.Stdout.String()+`printf '%s %s' "$NATS_URL" "$DATABASE_URL"`), " ")
	return p, urls[0], urls[1]
}

func postmaster(t *testing.T, dir string) int {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "postgres", "postmaster.pid"))
	testkit.Check(t, err)
	pid, err := strconv.Atoi(strings.Fields(string(text))[0])
	testkit.Check(t, err)
	return pid
}

// host is the mazeq process that runs a local Postgres.
func host(t *testing.T, postgres int) int {
	t.Helper()
	ps := func(field string, pid int) string {
		text, err := exec.CommandContext(t.Context(), "ps", "-o", field+"=", "-p", strconv.Itoa(pid)).Output()
		testkit.Check(t, err)
		return strings.TrimSpace(string(text))
	}
	parent, err := strconv.Atoi(ps("ppid", postgres))
	testkit.Check(t, err)
	if command := ps("args", parent); !strings.HasPrefix(command, testkit.Binary(t)) {
		t.Fatalf("Postgres is an orphan, adopted by %q", command)
	}
	return parent
}

func TestCommandsShareTheLocalServers(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	env, examples := localEnv(t, dir), filepath.Join(testkit.Root(), "examples")
	var runs []*testkit.Process
	for i := range 5 { // all at once, on a folder that has nothing yet
		runs = append(runs, env.Start(t, "run", "--batch", strconv.Itoa(i), examples))
	}
	for _, run := range runs {
		run.Want(t, 0, "13 jobs done")
	}
	testkit.Eventually(t, "the servers stop with the last command", func() bool { return !hostRuns(dir) })

	first, natsURL, databaseURL := startLocal(t, env)
	second, _, _ := startLocal(t, env)
	first.Kill() // the one that started them
	testkit.WantSQL(t, databaseURL, "SELECT sum(total), pg_get_userbyid(datdba) FROM mazeq.batches, pg_database WHERE datname = 'mazeq' GROUP BY 2", "65|mazeq")
	second.Signal(syscall.SIGINT)
	second.Want(t, 0, "")
	if hostRuns(dir) {
		t.Error("the last command ended before its servers")
	}
	if _, againNATS, againDatabase := startLocal(t, env); againNATS != natsURL || againDatabase != databaseURL {
		t.Error("the URLs changed on a restart")
	}
}

func TestLocalModeRecoversFromKills(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	env, maze := localEnv(t, dir), testkit.WriteFile(t, t.TempDir(), "a.txt", "01")
	for i, withCommand := range []bool{false, true, true} {
		command, _, databaseURL := startLocal(t, env)
		env.Run(t, "submit", "--batch", "queued"+strconv.Itoa(i), maze)
		postgres := postmaster(t, dir)
		if withCommand {
			command.Signal(syscall.SIGSTOP)
		}
		testkit.Check(t, syscall.Kill(host(t, postgres), syscall.SIGKILL))
		if i == 2 {
			_ = syscall.Kill(postgres, syscall.SIGKILL) // unless it has followed its parent already
		}
		if withCommand {
			command.Kill()
		} else {
			testkit.Eventually(t, "the command starts new servers", func() bool {
				_, err := testkit.TrySQL(databaseURL, "SELECT 1")
				return err == nil && postmaster(t, dir) != postgres
			})
		}
		env.Run(t, "run", "--concurrency", "1", "--batch", "later", maze)
		command.Kill()
	}
	env.Start(t, "worker")
	for i := range 3 {
		env.Run(t, "wait", "queued"+strconv.Itoa(i))
	}
	if got := env.Run(t, "query", "--format", "csv", "SELECT count(*) FROM mazeq.results"); got != "count\n4\n" {
		t.Errorf("got %q, want the three queued jobs and the later one", got)
	}
}

func TestLocalServersRefuseStrangers(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	_, natsURL, databaseURL := startLocal(t, localEnv(t, dir))
	for _, user := range []*url.Userinfo{nil, url.User("mazeq"), url.UserPassword("mazeq", "guess"), url.UserPassword("postgres", "postgres")} {
		as := func(text string) string {
			u, err := url.Parse(text)
			testkit.Check(t, err)
			if u.User = user; u.Hostname() != "127.0.0.1" {
				t.Fatalf("%s is not on loopback", u.Host)
			}
			return u.String()
		}
		if _, err := nats.Connect(as(natsURL)); err == nil || !strings.Contains(strings.ToLower(err.Error()), "authorization") {
			t.Errorf("NATS as %q gives %v", user, err)
		}
		if _, err := testkit.TrySQL(as(databaseURL), "SELECT 1"); err == nil || !strings.Contains(err.Error(), "password authentication failed") {
			t.Errorf("Postgres as %q gives %v", user, err)
		}
	}
	testkit.WantSQL(t, databaseURL, "SELECT current_setting('listen_addresses'), current_setting('is_superuser'), current_setting('fsync')", "127.0.0.1|off|on")

	entries, err := os.ReadDir(dir)
	testkit.Check(t, err)
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to other users", fs.FormatDirEntry(entry))
		}
	}
}

func TestLocalModeAsAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	home := testkit.Dir(t)
	cmd := localEnv(t, home).Command(t, "run", "--batch", "b", testkit.WriteFile(t, home, "a.txt", "01"))
	cmd.Dir, cmd.Env = home, append(cmd.Env, "HOME="+home, "XDG_DATA_HOME="+home+"/data", "MAZEQ_DATA_DIR=")
	if os.Geteuid() == 0 {
		testkit.Check(t, os.Chown(home, nobody, nobody))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	testkit.Start(t, cmd).Want(t, 0, "1 job done")
	_, err := os.Stat(home + "/data/mazeq/postgres/PG_VERSION")
	testkit.Check(t, err)
}

func TestADataFolderOutOfReach(t *testing.T) {
	t.Parallel()
	closed, want := testkit.Dir(t), "cannot use the data folder"
	mode := os.FileMode(0o500)
	if os.Geteuid() == 0 {
		mode, want = 0o700, "cannot enter "+closed+";"
	}
	testkit.Check(t, os.Chmod(closed, mode))
	localEnv(t, closed+"/data").Start(t, "status").Want(t, 2, want)
}

func TestDataOfAnotherVersionIsKept(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	env := localEnv(t, dir)
	env.Run(t, "run", "--batch", "kept", testkit.WriteFile(t, t.TempDir(), "a.txt", "01"))
	version, err := os.ReadFile(dir + "/postgres/PG_VERSION")
	testkit.Check(t, err)

	testkit.WriteFile(t, dir, "postgres/PG_VERSION", "99\n")
	env.Start(t, "status").Want(t, 2, "needs Postgres 99")
	testkit.WriteFile(t, dir, "postgres/PG_VERSION", string(version))
	env.Run(t, "status", "kept")
}
