package pgserver

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

const oldestMajor = 15

// installPlaces are where packages put the server, which is seldom on the PATH.
var installPlaces = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/libexec/postgresql*", "/usr/local/pgsql/bin",
	"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin", "/Applications/Postgres.app/Contents/Versions/*/bin",
}

// programs returns the folder of a Postgres of one major version, or of the
// newest if major is 0.
func (s *Server) programs(ctx context.Context, major int, as account) (string, error) {
	if s.Bin != "" {
		found, err := version(ctx, s.Bin, as)
		if err != nil {
			return "", fmt.Errorf("%s holds no Postgres that %s can run: %w", s.Bin, as.name, err)
		}
		if major != 0 && found != major {
			return "", s.wrongVersion(major, fmt.Errorf("%s has version %d", s.Bin, found))
		}
		if found < oldestMajor {
			return "", errors.Join(fmt.Errorf("local mode needs Postgres %d or later, and %s has version %d", oldestMajor, s.Bin, found), installHint())
		}
		return s.Bin, nil
	}
	best, newest := "", oldestMajor-1
	for _, bin := range installed() {
		if found, err := version(ctx, bin, as); err == nil && found > newest && (major == 0 || found == major) {
			best, newest = bin, found
		}
	}
	if best != "" {
		return best, nil
	}
	bin, err := s.download(ctx, major, as)
	switch {
	case err == nil:
		return bin, nil
	case major != 0:
		return "", s.wrongVersion(major, err)
	}
	return "", fmt.Errorf("local mode needs Postgres %d or later, and %w\n%w", oldestMajor, err, installHint())
}

func installed() []string {
	var bins []string
	if path, err := exec.LookPath("initdb"); err == nil {
		if path, err = filepath.EvalSymlinks(path); err == nil {
			bins = append(bins, filepath.Dir(path))
		}
	}
	for _, pattern := range installPlaces {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		bins = append(bins, matches...)
	}
	return bins
}

func version(ctx context.Context, bin string, as account) (major int, err error) {
	out, err := as.command(ctx, filepath.Join(bin, "postgres"), "--version").CombinedOutput()
	found := regexp.MustCompile(`\(PostgreSQL\) (\d+)`).FindSubmatch(out)
	if found == nil {
		return 0, errors.Join(err, fmt.Errorf("asked for its version, it said %q", lastLines(out).Error()))
	}
	return strconv.Atoi(string(found[1]))
}

func (s *Server) wrongVersion(major int, cause error) error {
	return fmt.Errorf("the data in %s needs Postgres %d, and %w\nnothing was deleted: install that version, upgrade the data with pg_upgrade, or use another --data-dir", s.Dir, major, cause)
}

// installHint names the systems on which each command gives a version that is
// new enough. On older ones it gives 13 or 14.
func installHint() error {
	hint := "brew install postgresql@18"
	for _, system := range []struct{ manager, hint string }{
		{"apt-get", "sudo apt-get install postgresql (from Debian 12 and Ubuntu 24.04 on)"},
		{"dnf", "sudo dnf install postgresql-server (on Fedora), or sudo dnf module install postgresql:16/server (on RHEL 8 and 9)"},
		{"pacman", "sudo pacman -S postgresql"},
		{"apk", "sudo apk add postgresql (from Alpine 3.17 on)"},
		{"zypper", "sudo zypper install postgresql16-server"},
	} {
		if _, err := exec.LookPath(system.manager); err == nil {
			hint = system.hint
			break
		}
	}
	return errors.Join(errors.New("install it with: "+hint), errors.New("for other and older systems, see https://www.postgresql.org/download/"))
}
