package local

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"
)

// DefaultDir returns the user's data folder for mazeq. Root gets /var/lib/mazeq,
// since Postgres cannot enter root's home.
func DefaultDir() (string, error) {
	if os.Geteuid() == 0 {
		return "/var/lib/mazeq", nil
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "mazeq"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w, so give --data-dir", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "mazeq"), nil
	}
	return filepath.Join(home, ".local", "share", "mazeq"), nil
}

// What a data folder holds, besides its locks. [folder.inTheWay] must know of each.
const (
	settingsFile = "local.json"
	postgresDir  = "postgres"
	downloadsDir = "downloads"
	natsDir      = "nats"
	natsLog      = "nats.log"
	hostLog      = "host.log"
)

// A folder is the absolute path of a data folder.
type folder string

func openFolder(dir string) (f folder, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot use the data folder: %w", err)
		}
	}()
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if err = os.MkdirAll(dir, 0o711); err != nil {
		return "", err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return "", err
	}
	if err = folder(dir).checkClaim(); err != nil {
		return "", err
	}
	// Under root, Postgres runs as another user and must pass through. What is
	// inside has permissions of its own. A folder in other use stays as it is.
	if entries, _ := os.ReadDir(dir); os.Geteuid() == 0 && len(entries) == 0 {
		info, err := os.Stat(dir)
		if err != nil {
			return "", err
		}
		return folder(dir), os.Chmod(dir, info.Mode()|0o011)
	}
	return folder(dir), nil
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) lock(name string) *flock.Flock {
	return flock.New(f.path(name+".lock"), flock.SetPermissions(0o600))
}

// held reports whether some process has a lock to itself.
func (f folder) held(name string) bool {
	lock := f.lock(name)
	defer lock.Close()
	got, err := lock.TryRLock()
	return err == nil && !got
}

// shared reports whether some processes share a lock.
func (f folder) shared(name string) bool {
	lock := f.lock(name)
	got, err := lock.TryLock()
	_ = lock.Close() // nothing was written
	return err == nil && !got && !f.held(name)
}

// leastRoom is two of Postgres's log files. With less, its next one may not fit.
const leastRoom = 32 << 20

// checkRoom returns an error if the folder's disk is known to be full.
func (f folder) checkRoom() error {
	var disk syscall.Statfs_t
	err := syscall.Statfs(string(f), &disk)
	free := disk.Bavail * uint64(disk.Bsize)
	if err == nil && disk.Blocks > 0 && free < leastRoom { // some file systems report no size
		return fmt.Errorf("the disk of %s is full, with %s left; free some space, and the local servers will carry on", f, humanize.IBytes(free))
	}
	return nil
}

func (f folder) isFull() bool { return f.checkRoom() != nil }
