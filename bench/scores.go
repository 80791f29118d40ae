package main

import (
	"bufio"
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

const scoredMazes, scoredModels = 100_000, 10

// scores times "mazeq score" on a million answers, and again once they have been graded a second way.
func (b *bench) scores() {
	rows := []string{"mazes\tgradings\tin all\t--by meta.model"}
	for _, side := range []int{15, 50} {
		s, path := b.startServers(), b.writeReplies(side)
		for i, accept := range []string{"", "longer"} {
			run(b.command(b.mazeq, "run", "--batch", "eval", "--field", "answer=replies.*.text", "--extract", "answer=tag", "--grade", "accept="+accept, path))
			s.checkpoint()
			rows = append(rows, fmt.Sprintf("%d×%[1]d\t%d\t%.2f s\t%.2f s", side, i+1, s.timeScore(1), s.timeScore(scoredModels, "--by", "meta.model")))
		}
		s.close()
	}
	printTable("Scores: 1,000,000 answers, after the run that stored them", rows...)
}

func (s *servers) timeScore(groups int, args ...string) float64 {
	all := samples{}
	for range *rounds {
		var out bytes.Buffer
		cmd, start := s.command(s.mazeq, append([]string{"score", "eval", "--json"}, args...)...), time.Now()
		cmd.Stdout = &out
		run(cmd)
		all.add("", time.Since(start).Seconds())
		if bytes.Count(out.Bytes(), fmt.Appendf(nil, `"answers":%d,`, scoredMazes*scoredModels/groups)) != groups {
			log.Panicf("score printed %s", &out)
		}
	}
	return all.median("")
}

// writeReplies gives each maze a record, with a reply of each model in it.
func (b *bench) writeReplies(side int) (path string) {
	engine, file := must(solver.New(must(solver.Preset("classic")))), must(os.Create(filepath.Join(b.dir, "replies.jsonl")))
	out := bufio.NewWriter(file)
	encoder := jsontext.NewEncoder(out)
	for i := range scoredMazes {
		maze, _ := gen.Series{Family: gen.Mixed, Height: side, Width: side, Seed: 1}.Maze(i)
		route := must(engine.Solve(b.ctx, maze, solver.Options{})).Route
		var replies []map[string]string
		for model := range scoredModels {
			answer := answerForms[(i+model)%len(answerForms)].make(route)
			replies = append(replies, map[string]string{"model": fmt.Sprint("model-", model), "text": "I think so. <answer>" + answer + "</answer>"})
		}
		check(json.MarshalEncode(encoder, map[string]any{"maze": maze, "replies": replies}))
	}
	check(out.Flush())
	check(file.Close())
	return file.Name()
}
