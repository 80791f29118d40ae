package pgserver

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

const oldestMajor = 15

// installPlaces are where packages put the server, which is seldom on the PATH.
var installPlaces = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/libexec/postgresql*", "/usr/local/pgsql/bin",
	"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin", "/Applications/Postgres.app/Contents/Versions/*/bin",
}

// downloads are the builds whose checksums embedded-postgres pins; 0 stands for any version.
var downloads = map[int]embedded.PostgresVersion{0: embedded.V18, 15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18}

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
	return s.download(ctx, major)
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
	out, err := as.command(ctx, filepath.Join(bin, "postgres"), "--version").Output()
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(regexp.MustCompile(`\d+`).FindString(string(out)))
}

func (s *Server) download(ctx context.Context, major int) (string, error) {
	request := embedded.BinaryRequest{Version: downloads[major], GOOS: runtime.GOOS, GOARCH: runtime.GOARCH}
	provider := embedded.DownloadProvider{CacheDir: s.Downloads, BaseURL: s.Mirror, Offline: true}
	installation, err := provider.Acquire(ctx, request)
	if err != nil && request.Version != "" {
		s.Notice(fmt.Sprintf("no suitable Postgres is installed, so version %s is being downloaded to %s", request.Version, s.Downloads))
		provider.Offline = false
		installation, err = provider.Acquire(ctx, request)
	}
	if err != nil {
		err = fmt.Errorf("the download failed: %w", err)
		if major != 0 {
			return "", s.wrongVersion(major, err)
		}
		return "", fmt.Errorf("local mode needs Postgres %d or later, and %w\ninstall it with: %s", oldestMajor, err, installCommand())
	}
	// The lease only keeps off PruneCache, which nothing calls on this folder.
	if err := installation.Release(); err != nil {
		return "", err
	}
	return filepath.Join(installation.Dir, "bin"), shareWithAll(s.Downloads)
}

func (s *Server) wrongVersion(major int, cause error) error {
	return fmt.Errorf("the data in %s needs Postgres %d, and %w\nnothing was deleted: install that version, upgrade the data with pg_upgrade, or use another --data-dir", s.Dir, major, cause)
}

// shareWithAll lets the account that runs Postgres read what root unpacked.
func shareWithAll(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		owner := info.Mode().Perm() & 0o500
		if shared := info.Mode().Perm() | owner>>3 | owner>>6; shared != info.Mode().Perm() {
			return os.Chmod(path, shared)
		}
		return nil
	})
}

func installCommand() string {
	for _, system := range [][2]string{
		{"apt-get", "sudo apt-get install postgresql"},
		{"dnf", "sudo dnf install postgresql-server"},
		{"pacman", "sudo pacman -S postgresql"},
		{"apk", "sudo apk add postgresql"},
		{"zypper", "sudo zypper install postgresql-server"},
	} {
		if _, err := exec.LookPath(system[0]); err == nil {
			return system[1]
		}
	}
	return "brew install postgresql@18"
}
