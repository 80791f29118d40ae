package movingai

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

// A Shelf keeps what a walk has learnt of maps, as many scenarios share one.
type Shelf struct {
	path    string // of the map that was read last
	terrain *terrain
	err     error // why it could not be read

	folder string          // the one that was searched last
	named  map[string]bool // the maps that its scenarios name
}

// A scenario is one line. x counts columns, and y rows.
type scenario struct {
	bucket                                      uint
	mapName                                     string
	width, height, startX, startY, exitX, exitY uint
	length                                      float64 // with diagonal moves
}

func parseScenario(line string) (s scenario, ok bool) {
	fields := strings.Fields(line)
	if len(fields) < 9 {
		return s, false
	}
	name, numbers := fields[1:len(fields)-7], fields[len(fields)-7:]
	s.mapName = path.Base(strings.ReplaceAll(strings.Join(name, " "), `\`, "/"))
	_, err := fmt.Sscanln(fields[0]+" "+strings.Join(numbers, " "), &s.bucket, &s.width, &s.height, &s.startX, &s.startY, &s.exitX, &s.exitY, &s.length)
	return s, err == nil && !math.IsNaN(s.length) && !math.IsInf(s.length, 0)
}

func isVersion(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "version 1") }

// IsScenarios reports whether a file starts with a version and a scenario.
func IsScenarios(f *file.File) bool {
	for number, line := range f.Lines(2) {
		if number == 1 && !isVersion(line) {
			return false
		}
		if _, ok := parseScenario(line); ok || file.Ending(f.Path) == ".scen" {
			return true
		}
	}
	return false
}

// ReadScenarios reads a job from each line.
func (s *Shelf) ReadScenarios(f *file.File) error {
	lines := bufio.NewScanner(f.Text())
	for number := 1; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" || isVersion(line) {
			continue
		}
		sc, ok := parseScenario(line)
		j := f.NewJob()
		if !ok {
			j.Fault = job.NewFault(job.BadJob, line, "a scenario is a bucket, a map, its width and height, x and y of the start and of the goal, and a length")
		} else if m, err := s.load(f.Path, sc.mapName); err != nil {
			j.Fault = file.FaultOf(fmt.Errorf("its map: %w", err))
		} else {
			j = sc.job(f, m)
		}
		f.Locate(j.Fault, number, 0)
		if err := f.Emit(j); err != nil {
			return err
		}
	}
	return lines.Err()
}

func (s scenario) job(f *file.File, m *terrain) job.Job {
	settings := []job.Setting{{Field: "start_at", Value: fmt.Sprint(s.startY, ",", s.startX)}, {Field: "exit_at", Value: fmt.Sprint(s.exitY, ",", s.exitX)}}
	afloat := m.isWater(s.startX, s.startY) && !f.Sets("floor") && !f.Sets("wall")
	if afloat { // water can be crossed, but not entered from land
		settings = append(settings, job.Setting{Field: "floor", Value: "W"}, job.Setting{Field: "wall", Value: "@OT.GS"})
	}
	j := m.job(f, settings...)
	j.Meta = fmt.Sprintf(`{"bucket":%d,"diagonal_length":%s}`, s.bucket, strconv.FormatFloat(s.length, 'g', -1, 64))
	switch {
	case s.width != uint(m.width) || s.height != uint(m.height):
		j.Fault = file.FaultOf(file.BadShape("the scenario is for a map %d wide and %d high, but %s is %d wide and %d high", s.width, s.height, s.mapName, m.width, m.height))
	case afloat && !m.isWater(s.exitX, s.exitY):
		j.MarkInvalid(file.FaultOf(file.BadShape("the scenario starts on water and ends off it, and the format does not say whether one may go ashore")))
	}
	return j
}

func (m *terrain) isWater(x, y uint) bool {
	return x < uint(m.width) && y < uint(m.height) && m.maze[y*uint(m.width+1)+x] == 'W'
}

// load returns the map of some name beside a file.
func (s *Shelf) load(beside, name string) (*terrain, error) {
	if path := filepath.Join(filepath.Dir(beside), name); path != s.path {
		s.path = path
		s.terrain, s.err = readMap(beside, name)
	}
	return s.terrain, s.err
}

func readMap(beside, name string) (*terrain, error) {
	path, text, err := file.ReadNamed(beside, name)
	if err != nil {
		return nil, err
	}
	m, err := parseMap(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// hasScenarios reports whether a .scen file beside a map names it.
func (s *Shelf) hasScenarios(path string) bool {
	if folder := filepath.Dir(path); folder != s.folder {
		s.folder, s.named = folder, map[string]bool{}
		entries, _ := os.ReadDir(folder) // the walk reports what it cannot read
		for _, entry := range entries {
			if file.Ending(entry.Name()) == ".scen" && entry.Name()[0] != '.' {
				s.noteMaps(path, entry.Name())
			}
		}
	}
	return s.named[filepath.Base(path)]
}

func (s *Shelf) noteMaps(beside, scenarios string) {
	_, text, _ := file.ReadNamed(beside, scenarios)
	for line := range bytes.Lines(text) {
		if sc, ok := parseScenario(string(line)); ok {
			s.named[sc.mapName] = true
		}
	}
}
