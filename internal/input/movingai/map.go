// Package movingai reads the maps and scenarios of the Moving AI benchmarks.
package movingai

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

const preset = `"moving-ai"`

// IsMap reports whether a file starts as a map does.
func IsMap(f *file.File) bool { return f.StartsWith("typeoctile") }

// ReadMap reads a map, whose start and exit must come from the options.
func (s *Shelf) ReadMap(f *file.File) error {
	if f.Found && s.hasScenarios(f.Path) {
		return file.NotAMaze("a map, which is read through its scenarios")
	}
	text, err := file.ReadAll(f.Text())
	if err != nil {
		return err
	}
	m, err := parseMap(string(text))
	if err != nil {
		return err
	}
	j := m.job(f)
	if j.Rules == nil {
		o := f.Options
		ends := []job.Setting{{Field: "start_at", Value: "ROW,COLUMN"}, {Field: "exit_at", Value: "ROW,COLUMN"}}
		o.With = append(slices.DeleteFunc(ends, func(end job.Setting) bool { return f.Sets(end.Field) }), o.With...)
		j.Fault.Reason += f.Advice("read the map's .scen file, or fill in the places of both ends, counted from 0", o)
	}
	f.Locate(j.Fault, 0, 0)
	return f.Emit(j)
}

type terrain struct {
	height, width int
	maze          string
	sound         *job.Rules // those of some scenario under which the map is valid, if there has been one
}

// job returns the map under its own rules, with some settings.
func (m *terrain) job(f *file.File, settings ...job.Setting) (j job.Job) {
	j = f.NewJob()
	j.Maze = m.maze
	var err error
	if j.Rules, err = f.RulesFor(preset, settings...); err != nil {
		j.Fault = job.NewFault(solver.BadRules, err.Error(), "%v", err)
	} else if refusal, ok := errors.AsType[*solver.Error](j.Rules.Solver.Check(m.maze)); ok {
		j.Fault = &job.Fault{Code: refusal.Code, Reason: refusal.Reason}
	}
	return j
}

// parseMap reads "type octile", the height and the width, "map", and then the rows.
func parseMap(text string) (*terrain, error) {
	m := new(terrain)
	var rows strings.Builder
	inRows, count := false, 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case inRows && len(line) != m.width:
			return nil, file.BadShape("row %d has length %d, but the header says %d", count+1, len(line), m.width)
		case inRows:
			count++
			rows.WriteString(line)
			rows.WriteByte('\n')
		case line == "map" && m.width > 0 && m.height > solver.MaxCells/m.width:
			return nil, file.ErrTooManyCells
		case line == "map":
			inRows = true
		default: // a line gives at most one of them
			_, _ = fmt.Sscanf(line, "height %d", &m.height)
			_, _ = fmt.Sscanf(line, "width %d", &m.width)
		}
	}
	switch {
	case !inRows || m.height < 1:
		return nil, errors.New(`its header needs the lines "height", "width" and "map"`)
	case count != m.height:
		return nil, file.BadShape("the header says %d rows, but the map has %d", m.height, count)
	}
	m.maze = strings.TrimSuffix(rows.String(), "\n")
	return m, nil
}
