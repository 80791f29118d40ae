package input

import (
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/plain"
	"github.com/mazeq/mazeq/internal/job"
)

// Maze reads the text of one maze, as it would the string "maze" of a job in JSON.
func Maze(text string, rules *job.Rules) (string, *job.Fault) {
	return plain.ReadOne(&file.File{Name: "the job"}, text, rules, file.Stated)
}
