package file

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
)

// A command in a reason must be safe to paste. So it never holds a guess: what
// the file does not tell is left blank, and refused until it is filled in.

// A Survey gathers the tokens that lack an entry from all the mazes of a file,
// so that one command serves them all.
type Survey struct {
	// ReadAhead, if set, reads the whole file into the survey. It is called once.
	ReadAhead func()

	lacking, finer tiles.List
	reading        bool
}

// Advice returns the end of a reason: some words, and the command that reads
// the file with other options.
func (f *File) Advice(words string, o Options) string {
	if f.IsMessage() {
		return ""
	}
	return "; " + words + ": " + o.command(f.Path)
}

// AdviseTiles returns the end of the reason for a maze in which some tokens lack
// an entry. finer has those that would tell the things of one token apart.
func (f *File) AdviseTiles(lacking, finer *tiles.List, rules *job.Rules) string {
	s := f.Survey
	if s == nil {
		return ""
	}
	s.lacking.Join(lacking)
	s.finer.Join(finer)
	if read := s.ReadAhead; read != nil {
		s.ReadAhead, s.reading = nil, true
		read()
		s.reading = false
	}
	legend, words := f.Tiles.Under(&rules.Rules).Legend(), ""
	switch {
	case s.reading || s.lacking.Empty():
		return ""
	case s.lacking.Overflow:
		return fmt.Sprintf(`; the file has too many tokens to list, so give them symbols (%s) in --tiles by ranges and "*"`, legend)
	}
	if finer := s.finer.Without(&s.lacking); !finer.Empty() {
		words = fmt.Sprintf("to tell things apart, --tiles also takes %v; ", finer)
	}
	o := f.Options
	o.Tiles = f.Tiles.WithBlanks(s.lacking.Tokens)
	return f.Advice(fmt.Sprintf("%sfill each blank with a symbol (%s), or with null if it does not matter", words, legend), o)
}

// AdviseCells is AdviseTiles for a maze of separate cells, some of which are no
// symbols: the unknown tokens, or single ones in the maze.
func (f *File) AdviseCells(maze string, unknown *tiles.List, rules *job.Rules) string {
	var lacking tiles.List
	known := Symbols(rules)
	// Among other numbers, a digit that is a start, an exit or a key is one by chance.
	inNumbers := f.Tiles == nil && (slices.ContainsFunc(unknown.Tokens, tiles.IsNumber) || strings.Trim(maze, "0123456789\n") == "")
	for _, symbol := range maze {
		byChance := inNumbers && '0' <= symbol && symbol <= '9' && !strings.ContainsRune(rules.Wall+rules.Floor, symbol)
		isGiven := symbol == '\n' || symbol == tiles.Unknown || !byChance && strings.ContainsRune(known, symbol)
		if token := string(symbol); !isGiven && f.Tiles.Entry(token) == 0 && !f.Tiles.Gives(token) && symbol != f.Tiles.Others() {
			lacking.Add(token)
		}
	}
	lacking.Join(unknown)
	return f.AdviseTiles(&lacking, new(tiles.List), rules)
}

// command returns the shell command that reads a path with these options.
func (o *Options) command(path string) string {
	words := []string{"mazeq", "solve"}
	if rules := cmp.Or(o.Rules, classic); rules != classic {
		words = append(words, "--rules", strings.Trim(strings.ReplaceAll(rules, "\n", ""), `" `))
	}
	for _, setting := range o.With {
		words = append(words, "--with", setting.Field+"="+setting.Value)
	}
	for _, field := range o.Fields {
		words = append(words, "--field", field.Name+"="+field.Path)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Extract)) {
		words = append(words, "--extract", name+"="+o.Extract[name].String())
	}
	for _, setting := range o.Grade {
		words = append(words, "--grade", setting.Field+"="+setting.Value)
	}
	if o.Width == Square {
		words = append(words, "--width", "square")
	} else if o.Width > 0 {
		words = append(words, "--width", strconv.Itoa(o.Width))
	}
	if o.FirstRow != "" {
		words = append(words, "--first-row", string(o.FirstRow))
	}
	if o.Pad != "" {
		words = append(words, "--pad", o.Pad)
	}
	if o.Cell > 0 {
		words = append(words, "--cell", strconv.Itoa(o.Cell))
	}
	if o.Tiles != nil {
		words = append(words, "--tiles", o.Tiles.String())
	}
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if path != "" {
		words = append(words, path)
	}
	return shellescape.QuoteCommand(words)
}
