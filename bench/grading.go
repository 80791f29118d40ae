package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

var inWords = strings.NewReplacer("U", "up ", "D", "down ", "L", "left ", "R", "right ")

// answerForms make an answer from a shortest route.
var answerForms = []struct {
	name string
	make func(route string) string
}{
	{"optimal", func(route string) string { return route }},
	{"optimal, in words", inWords.Replace},
	{"stops half way", func(route string) string { return route[:len(route)/2] }},
	{"strays at once", func(route string) string { return stray(route, 0) }},
	{"strays half way", func(route string) string { return stray(route, len(route)/2) }},
	{"strays half way, in words", func(route string) string { return inWords.Replace(stray(route, len(route)/2)) }},
}

// stray turns each move from some point on by a quarter.
func stray(route string, from int) string {
	return route[:from] + turnRight.Replace(route[from:])
}

var turnRight = strings.NewReplacer("U", "R", "R", "D", "D", "L", "L", "U")

// grading compares solving and grading with solving alone, in a Go caller and
// in a whole process.
func (b *bench) grading() {
	const count = 3000
	engine, s := must(solver.New(must(solver.Preset("classic")))), samples{}
	for _, family := range gen.Families {
		mazes, routes := make([]string, count), make([]string, count)
		for i := range mazes {
			mazes[i], _ = gen.Series{Family: family, Height: 50, Width: 50, Seed: 1}.Maze(i)
			routes[i] = must(engine.Solve(b.ctx, mazes[i], solver.Options{})).Route
		}
		for _, form := range answerForms {
			answers := make([]string, count)
			for i, route := range routes {
				answers[i] = form.make(route)
			}
			for range *rounds {
				s.add("call"+form.name+family, b.gradeOverSolve(engine, mazes, answers))
				s.add("process"+form.name+family, b.timeJobs(mazes, answers)/b.timeJobs(mazes, nil))
			}
		}
	}
	rows := []string{"answer\t" + strings.Join(gen.Families, "\t")}
	for _, form := range answerForms {
		row := form.name
		for _, family := range gen.Families {
			row += fmt.Sprintf("\t%.2f (%.2f)", s.median("process"+form.name+family), s.median("call"+form.name+family))
		}
		rows = append(rows, row)
	}
	printTable("Grading at 50×50: CPU of mazeq solve with answers over without (and Solver.Grade over Solver.Solve)", rows...)
	b.longAnswers()
}

func (b *bench) gradeOverSolve(engine *solver.Solver, mazes, answers []string) float64 {
	solving := milliseconds(func() {
		for _, maze := range mazes {
			must(engine.Solve(b.ctx, maze, solver.Options{}))
		}
	})
	grading := milliseconds(func() {
		for i, maze := range mazes {
			_, _, err := engine.Grade(b.ctx, maze, answers[i], solver.Options{})
			check(err)
		}
	})
	return grading / solving
}

// timeJobs returns the CPU per job. There may be no answers.
func (b *bench) timeJobs(mazes, answers []string) float64 {
	var lines bytes.Buffer
	for i, maze := range mazes {
		job := map[string]string{"maze": maze}
		if answers != nil {
			job["answer"] = answers[i]
		}
		check(json.MarshalEncode(jsontext.NewEncoder(&lines), job))
	}
	path := filepath.Join(b.dir, "jobs.jsonl")
	check(os.WriteFile(path, lines.Bytes(), 0o600))
	cpu, out := b.timeSolve(b.mazeq, solveArgs, path, len(mazes))
	if verdicts := bytes.Count(out, []byte(`"verdict":"`)); verdicts != len(answers) {
		log.Panicf("%d verdicts for %d answers", verdicts, len(answers))
	}
	return cpu
}

// longAnswers pace to and fro over a spent key, its door and a switch.
func (b *bench) longAnswers() {
	engine := must(solver.New(must(solver.Preset("dungeon"))))
	rows := []string{"moves\tletters\twords"}
	for _, moves := range []int{10_000, 100_000, 1_000_000} {
		route, row := strings.Repeat("RRRRLLLL", moves/8)+"RRRRR", fmt.Sprint(moves)
		for _, answer := range []string{route, inWords.Replace(route)} {
			s := samples{}
			for range 5 * *rounds {
				s.add("ms", milliseconds(func() {
					if _, grade, err := engine.Grade(b.ctx, "0kKs$1", answer, solver.Options{}); grade.Verdict != solver.Longer {
						log.Panicf("%d moves: %+v, %v", moves, grade, err)
					}
				}))
			}
			row += fmt.Sprintf("\t%.1f", s.median("ms")*1e6/float64(moves))
		}
		rows = append(rows, row)
	}
	printTable("Grading: nanoseconds per move of a long answer", rows...)
}
