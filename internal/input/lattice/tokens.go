package lattice

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

// A tokenReader cuts a text into sequences. All else in it is notes.
type tokenReader struct {
	lexer
	file  *file.File
	rules *job.Rules
	maze  sequence

	notes      file.Notes
	beforePath file.Notes // what follows is a path only if it ends as one
	pathLine   int
}

func readTokens(f *file.File, rules *job.Rules) error {
	r := tokenReader{lexer: lexer{in: f.Text(), line: 1}, file: f, rules: rules}
	for token := r.skipNotes(); token != nil; token = r.skipNotes() {
		if err := r.take(token); err != nil {
			return err
		}
	}
	if !errors.Is(r.err, io.EOF) {
		return f.Refuse(r.line, file.CutShort(r.err))
	}
	return r.endMaze()
}

// skipNotes returns the next token that may be part of a maze.
func (r *tokenReader) skipNotes() []byte {
	for r.maze.open == "" || r.maze.open == "PATH" {
		line, text := r.prose()
		if len(text) == 0 {
			break
		}
		r.note(line, text)
	}
	return r.next()
}

func (r *tokenReader) note(line int, text []byte) {
	isPath := r.maze.open == "PATH" && line == r.pathLine
	if !isPath && (len(bytes.Trim(text, gaps+file.ByteOrderMark)) > 0 || bytes.Count(text, []byte("|")) > 1) {
		r.notes.Add(r.file, line, string(text))
	}
}

func (r *tokenReader) take(token []byte) (err error) {
	s, start, end := &r.maze, starts[string(token)], ends[string(token)]
	switch {
	case start == "ADJLIST":
		err = r.endMaze()
		s.line, s.open = r.line, start
	case string(token) == "<PADDING>":
	case end == "ADJLIST" && (s.line == 0 || s.open == "PATH"):
		err = r.endMaze()
		s.line, s.fault = r.line, badShape("<ADJLIST_END> has no %s before it", listStart)
	case s.open == "PATH" && end == "PATH": // nothing follows it, so a pipe need not wait
		r.notes = r.beforePath
		return r.endMaze()
	case s.line == 0 || s.open == "PATH" || s.open == "" && start == "" && end == "":
		r.note(r.line, token)
	case s.fault == nil:
		s.fault = s.take(token)
	case start != "" || end != "": // past a fault, only the sections count
		s.open = start
	}
	if start == "PATH" && s.open == start {
		r.beforePath, r.pathLine = r.notes, r.line
	}
	return err
}

func (r *tokenReader) endMaze() error {
	return cmp.Or(r.maze.emit(r.file, r.rules), r.notes.End(r.file))
}
