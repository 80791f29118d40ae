// Package array reads mazes that are written as arrays, in JSON or as Python
// and NumPy print them: an array of rows, each a string or an array of cells.
package array

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/plain"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// Starts reports whether some text starts as an array does.
func Starts(text string) bool {
	s := scanner{rest: text}
	first, _ := s.next()
	return first == opening
}

// Is reports whether a file starts with an array, not with a title in brackets.
func Is(f *file.File) bool {
	var s scanner
	for _, line := range f.Lines(100) {
		s.rest += line + "\n"
		if len(strings.TrimSpace(s.rest)) > 64 {
			break
		}
	}
	if strings.HasPrefix(s.rest, "((") && !f.AllSymbols("(") {
		return true // tuples, which Read refuses by name
	}
	first, _ := s.next()
	second, cell := s.next()
	return first == opening && (second != bare || tiles.IsNumber(tiles.Token(cell))) && !f.AllSymbols("[")
}

// HoldsMany reports whether the array that starts some text holds mazes, not
// rows: its first row would be made of arrays, or of whole rows of symbols, or
// have several lines.
func HoldsMany(f *file.File, text string) bool {
	s := scanner{rest: text}
	first, _ := s.next()
	if first == opening && s.atLines() {
		return true
	}
	second, _ := s.next()
	third, cell := s.next()
	isRow := third == quoted && f.Tiles == nil && utf8.RuneCountInString(cell) > 1 && f.AllSymbols(cell)
	return first == opening && second == opening && (third == opening || isRow)
}

// Read reads a file of printed arrays.
func Read(f *file.File) error {
	rules, err := f.NeedRules()
	if err != nil {
		return err
	}
	data, err := file.ReadAll(f.Text())
	if err != nil {
		return err
	}
	text := string(data)
	s, line, inStack := scanner{rest: text}, 1, false
	for {
		s.skipGaps()
		line += strings.Count(text[:len(text)-len(s.rest)], "\n")
		text = s.rest
		rows, count := "", 0
		if !inStack && (f.Width == 0 || f.Width == firstRowLength(text)) && !f.AllSymbols("[") { // or each maze would look at all those after it
			rows, count = looseRows(text)
		}
		if count > 1 {
			s.rest = text[len(rows):]
			maze, fault := readLooseRows(f, rows, count, rules)
			if err := f.EmitMaze(maze, f.Locate(fault, line, 0)); err != nil {
				return err
			}
			continue
		}
		switch next, word := s.next(); {
		case next == end && !inStack:
			return nil
		case next == closing && inStack:
			inStack = false
		case next == opening && !inStack && HoldsMany(f, text):
			inStack = true
		case next == quoted && inStack:
			maze, fault := plain.ReadOne(f, word, rules, file.Unstated)
			if err := f.EmitMaze(maze, f.Locate(fault, line, 0)); err != nil {
				return err
			}
		case next == opening:
			maze, fault := s.maze(f, rules)
			if err := f.EmitMaze(maze, f.Locate(fault, line, 0)); err != nil || s.err != nil {
				return err
			}
		case next == end || next == broken:
			return f.Refuse(line, file.FaultOf(cmp.Or(s.err, errCut)).Cutting())
		default:
			return f.Refuse(line, file.FaultOf(fmt.Errorf("%.40q stands outside the array", cmp.Or(word, "]"))))
		}
	}
}

// ReadOne reads text that Starts as an array, and must hold exactly one maze.
func ReadOne(f *file.File, text string, rules *job.Rules) (string, *job.Fault) {
	s := scanner{rest: text}
	s.next()
	maze, fault := s.maze(f, rules)
	if next, _ := s.next(); next != end && fault == nil {
		return "", job.NewFault(solver.BadShape, text, `text follows the array in "maze"; a job takes one maze`)
	}
	return maze, fault
}

// maze reads an array from after its opening bracket.
func (s *scanner) maze(f *file.File, rules *job.Rules) (string, *job.Fault) {
	grid := tiles.Grid{Lookup: f.Tiles.Under(&rules.Rules)}
	inCells := false
	for row := 1; s.err == nil; row++ {
		switch next, text := s.next(); {
		case next == closing && (inCells || grid.TooLarge()): // nothing in it is padding or a separator
			return f.MazeOf(&grid, rules, file.Stated)
		case next == closing:
			return plain.ReadOne(f, grid.Maze(), rules, file.Stated)
		case next == quoted && text != "" && strings.Trim(text, " ") == "" && !strings.Contains(file.Symbols(rules), " "):
			s.err = file.BadShape("row %d is all spaces, which the rules do not name", row)
		case next == quoted:
			grid.AddRow(strings.TrimRight(text, "\r\n")) // some rows keep their line ends
		case next == opening:
			inCells = true
			s.row(&grid, row)
		case next == bare && row == 1: // the array is itself the only row
			grid.Add(tiles.Token(text))
			s.row(&grid, row)
			if s.err == nil {
				return f.MazeOf(&grid, rules, file.Unstated)
			}
		case next == bare:
			s.err = fmt.Errorf("row %d must be a string or an array of cells", row)
		default:
			s.err = cmp.Or(s.err, errCut)
		}
	}
	return "", file.FaultOf(s.err)
}

// row reads cells up to a closing bracket.
func (s *scanner) row(grid *tiles.Grid, row int) {
	for s.err == nil {
		switch next, text := s.next(); next {
		case closing:
			grid.EndRow()
			return
		case quoted, bare:
			grid.Add(tiles.Token(text))
		case opening:
			s.err = fmt.Errorf("row %d holds an array in place of a cell; a maze has two dimensions", row)
		default:
			s.err = cmp.Or(s.err, errCut)
		}
	}
}
