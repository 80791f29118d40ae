// Package input turns files and messages into jobs.
//
// Nothing is dropped or guessed in silence. Input that cannot be read as meant
// becomes an invalid job whose reason gives the place, and reading goes on
// with the next maze. Memory depends on the largest maze, not on the file.
package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/job"
)

const classic = `"classic"`

// A Reader reads jobs from paths.
type Reader struct {
	// Batch, Rules and Analyze are for jobs that do not give their own. Rules is
	// JSON, a preset's name or an object. Default: the classic rules.
	Batch, Rules string
	Analyze      bool

	With []job.Setting // applied to the rules of every job, its own included

	Stdin     io.Reader    // what the path "-" reads
	Notice    func(string) // told of whatever is skipped
	RulesFile fs.FileInfo  // if set, it is skipped in a folder
}

// Source returns the jobs in some files and folders. It fails at once if a
// path does not exist. The source itself reads all that it can before it
// reports a file that would not open or a path that held no maze.
func (r Reader) Source(paths []string) (job.Source, error) {
	// Settings may suit only the jobs' own rules, and a file may complete a preset.
	if _, err := job.ParseRules(r.Rules); err != nil && strings.Contains(r.Rules, "{") && r.With == nil {
		return nil, fmt.Errorf("--rules: %w", err)
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil && path != "-" {
			return nil, pathError(err)
		}
	}
	return func(emit func(job.Job) error) error {
		w := walk{Reader: r, emit: emit}
		for _, path := range paths {
			jobs, problems := w.jobs, len(w.problems)
			name := filepath.Clean(path)
			var err error
			if path == "-" {
				name, err = "stdin", w.stream("stdin", r.Stdin)
			} else {
				err = w.path(name, nil)
			}
			if err != nil {
				return err
			}
			if w.jobs == jobs && len(w.problems) == problems {
				w.problems = append(w.problems, fmt.Errorf("%s holds no maze", name))
			}
		}
		return errors.Join(w.problems...)
	}, nil
}

func pathError(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", e.Path, e.Err)
	}
	return err
}

// A walk is one pass over the paths. Its methods return only emit's errors.
type walk struct {
	Reader
	emit     func(job.Job) error
	jobs     int
	problems []error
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
		w.problems = append(w.problems, pathError(err))
		return nil
	}
	if !info.IsDir() {
		return w.file(path, parents != nil)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		w.problems = append(w.problems, pathError(err))
	}
	for _, entry := range entries {
		if err := w.path(filepath.Join(path, entry.Name()), append(parents, info)); err != nil {
			return err
		}
	}
	return nil
}

func (r Reader) skipReason(path string, info fs.FileInfo, parents []fs.FileInfo) string {
	name := strings.ToLower(filepath.Base(path))
	hasWord := func(words ...string) bool {
		parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".-_", r) })
		return len(parts) > 0 && (slices.Contains(words, parts[0]) || slices.Contains(words, parts[len(parts)-1]))
	}
	switch {
	case name[0] == '.' || name == "__macosx" || name == "thumbs.db" || name == "desktop.ini":
		return "hidden"
	case info == nil:
		return ""
	case info.IsDir():
		if slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
			return "a link to a folder above it"
		}
	case !info.Mode().IsRegular():
		return "not a regular file"
	case os.SameFile(info, r.RulesFile):
		return "the rules"
	case hasWord("readme"):
		return "a README"
	case hasWord("license", "licence", "copying"):
		return "a licence"
	case slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp"}, filepath.Ext(name)):
		return "a picture"
	}
	return ""
}

func (w *walk) file(path string, found bool) error {
	file, err := os.Open(path)
	if err != nil {
		w.problems = append(w.problems, pathError(err))
		return nil
	}
	defer file.Close()
	before := w.jobs
	err = w.stream(path, file)
	if found && w.jobs == before {
		w.Notice(fmt.Sprintf("skipped %s: it holds no maze", path))
	}
	return err
}

func (w *walk) stream(name string, raw io.Reader) error {
	name = job.Storable(name)
	count := 0
	rules, rulesErr := job.ParseRules(cmp.Or(w.Rules, classic), w.With...)
	defaults := job.Job{Batch: w.Batch, Rules: rules, Analyze: w.Analyze}
	d := document{name: name, defaults: defaults, rulesErr: rulesErr, with: w.With, notice: w.Notice, emit: func(j job.Job) error {
		count++
		w.jobs++
		if j.ID == "" && count == 1 {
			j.ID = name
		} else if j.ID == "" {
			j.ID = name + "#" + strconv.Itoa(count)
		}
		j.EnforceLimits()
		return w.emit(j)
	}}
	text, err := decode(raw)
	switch {
	case err != nil:
		return d.refuse(0, job.NewFault(job.BadJob, "", "%v", err))
	case isJSON(name, text):
		return d.readJSON(text)
	case rulesErr != nil:
		return fmt.Errorf("--rules: %w", rulesErr)
	}
	return d.readText(&lines{source: text})
}

// A document is one file or message.
type document struct {
	name     string // empty for the text inside a job, which has its own place
	defaults job.Job
	rulesErr error // why defaults has no rules
	with     []job.Setting
	notice   func(string)
	emit     func(job.Job) error
}

// refuse emits an invalid job with no maze.
func (d *document) refuse(line int, fault *job.Fault) error {
	j := d.defaults
	j.Fault = d.locate(fault, line, 0)
	return d.emit(j)
}

// locate starts the reason of a fault with its place. line and column may be 0.
func (d *document) locate(fault *job.Fault, line, column int) *job.Fault {
	if fault == nil || d.name == "" {
		return fault
	}
	place := d.name
	if line > 0 {
		place += ", line " + strconv.Itoa(line)
	}
	if column > 0 {
		place += ", column " + strconv.Itoa(column)
	}
	fault.Reason = place + ": " + fault.Reason
	return fault
}
