package pgserver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"time"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// downloads are the builds whose checksums embedded-postgres pins; 0 stands for any version.
var downloads = map[int]embedded.PostgresVersion{0: embedded.V18, 15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18}

const (
	downloadAttempts = 3
	downloadSilence  = 30 * time.Second
	progressEvery    = 3 * time.Second
)

// download returns the folder of the programs of a downloaded Postgres, which it has seen run.
func (s *Server) download(ctx context.Context, major int, as account) (string, error) {
	if downloads[major] == "" {
		return "", errors.New("there is no download of that version")
	}
	installation, err := s.acquire(ctx, downloads[major])
	if err != nil {
		return "", fmt.Errorf("the download failed: %w", err)
	}
	// The lease only keeps off PruneCache, which nothing calls on this folder.
	if err := errors.Join(installation.Release(), letThrough(s.Downloads), shareWithAll(filepath.Dir(installation.Dir))); err != nil {
		return "", err
	}
	bin := filepath.Join(installation.Dir, "bin")
	if _, err := version(ctx, bin, as); err != nil {
		return "", fmt.Errorf("the downloaded one, which is built for glibc 2.36, macOS 15 or later, does not run here: %w", err)
	}
	return bin, nil
}

// acquire fetches a build unless it is there already. The library tries again
// if a request fails, but not if the reply breaks off.
func (s *Server) acquire(ctx context.Context, build embedded.PostgresVersion) (*embedded.Installation, error) {
	request := embedded.BinaryRequest{Version: build, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH}
	provider := embedded.DownloadProvider{CacheDir: s.Downloads, BaseURL: s.Mirror, Offline: true}
	if installation, err := provider.Acquire(ctx, request); err == nil {
		return installation, nil
	}
	s.Notice(fmt.Sprintf("no suitable Postgres is installed, so version %s is being downloaded to %s", build, s.Downloads))
	provider.Offline = false
	provider.Client = &http.Client{Transport: watchedTransport{downloadSilence, progressEvery, s.Notice}}
	for attempt := 1; ; attempt++ {
		installation, err := provider.Acquire(ctx, request)
		if !errors.Is(err, errBrokeOff) || attempt == downloadAttempts || ctx.Err() != nil {
			return installation, err
		}
		s.Notice(fmt.Sprintf("trying the download again, since %v", err))
	}
}

// letThrough lets any account pass through a folder, but not list it.
func letThrough(dir string) error {
	info, err := os.Stat(dir)
	if err != nil || info.Mode()&0o011 == 0o011 {
		return err
	}
	return os.Chmod(dir, info.Mode()|0o011)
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
