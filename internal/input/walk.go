package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

// A walk is one pass over the paths. Its methods return only the errors that end it.
type walk struct {
	Reader
	emit     func(job.Job) error
	formats  []format
	root     string // the path that was given, of those at hand
	jobs     int
	problems []error
}

// given reads a path as the user gave it.
func (w *walk) given(path string) (err error) {
	jobs, problems := w.jobs, len(w.problems)
	if path == "-" {
		w.root = "stdin"
		err = w.stream(&file.File{Name: w.root, ID: w.root}, w.Stdin)
	} else {
		w.root = filepath.Clean(path)
		err = w.path(w.root, nil)
	}
	if w.jobs == jobs && len(w.problems) == problems {
		w.problems = append(w.problems, fmt.Errorf("%s holds no maze", w.root))
	}
	return err
}

// path reads a file or a folder. parents are the folders above it, if it was
// found rather than named.
func (w *walk) path(path string, parents []fs.FileInfo) error {
	info, err := os.Stat(path)
	if parents != nil {
		if why := w.skipReason(path, info, parents); why != "" {
			w.Notice(fmt.Sprintf("skipped %s: %s", path, why))
			return nil
		}
	}
	if err != nil {
		w.problems = append(w.problems, file.PathError(err))
		return nil
	}
	if !info.IsDir() {
		return w.file(path, parents != nil)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		w.problems = append(w.problems, file.PathError(err))
	}
	for _, entry := range entries {
		if err := w.path(filepath.Join(path, entry.Name()), append(parents, info)); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) file(path string, found bool) error {
	raw, err := os.Open(path)
	if err != nil {
		w.problems = append(w.problems, file.PathError(err))
		return nil
	}
	defer raw.Close()
	id := path
	if w.RelativeIDs && found {
		id, _ = filepath.Rel(w.root, path) // it lies under root
	} else if w.RelativeIDs {
		id = filepath.Base(path)
	}
	return w.stream(&file.File{Name: job.Storable(path), Path: path, ID: job.Storable(id), Found: found}, raw)
}

// stream reads the content of a file that so far has only its names.
func (w *walk) stream(f *file.File, raw io.Reader) error {
	first := w.jobs
	f.Options, f.Notice, f.Survey = w.Options, w.Notice, new(file.Survey)
	f.Deliver = func(j job.Job) error {
		w.jobs++
		if j.ID == "" {
			j.ID = f.NextID()
		}
		j.EnforceLimits()
		return w.emit(j)
	}
	err := f.Open(w.watch(raw))
	if err == nil {
		w.offerSurvey(f)
		err = decode(w.formats, f)
	}
	switch what, servesAnother := errors.AsType[file.NotAMaze](err); {
	case f.Stopped() != nil:
	case servesAnother && f.Found:
		w.Notice(fmt.Sprintf("skipped %s: %v", f.Name, what))
	case servesAnother:
		return f.Refuse(0, file.FaultOf(fmt.Errorf("this is %w, not a maze", what)))
	case err != nil:
		fault := file.FaultOf(err)
		fault.Cut = fault.Code == job.BadJob || w.jobs > first // and not a level that was read and refused
		if w.jobs > first {
			fault.Reason += " (nothing past this point is read)"
		}
		return f.Refuse(0, fault)
	case f.Found && w.jobs == first:
		w.Notice(fmt.Sprintf("skipped %s: it holds no maze", f.Name))
	}
	return f.Stopped()
}

// offerSurvey lets a file on disk be read a second time, with its jobs dropped.
// The advice for a pipe can only serve the mazes so far.
func (w *walk) offerSurvey(f *file.File) {
	if info, err := os.Stat(f.Path); err != nil || !info.Mode().IsRegular() {
		return
	}
	again := file.File{Options: f.Options, Path: f.Path, ID: f.ID, Survey: f.Survey, Deliver: func(job.Job) error { return nil }}
	f.Survey.ReadAhead = func() {
		raw, err := os.Open(again.Path)
		if err != nil {
			return
		}
		defer raw.Close()
		if again.Open(raw) == nil {
			_ = decode(w.formats, &again) // the first reading meets the same error
		}
	}
}
