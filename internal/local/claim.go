package local

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/mazeq/mazeq/internal/local/pgserver"
)

// checkClaim refuses a folder in which mazeq would touch what it did not make.
//
// The settings mark a folder as mazeq's. They are written before all else but
// the locks and the host's log, and so are looked at last: another command may
// be setting the folder up meanwhile.
func (f folder) checkClaim() error {
	found, err := f.inTheWay()
	if err != nil {
		return err
	}
	switch _, err := f.readSettings(); {
	case errors.Is(err, errNotSettings):
		return fmt.Errorf("%s is damaged, or mazeq did not make it; nothing was changed: use another --data-dir, or restore that file", f.path(settingsFile))
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case found != nil:
		return fmt.Errorf("%s holds %s, which mazeq would write to but did not make; nothing was changed: use another --data-dir, or if this one is mazeq's, restore its %s",
			f, strings.Join(found, ", "), settingsFile)
	}
	return nil
}

// inTheWay lists what has a name that mazeq uses, and is more than a start
// leaves that ends before it has written the settings.
func (f folder) inTheWay() (found []string, err error) {
	stages, err := pgserver.Stages(string(f))
	if err != nil {
		return nil, err
	}
	// Each is asked for by name, since a file system may take Downloads for downloads.
	for _, name := range append(stages, settingsFile, postgresDir, postgresDir+".log", downloadsDir, natsDir, natsLog) {
		if f.has(name) {
			found = append(found, name)
		}
	}
	if f.has(hostLog) && !f.hasLock("users") {
		found = append(found, hostLog)
	}
	for _, name := range []string{"users", "host", "ready"} {
		if f.has(name+".lock") && !f.hasLock(name) {
			found = append(found, name+".lock")
		}
	}
	return found, nil
}

// has counts a link that leads nowhere, since a write would follow it.
func (f folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

// hasLock goes by the form of mazeq's locks, which are empty files.
func (f folder) hasLock(name string) bool {
	info, err := os.Lstat(f.path(name + ".lock"))
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}
