package job

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/maze/answer"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver"
)

// Verdicts lists them all.
var Verdicts = []solver.Verdict{
	solver.Optimal, solver.Longer, solver.Overshoot, solver.Illegal, solver.Unfinished, solver.Right, solver.Wrong, solver.Unreadable, solver.Missing,
}

// A Grading is a valid one, with its spelling evened out. It never changes, and
// nil stands for the defaults.
type Grading struct {
	solver.Grading
	JSON string // part of digests, so new fields go last
}

// NewGrading checks a grading.
func NewGrading(given solver.Grading) (grading *Grading, err error) {
	even, err := answer.Grading(given).Even()
	if err == nil && even != (answer.Grading{}) {
		text, _ := json.Marshal(solver.Grading(even)) // its values were checked
		grading = &Grading{solver.Grading(even), string(text)}
	}
	return grading, err
}

// ParseGrading reads an object of strings, or no text, and applies settings to
// it in order. Only the outcome has to be valid.
func ParseGrading(text string, settings ...Setting) (*Grading, error) {
	var object map[string]string
	if text != "" && json.Unmarshal([]byte(text), &object) != nil {
		return nil, errors.New(`"grading" must be an object of strings, such as {"expect": "route"}`)
	}
	var own []Setting
	for _, field := range slices.Sorted(maps.Keys(object)) {
		own = append(own, Setting{field, object[field]})
	}
	var g solver.Grading
	fields := map[string]*string{"expect": &g.Expect, "accept": &g.Accept, "bump": &g.Bump, "cells": &g.Cells, "count_from": &g.CountFrom, "actions": &g.Actions}
	for _, s := range append(own, settings...) {
		if fields[s.Field] == nil {
			return nil, fmt.Errorf("the grading has the unknown field %.40q; the fields are %s", s.Field, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		*fields[s.Field] = s.Value
	}
	return NewGrading(g)
}

// Played returns a result's answer as it was played on the game of its maze.
func (r *Result) Played(game *play.Game) answer.Trail {
	grading, _ := ParseGrading(r.Grading) // it was checked
	return answer.Follow(game, r.Answer, answer.Grading(grading.Fields()))
}

// HasRoute reports whether a result has an answer that was graded as a route.
func (r *Result) HasRoute() bool { return r.HasAnswer && r.Grade.Verdict != "" && r.Grade.Steps >= 0 }

// String returns the JSON, or nothing for the defaults.
func (g *Grading) String() string {
	if g == nil {
		return ""
	}
	return g.JSON
}

// Fields returns the grading as the solver takes it.
func (g *Grading) Fields() solver.Grading {
	if g == nil {
		return solver.Grading{}
	}
	return g.Grading
}
