package pgserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// An account is who Postgres runs as. It refuses to run as root.
type account struct {
	name       string
	credential *syscall.Credential // nil for this process's own
}

// accountFor picks the owner of existing data, or else an unprivileged user.
func accountFor(dir string) (account, error) {
	if os.Geteuid() != 0 {
		return account{name: "this user"}, nil
	}
	if info, err := os.Stat(dir); err == nil {
		if owner, ok := info.Sys().(*syscall.Stat_t); ok && owner.Uid != 0 {
			return account{fmt.Sprintf("user %d", owner.Uid), &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}, nil
		}
	}
	for _, name := range []string{"postgres", "nobody"} {
		if u, err := user.Lookup(name); err == nil {
			uid, _ := strconv.Atoi(u.Uid) // numbers on Unix
			gid, _ := strconv.Atoi(u.Gid)
			return account{"the user " + name, &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
		}
	}
	return account{}, errors.New("there is no user postgres or nobody to run Postgres as, and it refuses root")
}

func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	// The caller's PG* variables are about some other server, and it has no business with the secrets.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: a.credential}
	return cmd
}

func (a account) own(path string) error {
	if a.credential == nil {
		return nil
	}
	return os.Chown(path, int(a.credential.Uid), int(a.credential.Gid))
}

// checkReach names the folder that keeps the account out of dir, if one does.
func (a account) checkReach(ctx context.Context, dir string) error {
	if a.credential == nil || a.command(ctx, "/bin/sh", "-c", `cd "$0"`, dir).Run() == nil {
		return nil
	}
	if parent := filepath.Dir(dir); parent != dir {
		if err := a.checkReach(ctx, parent); err != nil {
			return err
		}
	}
	return fmt.Errorf("under root, Postgres runs as %s, who cannot enter %s; use a --data-dir outside it, such as /var/lib/mazeq", a.name, dir)
}
