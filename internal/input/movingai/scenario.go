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
	path    [2]string // the folder and name of the map that was read last
	terrain *terrain
	err     error // why it could not be read

	folder string          // the one that was searched last
	named  map[string]bool // the maps that its scenarios name
}

// A scenario is one line. x counts columns, and y rows.
type scenario struct {
	bucket                                      uint64
	mapName                                     string
	width, height, startX, startY, exitX, exitY uint64
	length                                      float64 // with diagonal moves
}

func parseScenario(line string) (s scenario, ok bool) {
	fields := strings.Fields(line)
	if len(fields) < 9 {
		return s, false
	}
	name, numbers := fields[1:len(fields)-7], fields[len(fields)-7:]
	s.mapName = path.Base(strings.ReplaceAll(strings.Join(name, " "), `\`, "/"))
	for i, field := range [...]*uint64{&s.width, &s.height, &s.startX, &s.startY, &s.exitX, &s.exitY} {
		var err error
		if *field, err = strconv.ParseUint(numbers[i], 10, 64); err != nil {
			return s, false
		}
	}
	var bucketErr, lengthErr error
	s.bucket, bucketErr = strconv.ParseUint(fields[0], 10, 64)
	s.length, lengthErr = strconv.ParseFloat(numbers[6], 64)
	return s, bucketErr == nil && lengthErr == nil && !math.IsNaN(s.length) && !math.IsInf(s.length, 0)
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

func (s scenario) job(f *file.File, m *terrain) (j job.Job) {
	start, exit := place(s.startX, s.startY), place(s.exitX, s.exitY)
	ends := []job.Setting{{Field: "start_at", Value: start}, {Field: "exit_at", Value: exit}}
	afloat := m.isWater(s.startX, s.startY) && !f.Sets("floor") && !f.Sets("wall")
	switch {
	case afloat: // water can be crossed, but not entered from land
		j = m.job(f, append(ends, job.Setting{Field: "floor", Value: "W"}, job.Setting{Field: "wall", Value: "@OT.GS"})...)
	case m.sound != nil && m.isGround(s.startX, s.startY) && m.isGround(s.exitX, s.exitY): // so the map need not be checked again
		j = f.NewJob()
		j.Maze, j.Rules = m.maze, m.sound.Between(start, exit)
	default:
		if j = m.job(f, ends...); j.Fault == nil && !f.Sets("start_at") && !f.Sets("exit_at") {
			m.sound = j.Rules
		}
	}
	j.Meta = `{"bucket":` + strconv.FormatUint(s.bucket, 10) + `,"diagonal_length":` + strconv.FormatFloat(s.length, 'g', -1, 64) + "}"
	switch {
	case s.width != uint64(m.width) || s.height != uint64(m.height):
		j.Fault = file.FaultOf(file.BadShape("the scenario is for a map %d wide and %d high, but %s is %d wide and %d high", s.width, s.height, s.mapName, m.width, m.height))
	case afloat && !m.isWater(s.exitX, s.exitY):
		j.MarkInvalid(file.FaultOf(file.BadShape("the scenario starts on water and ends off it, and the format does not say whether one may go ashore")))
	}
	return j
}

func place(x, y uint64) string { return strconv.FormatUint(y, 10) + "," + strconv.FormatUint(x, 10) }

// symbol returns that of a cell, or 0 outside the map.
func (m *terrain) symbol(x, y uint64) byte {
	if x >= uint64(m.width) || y >= uint64(m.height) {
		return 0
	}
	return m.maze[y*uint64(m.width+1)+x]
}

func (m *terrain) isGround(x, y uint64) bool {
	return m.symbol(x, y) != 0 && strings.IndexByte(m.sound.Floor, m.symbol(x, y)) >= 0
}

func (m *terrain) isWater(x, y uint64) bool { return m.symbol(x, y) == 'W' }

// load returns the map of some name beside a file.
func (s *Shelf) load(beside, name string) (*terrain, error) {
	if folder, _ := filepath.Split(beside); s.path != [2]string{folder, name} {
		s.path = [2]string{folder, name}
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
