// Package ldtk reads the projects of the editor LDtk, with a maze for each level.
package ldtk

import (
	"errors"
	"fmt"

	"github.com/mazeq/mazeq/internal/input/canvas"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

// Is reports whether a file is a project, or one of its levels.
func Is(f *file.File) bool {
	keys, ending := f.Keys(), file.Ending(f.Path)
	if keys == nil || keys["maze"] {
		return false
	}
	return ending == ".ldtk" || ending == ".ldtkl" || keys["jsonVersion"] && (keys["defs"] || keys["__header__"]) || keys["layerInstances"] && f.Fields == nil
}

type project struct {
	Levels []level `json:"levels"`
	Worlds []world `json:"worlds"`
	Defs   struct {
		Layers []layerDef `json:"layers"`
	} `json:"defs"`
}

type world struct {
	Name   string  `json:"identifier"`
	Levels []level `json:"levels"`
}

// Read reads a project.
func Read(f *file.File) error {
	if file.Ending(f.Path) == ".ldtkl" || f.Keys()["layerInstances"] {
		return file.NotAMaze("one level of an LDtk project, which is read through its .ldtk file")
	}
	rules, err := f.NeedRules()
	if err != nil {
		return err
	}
	text, err := file.ReadAll(f.Text())
	if err != nil {
		return err
	}
	var p project
	if err := canvas.Unmarshal(text, &p); err != nil {
		return err
	}
	worlds := append([]world{{Levels: p.Levels}}, p.Worlds...)
	namesakes := map[string]int{}
	for _, w := range worlds {
		for _, l := range w.Levels {
			namesakes[l.Name]++
		}
	}
	if len(namesakes) == 0 {
		return errors.New("it has no levels")
	}
	for _, w := range worlds {
		for _, l := range w.Levels {
			name := l.Name
			if namesakes[name] > 1 { // each world names its own levels
				name = w.Name + "/" + name
			}
			if err := f.Emit(p.job(f, rules, l, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *project) job(f *file.File, rules *job.Rules, l level, name string) job.Job {
	j := f.NewJob()
	j.ID = f.ID + "#" + name
	if c, err := l.paint(f, rules, p.Defs.Layers); err != nil {
		j.Fault = file.FaultOf(err)
	} else {
		c.Fill(&j, "LDtk")
	}
	if j.Fault != nil {
		j.Fault.Reason = fmt.Sprintf("%s#%s: %s", f.Name, name, j.Fault.Reason)
	}
	return j
}
