// Package file is what the decoder of a format works with: one file's content,
// the options to read it by, and the way out for its jobs, faults and notices.
package file

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A File is a file, standard input or a message, while it is read.
type File struct {
	Options
	*Content

	Name  string // what reasons call it; empty for text inside a job, which has a place of its own
	Path  string // on disk, if it is there
	ID    string // what the ids of its mazes start with; empty for a message
	Found bool   // it was found in a folder, not named

	Deliver func(job.Job) error
	Notice  func(string)

	Survey *Survey // nil where there is nobody to advise

	rules    *job.Rules
	rulesErr error
	stopped  error
	emitted  int
	noticed  []string // the formats of NoticeOnce
}

// Open gives the file its content.
func (f *File) Open(raw io.Reader) (err error) {
	f.Content, err = open(raw, f.symbols())
	return err
}

// IsMessage reports whether the jobs come from a program, which has no flags to give.
func (f *File) IsMessage() bool { return f.ID == "" }

// Stopped returns the error that ends all reading, not only this file's, if there was one.
func (f *File) Stopped() error { return f.stopped }

// DefaultRules returns the rules of a maze that has none of its own.
func (f *File) DefaultRules() (*job.Rules, error) {
	if f.rules == nil && f.rulesErr == nil {
		f.rules, f.rulesErr = f.RulesFor("")
	}
	return f.rules, f.rulesErr
}

// NeedRules is DefaultRules for a format in which no maze has its own. Rules
// that are not valid then stop the reading.
func (f *File) NeedRules() (*job.Rules, error) {
	rules, err := f.DefaultRules()
	if err != nil && f.With != nil {
		f.stopped = fmt.Errorf("the rules, after --with: %w", err)
	} else if err != nil {
		f.stopped = fmt.Errorf("--rules: %w", err)
	}
	return rules, f.stopped
}

// AllSymbols reports whether the default rules know every symbol of some text.
func (f *File) AllSymbols(text string) bool { return strings.Trim(text, f.symbols()) == "" }

func (f *File) symbols() string {
	rules, err := f.DefaultRules()
	if err != nil {
		return ""
	}
	return Symbols(rules)
}

// Symbols returns all the symbols of some rules.
func Symbols(r *job.Rules) string {
	return r.Wall + r.Floor + r.Start + r.Exit + r.Keys + r.Doors + r.Items + r.OneWay + r.Portals + r.Switches + r.Gates + r.OpenGates + r.Boxes
}

// NewJob returns a job with the defaults. Its Rules are nil if those are not valid.
func (f *File) NewJob() job.Job {
	rules, _ := f.DefaultRules()
	return job.Job{Batch: f.Batch, Rules: rules, Analyze: f.Analyze, AnyRoute: f.AnyRoute, Repair: f.Repair}
}

// Emit hands a job on. After an error, the decoder must return.
func (f *File) Emit(j job.Job) error {
	if f.stopped == nil {
		f.stopped = f.Deliver(j)
	}
	f.emitted++
	return f.stopped
}

// EmitAll is Emit for the jobs of one record, which are numbered as one.
func (f *File) EmitAll(jobs job.Source) error {
	if f.stopped == nil {
		f.stopped = jobs(f.Deliver)
	}
	f.emitted++
	return f.stopped
}

// NextID returns the default id of the maze or record that is emitted next.
func (f *File) NextID() string {
	if f.emitted == 0 {
		return f.ID
	}
	var digits [20]byte
	return f.ID + "#" + string(strconv.AppendInt(digits[:0], int64(f.emitted+1), 10))
}

// EmitMaze hands on a maze under the default rules. fault may be nil.
func (f *File) EmitMaze(maze string, fault *job.Fault) error {
	j := f.NewJob()
	j.Maze, j.Fault = maze, fault
	return f.Emit(j)
}

// Refuse emits an invalid job with no maze. line may be 0.
func (f *File) Refuse(line int, fault *job.Fault) error {
	return f.EmitMaze("", f.Locate(fault, line, 0))
}

// Locate starts the reason of a fault, if there is one, with its place. line
// and column may be 0.
func (f *File) Locate(fault *job.Fault, line, column int) *job.Fault {
	if fault != nil && f.Name != "" {
		fault.Reason = f.place(line, column) + ": " + fault.Reason
	}
	return fault
}

// Noticef tells the user what was made of a line.
func (f *File) Noticef(line int, format string, args ...any) {
	if f.Notice != nil {
		f.Notice(f.place(line, 0) + ": " + fmt.Sprintf(format, args...))
	}
}

// NoticeOnce is Noticef for the first line of its kind in a file.
func (f *File) NoticeOnce(line int, format string, args ...any) {
	if !slices.Contains(f.noticed, format) {
		f.noticed = append(f.noticed, format)
		f.Noticef(line, format, args...)
	}
}

func (f *File) place(line, column int) string {
	place := f.Name
	if line > 0 {
		place += ", line " + strconv.Itoa(line)
	}
	if column > 0 {
		place += ", column " + strconv.Itoa(column)
	}
	return place
}

// Inner returns the File for text that lies inside a job of this one.
func (f *File) Inner(rules *job.Rules, deliver func(job.Job) error) *File {
	return &File{Options: f.Options, Path: f.Path, ID: f.ID, Deliver: deliver, Survey: f.Survey, rules: rules}
}

// A NotAMaze is the error for a file that only serves another. It says what the file is.
type NotAMaze string

func (n NotAMaze) Error() string { return string(n) }

// Recover turns the panic of a library on a damaged file into an error. It must be deferred.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is damaged: %v", cause)
	}
}

// TooLarge returns the error for input that is past a limit.
func TooLarge(format string, args ...any) error {
	return &solver.Error{Code: solver.TooLarge, Reason: fmt.Sprintf(format, args...)}
}
