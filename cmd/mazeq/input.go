package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/input"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// inputFlags say how files are read.
type inputFlags struct {
	rules, tiles, width, firstRow, pad string
	with, fields, extract, grade       []string
	repair                             string
	cell                               int
	analyze, anyRoute, relativeIDs     bool

	caughtUp chan struct{} // for a command that answers a pipe at once
}

func (f *inputFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.rules, "rules", "classic", "a `preset` (classic, letters, all-keys, zelda, maze-dataset, dungeon, binary, wall-break, so-long, moving-ai, micromouse, terrain, sokoban), a JSON object, or a file with one")
	flags.StringArrayVar(&f.with, "with", nil, "set one field of every job's rules, as `FIELD=VALUE`; may be repeated")
	flags.StringVar(&f.tiles, "tiles", "", "the symbols of cells that are numbers or names: a `JSON` object such as {\"1-15\": \"#\"}, or a file with one")
	flags.StringArrayVar(&f.fields, "field", nil, "where a record keeps a job's field, as `NAME=PATH`, with * for each item of an array; may be repeated")
	flags.StringArrayVar(&f.extract, "extract", nil, "cut a field out of its text, as `NAME=PATTERN`: tag, boxed or a regular expression; may be repeated")
	flags.StringVar(&f.width, "width", "", "cut a maze that is written as one row every `N` cells, or into a \"square\"")
	flags.StringVar(&f.firstRow, "first-row", "", "`what` the first row of a grid is, where it could be either: header or cells")
	flags.StringVar(&f.pad, "pad", "", "fill short rows on the right with a `SYMBOL`")
	flags.Var(positiveInt(&f.cell), "cell", "take each `N`×N pixels of a PNG for one cell, and read the pictures in a folder")
	flags.BoolVar(&f.relativeIDs, "relative-ids", false, "leave the folder that was given out of ids")
}

// addQuestionFlags adds those that say what is asked about each maze. fix has its own question.
func (f *inputFlags) addQuestionFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.grade, "grade", nil, "set how every answer is graded, as `FIELD=VALUE`: expect, accept, bump, cells, count_from or actions; may be repeated")
	flags.BoolVar(&f.analyze, "analyze", false, "also find needed keys, traps and measures of difficulty")
	flags.BoolVar(&f.anyRoute, "any-route", false, "settle for any winning route where a shortest is not quickly found")
	flags.StringVar(&f.repair, "repair", "", "also find the fewest edits that make each maze meet an `aim`: winnable or safe")
}

func (f *inputFlags) source(paths []string, batch string) (source job.Source, err error) {
	o := file.Options{Batch: batch, Analyze: f.analyze, AnyRoute: f.anyRoute, Repair: solver.Aim(f.repair), FirstRow: file.FirstRow(f.firstRow), Pad: f.pad, Cell: f.cell}
	if err := job.CheckAim(o.Repair); err != nil {
		return nil, fmt.Errorf("--repair: %w", err)
	}
	if utf8.RuneCountInString(f.pad) > 1 || strings.ContainsAny(f.pad, "\r\n") {
		return nil, fmt.Errorf("--pad: %q is not one symbol", f.pad)
	}
	if o.FirstRow != "" && o.FirstRow != file.Header && o.FirstRow != file.Cells {
		return nil, fmt.Errorf("--first-row: %q is neither %q nor %q", o.FirstRow, file.Header, file.Cells)
	}
	if o.Rules, err = parseRulesFlag(f.rules); err != nil {
		return nil, fmt.Errorf("--rules: %w", err)
	}
	if o.With, err = parseEach(f.with, parseSetting); err != nil {
		return nil, fmt.Errorf("--with: %w", err)
	}
	if o.Fields, err = parseEach(f.fields, file.ParseField); err != nil {
		return nil, fmt.Errorf("--field: %w", err)
	}
	for _, text := range f.extract {
		if err := o.AddExtract(text); err != nil {
			return nil, fmt.Errorf("--extract: %w", err)
		}
	}
	if o.Grade, err = parseGrade(f.grade); err != nil {
		return nil, fmt.Errorf("--grade: %w", err)
	}
	if o.Width, err = parseWidth(f.width); err != nil {
		return nil, fmt.Errorf("--width: %w", err)
	}
	if f.tiles != "" {
		if o.Tiles, err = parseTilesFlag(f.tiles); err != nil {
			return nil, fmt.Errorf("--tiles: %w", err)
		}
	}
	r := input.Reader{Options: o, RelativeIDs: f.relativeIDs, Stdin: os.Stdin, Notice: notice, CaughtUp: f.caughtUp}
	if o.Rules != strconv.Quote(f.rules) { // a preset beats a file of its name
		r.RulesFile, _ = os.Stat(f.rules)
	}
	r.TilesFile, _ = os.Stat(f.tiles) // it may be no file
	return r.Source(paths)
}

func parseEach[T any](values []string, parse func(string) (T, error)) (parsed []T, err error) {
	for _, text := range values {
		value, err := parse(text)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, value)
	}
	return parsed, nil
}

func parseSetting(text string) (job.Setting, error) {
	field, value, found := strings.Cut(text, "=")
	if !found {
		return job.Setting{}, fmt.Errorf("%q is not FIELD=VALUE, such as spent=abc", text)
	}
	return job.Setting{Field: field, Value: value}, job.CheckRuleField(field)
}

func parseGrade(values []string) (settings []job.Setting, err error) {
	for _, text := range values {
		field, value, found := strings.Cut(text, "=")
		if !found {
			return nil, fmt.Errorf("%q is not FIELD=VALUE, such as expect=route", text)
		}
		settings = append(settings, job.Setting{Field: field, Value: value})
	}
	_, err = job.ParseGrading("", settings...)
	return settings, err
}

func parseWidth(text string) (int, error) {
	switch width, err := strconv.Atoi(text); {
	case text == "":
		return 0, nil
	case text == "square":
		return file.Square, nil
	case err != nil || width <= 0:
		return 0, fmt.Errorf(`%q is not a number above 0, or "square"`, text)
	default:
		return width, nil
	}
}

// parseRulesFlag returns the rules as JSON.
func parseRulesFlag(value string) (string, error) {
	if text := strings.TrimSpace(value); strings.HasPrefix(text, "{") || strings.HasPrefix(text, `"`) {
		_, err := job.DecodeRules(text)
		return text, err
	}
	preset := strconv.Quote(value)
	_, notPreset := job.DecodeRules(preset)
	if notPreset == nil {
		return preset, nil
	}
	text, err := file.ReadText(value)
	if errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("%w, and no file has that name", notPreset)
	} else if err != nil {
		return "", err
	}
	if _, err := job.DecodeRules(string(text)); err != nil {
		return "", fmt.Errorf("%s: %w", value, err)
	}
	return string(text), nil
}

func parseTilesFlag(value string) (*tiles.Map, error) {
	if strings.HasPrefix(strings.TrimSpace(value), "{") {
		return tiles.Parse([]byte(value))
	}
	text, err := file.ReadText(value)
	if err != nil {
		return nil, err
	}
	return tiles.Parse(text)
}
