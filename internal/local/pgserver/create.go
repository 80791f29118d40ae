package pgserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const stagePrefix = ".initdb-"

// Stages returns the names in a folder that a Server, if it creates its data
// there, removes as the leftovers of an earlier try.
func Stages(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagePrefix) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// create builds the data aside and then renames it, so that an interrupted
// run leaves nothing that looks like a database.
func (s *Server) create(ctx context.Context, as account) error {
	parent := filepath.Dir(s.Dir)
	leftovers, _ := Stages(parent) // at worst they stay
	for _, leftover := range leftovers {
		_ = os.RemoveAll(filepath.Join(parent, leftover))
	}
	stage, err := os.MkdirTemp(parent, stagePrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	data, password := filepath.Join(stage, "data"), filepath.Join(stage, "password")
	if err := errors.Join(os.WriteFile(password, []byte(s.Password), 0o600), as.own(password), as.own(stage)); err != nil {
		return err
	}
	out, err := as.command(ctx, filepath.Join(s.Bin, "initdb"), "--pgdata", data, "--username", "postgres", "--pwfile", password,
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C").CombinedOutput()
	if err != nil {
		return fmt.Errorf("initdb failed: %w", errors.Join(err, lastLines(out)))
	}
	return os.Rename(data, s.Dir)
}
