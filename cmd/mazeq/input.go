package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/input"
	"github.com/mazeq/mazeq/internal/job"
)

// inputFlags say how files are read.
type inputFlags struct {
	rules   string
	with    []string
	analyze bool
}

func (f *inputFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.rules, "rules", "classic", "a `preset` (classic, letters, all-keys, zelda, maze-dataset, dungeon, binary, wall-break, so-long, moving-ai), a JSON object, or a file with one")
	flags.StringArrayVar(&f.with, "with", nil, "set one field of every job's rules, as `FIELD=VALUE`; may be repeated")
	flags.BoolVar(&f.analyze, "analyze", false, "also find needed keys, traps and measures of difficulty")
}

func (f *inputFlags) source(paths []string, batch string) (source job.Source, err error) {
	r := input.Reader{Batch: batch, Analyze: f.analyze, Stdin: os.Stdin, Notice: notice}
	if r.With, err = parseSettings(f.with); err != nil {
		return nil, fmt.Errorf("--with: %w", err)
	}
	if r.Rules, r.RulesFile, err = parseRulesFlag(f.rules); err != nil {
		return nil, fmt.Errorf("--rules: %w", err)
	}
	return r.Source(paths)
}

func parseSettings(values []string) (settings []job.Setting, err error) {
	for _, text := range values {
		field, value, found := strings.Cut(text, "=")
		if !found {
			return nil, fmt.Errorf("%q is not FIELD=VALUE, such as spent=abc", text)
		}
		if err := job.CheckRuleField(field); err != nil {
			return nil, err
		}
		settings = append(settings, job.Setting{Field: field, Value: value})
	}
	return settings, nil
}

// parseRulesFlag returns the rules as JSON, and the file that they came from, if any.
func parseRulesFlag(value string) (rules string, file os.FileInfo, err error) {
	if text := strings.TrimSpace(value); strings.HasPrefix(text, "{") || strings.HasPrefix(text, `"`) {
		_, err = job.DecodeRules(text)
		return text, nil, err
	}
	preset := strconv.Quote(value)
	_, notPreset := job.DecodeRules(preset)
	if notPreset == nil {
		return preset, nil, nil
	}
	rules, err = input.ReadRules(value)
	if errors.Is(err, os.ErrNotExist) {
		return "", nil, fmt.Errorf("%w, and no file has that name", notPreset)
	}
	file, _ = os.Stat(value) // without it, the file is only not skipped
	return rules, file, err
}
