package tiled

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
)

// classes has the members of each class, with their defaults.
type classes map[string]properties

// Projects keeps the classes of the projects that a walk has met, as many maps share one.
type Projects struct {
	byFolder map[string]classes
}

// classesFor returns those of the nearest project at or above a map's folder.
func (p *Projects) classesFor(mapPath string) (classes, error) {
	if mapPath == "" {
		return classes{}, nil
	}
	path, err := filepath.Abs(mapPath)
	if err != nil {
		return nil, err
	}
	return p.nearest(filepath.Dir(path))
}

func (p *Projects) nearest(folder string) (found classes, err error) {
	if found = p.byFolder[folder]; found != nil {
		return found, nil
	}
	entries, _ := os.ReadDir(folder) // a folder above the map need not be the user's to read
	found, isProject := classes{}, false
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".tiled-project") && name[0] != '.' {
			isProject = true
			if err := found.read(filepath.Join(folder, name)); err != nil {
				return nil, fmt.Errorf("its project: %w", err)
			}
		}
	}
	if above := filepath.Dir(folder); !isProject && above != folder {
		if found, err = p.nearest(above); err != nil {
			return nil, err
		}
	}
	if p.byFolder == nil {
		p.byFolder = map[string]classes{}
	}
	p.byFolder[folder] = found
	return found, nil
}

func (c classes) read(path string) error {
	var project struct {
		Types []struct {
			Name    string     `json:"name"`
			Members properties `json:"members"`
		} `json:"propertyTypes"`
	}
	if _, err := readNamed(path, filepath.Base(path), &project); err != nil {
		return err
	}
	for _, class := range project.Types {
		if other, known := c[class.Name]; known && !reflect.DeepEqual(other, class.Members) {
			return fmt.Errorf("%s and another project beside it differ on the class %.40q; keep one there", path, class.Name)
		}
		if class.Name != "" {
			c[class.Name] = class.Members
		}
	}
	return nil
}
