package lattice

import (
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

const listStart = "<ADJLIST_START>"

// A section is a part of a maze, between <NAME_START> and <NAME_END>.
type section string

var (
	starts = map[string]section{listStart: "ADJLIST", "<ORIGIN_START>": "ORIGIN", "<TARGET_START>": "TARGET", "<PATH_START>": "PATH"}
	ends   = map[string]section{"<ADJLIST_END>": "ADJLIST", "<ORIGIN_END>": "ORIGIN", "<TARGET_END>": "TARGET", "<PATH_END>": "PATH"}
)

// A sequence is the tokens of one maze, as far as they have been read.
type sequence struct {
	graph
	line  int     // where it starts, or 0 before the first
	open  section // the one at hand
	fault *job.Fault
}

func (s *sequence) take(token []byte) *job.Fault {
	switch start, end := starts[string(token)], ends[string(token)]; {
	case start != "" && s.open == "":
		s.open = start
	case start != "" || end != "" && end != s.open:
		return badShape("%s is out of place", token)
	case end != "" || string(token) == ";":
		if end != "" {
			s.open = ""
		}
		if s.pending.isEmpty() {
			return nil
		}
		return badShape("an edge or a coordinate is incomplete before %q", token)
	default:
		return s.add(s.open, token)
	}
	return nil
}

// emit hands on the maze, if one has started, and starts afresh.
func (s *sequence) emit(f *file.File, rules *job.Rules) error {
	if s.line == 0 {
		return nil
	}
	maze, fault := "", s.fault
	switch {
	case fault != nil:
	case s.open != "" && s.open != "PATH":
		fault = badShape("<%s_END> is missing; are the tokens cut short?", s.open).Cutting()
	default:
		maze, fault = s.maze(rules, f.Width)
	}
	if rules.Walls != between {
		fault = wrongRules(f, rules, "these tokens of maze-dataset have", func(*job.Rules) bool { return false }, "maze-dataset")
	}
	line := s.line
	*s = sequence{graph: graph{edges: s.edges[:0]}}
	return f.EmitMaze(maze, f.Locate(fault, line, 0))
}
