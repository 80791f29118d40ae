package lattice

import (
	"errors"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

const passage, wall = "<-->", "<XX>"

var bearings = map[string]image.Point{"NORTH": {0, -1}, "SOUTH": {0, 1}, "WEST": {-1, 0}, "EAST": {1, 0}}

// A graph is the edges and the ends of a maze. A cell has its column as X and its row as Y.
type graph struct {
	edges            []edge
	origins, targets []image.Point
	size             image.Point // the least that holds every cell
	pending          parts
}

// An edge lies at a place in the text.
type edge struct {
	x, y   int32
	isOpen bool
}

// parts are those of an edge so far. A link stands before, between or after
// its two cells, the second of which may be a bearing from the first.
type parts struct {
	numbers [4]int
	count   int
	link    string
}

func (p *parts) isEmpty() bool          { return p.count == 0 && p.link == "" }
func (p *parts) cell(i int) image.Point { return image.Pt(p.numbers[2*i+1], p.numbers[2*i]) }

func (g *graph) add(in section, token []byte) *job.Fault {
	p, isList := &g.pending, in == "ADJLIST"
	number, err := strconv.ParseUint(string(token), 10, 24)
	switch bearing, isBearing := bearings[string(token)]; {
	case errors.Is(err, strconv.ErrRange) || len(g.edges)+len(g.origins)+len(g.targets) > solver.MaxCells:
		return file.FaultOf(file.ErrTooManyCells)
	case err == nil && p.count < len(p.numbers):
		p.numbers[p.count], p.count = int(number), p.count+1
	case isList && isBearing && p.count == 2:
		to := p.cell(0).Add(bearing)
		p.numbers[2], p.numbers[3], p.count = to.Y, to.X, 4
	case isList && p.link == "" && p.count%2 == 0 && string(token) == passage:
		p.link = passage
	case isList && p.link == "" && p.count%2 == 0 && string(token) == wall:
		p.link = wall
	default:
		return badShape("%q is out of place after <%s_START>", token, in)
	}
	switch {
	case isList && p.count == 4 && p.link != "":
		return g.addEdge(p.cell(0), p.cell(1), p.link == passage)
	case in == "ORIGIN" && p.count == 2:
		g.origins = append(g.origins, g.note(p.cell(0)))
	case in == "TARGET" && p.count == 2:
		g.targets = append(g.targets, g.note(p.cell(0)))
	}
	return nil
}

// note makes room for a cell that has been read.
func (g *graph) note(cell image.Point) image.Point {
	g.size, g.pending = image.Pt(max(g.size.X, cell.X+1), max(g.size.Y, cell.Y+1)), parts{}
	return cell
}

func (g *graph) addEdge(from, to image.Point, isOpen bool) *job.Fault {
	if by := to.Sub(from); by.X*by.X+by.Y*by.Y != 1 || min(to.X, to.Y) < 0 {
		return badShape("(%d,%d) and (%d,%d) are not cells side by side", from.Y, from.X, to.Y, to.X)
	}
	at := g.note(from).Add(g.note(to))
	g.edges = append(g.edges, edge{int32(at.X + 1), int32(at.Y + 1), isOpen})
	return nil
}

// maze returns the symbols of a graph. An edge that is not listed is a wall,
// unless only walls are. Then the size matters to a route, and width must give it.
func (g *graph) maze(rules *job.Rules, width int) (string, *job.Fault) {
	onlyWalls := len(g.edges) > 0 && !slices.ContainsFunc(g.edges, func(e edge) bool { return e.isOpen })
	if side := max(g.size.X, g.size.Y); onlyWalls {
		if width == 0 || width != file.Square && width < side {
			return "", badShape("the tokens list only walls, which does not tell how large the maze is; give its side, %d or more, as --width N", side)
		}
		g.size = image.Pt(max(side, width), max(side, width))
	}
	if fault := g.check(rules); fault != nil {
		return "", fault
	}
	wall, floor := tiles.First(rules.Wall), tiles.First(rules.Floor)
	stride, height := 2*g.size.X+2, 2*g.size.Y+1
	text := make([]rune, stride*height)
	for i := range text {
		switch x, y := i%stride, i/stride; {
		case x == stride-1:
			text[i] = '\n'
		case x%2 == 1 && y%2 == 1, onlyWalls && x%2 != y%2 && min(x, y, stride-2-x, height-1-y) > 0:
			text[i] = floor
		default:
			text[i] = wall
		}
	}
	for _, e := range g.edges {
		text[int(e.y)*stride+int(e.x)] = wall
	}
	for _, e := range g.edges {
		if e.isOpen {
			text[int(e.y)*stride+int(e.x)] = floor
		}
	}
	if i := slices.IndexFunc(g.edges, func(e edge) bool { return !e.isOpen && text[int(e.y)*stride+int(e.x)] == floor }); i >= 0 {
		return "", badShape("an edge of (%d,%d) is listed both as a wall and as a passage", g.edges[i].y/2, g.edges[i].x/2)
	}
	mark := func(cells []image.Point, symbols, place string) {
		for _, cell := range cells {
			if place == "" && symbols != "" {
				text[(2*cell.Y+1)*stride+2*cell.X+1] = tiles.First(symbols)
			}
		}
	}
	mark(g.targets, rules.Exit, rules.ExitAt)
	mark(g.origins, rules.Start, rules.StartAt)
	maze := strings.TrimSuffix(string(text), "\n")
	if refusal, refused := errors.AsType[*solver.Error](rules.Solver.Check(maze)); refused {
		return maze, &job.Fault{Code: refusal.Code, Reason: refusal.Reason}
	}
	return maze, nil
}

// check finds what keeps a graph from being written under some rules.
func (g *graph) check(rules *job.Rules) *job.Fault {
	needsTarget := rules.Goal == solver.GoalExit && rules.ExitAt == ""
	switch {
	case g.size.X == 0:
		return badShape("the tokens name no cell")
	case 2*g.size.X+1 > solver.MaxCells/(2*g.size.Y+1):
		return file.FaultOf(file.ErrTooManyCells)
	case rules.Wall == "":
		return lacks("wall")
	case rules.Floor == "":
		return lacks("floor")
	case rules.StartAt == "" && len(g.origins) == 0:
		return job.NewFault(solver.NoStart, "", "the tokens name no origin%s", placeAdvice)
	case needsTarget && len(g.targets) == 0:
		return badShape("the tokens name no target, and a path among them is not read%s", placeAdvice)
	case needsTarget && rules.StartAt == "" && slices.Contains(g.targets, g.origins[0]):
		return badShape("the origin is the target, and a cell has one symbol; read this maze alone, under --with exit_at=%d,%d", g.origins[0].Y, g.origins[0].X)
	}
	return nil
}
