// Package reach says what can be done in a level, however many moves it takes:
// whether it can be won, whether it can be lost, and where one can stand.
//
// Without distances, all the floor that hangs together is one node of a [Map].
// Whatever lies where the player can go and come back from is picked up at once,
// since that never hurts (zone.go). So a search branches only where a choice
// has a price: at a door that takes a key, a switch, or a way with no return.
// That needs the traits [play.Steps] and [play.OnGround].
package reach

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A node is an area of plain ground, or a single cell that is not plain.
type node = int32

// A Map has an edge wherever one move may lead from a node to another. Its size
// is in proportion to the maze's. It is not safe for concurrent use.
type Map struct {
	game    *play.Game
	cells   []grid.Cell // by node, its first; the marks come first, from node 1
	nodeOf  []node      // by cell; 0 for a wall
	out, in adjacency

	// Reversible says that every move can be taken back, but for the keys it uses up.
	Reversible bool

	scratch nodeSet
}

// adjacency lists the neighbours of each node.
type adjacency struct {
	starts []int32
	nodes  []node
}

func (a *adjacency) of(n node) []node { return a.nodes[a.starts[n]:a.starts[n+1]] }

type edge struct{ from, to node }

// MapBytes returns about how much memory a game's Map and its searches' sets take.
func MapBytes(game *play.Game) int { return 4*len(game.Tiles) + 200*len(game.Marks) }

// NewMap returns the map of a game whose start is not in a wall.
func NewMap(game *play.Game) *Map {
	m := &Map{game: game, cells: append([]grid.Cell{0}, game.Marks...), nodeOf: make([]node, len(game.Tiles))}
	for i, at := range game.Marks {
		m.nodeOf[at] = node(i + 1)
	}
	var stack []grid.Cell
	for at, tile := range game.Tiles {
		if m.nodeOf[at] == 0 && tile != grid.WallTile {
			stack = m.addArea(grid.Cell(at), stack)
		}
	}
	edges := m.edges()
	m.out = m.adjacency(edges, func(e edge) edge { return e })
	m.in = m.adjacency(edges, func(e edge) edge { return edge{e.to, e.from} })
	m.scratch = m.newSet()
	m.Reversible = m.isReversible()
	return m
}

func (m *Map) addArea(first grid.Cell, stack []grid.Cell) []grid.Cell {
	area := node(len(m.cells))
	m.cells = append(m.cells, first)
	nodeOf, tiles, down := m.nodeOf, m.game.Tiles, grid.Cell(m.game.Stride())
	isNew := func(at grid.Cell) bool { return nodeOf[at] == 0 && tiles[at] != grid.WallTile }
	for stack = append(stack, first); len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !isNew(at) {
			continue
		}
		for isNew(at - 1) {
			at--
		}
		// It fills a run of one row, and notes where each run above and below it starts.
		for above, below := false, false; isNew(at); at++ {
			nodeOf[at] = area
			if !above && isNew(at-down) {
				stack = append(stack, at-down)
			}
			if !below && isNew(at+down) {
				stack = append(stack, at+down)
			}
			above, below = isNew(at-down), isNew(at+down)
		}
	}
	return stack
}

// edges returns the moves from each mark, and those to it from the areas beside it.
func (m *Map) edges() (edges []edge) {
	for _, mark := range m.game.Marks {
		known := len(edges)
		add := func(from grid.Cell, move play.Move) {
			entered, allowed := m.game.Facing(from, move)
			if e := (edge{m.nodeOf[from], m.nodeOf[m.game.Landing(entered)]}); allowed && !slices.Contains(edges[known:], e) {
				edges = append(edges, e)
			}
		}
		for _, move := range play.Moves {
			add(mark, move)
			if side := m.game.Beside(mark, move); m.isArea(m.nodeOf[side]) {
				add(side, move.Opposite())
			}
		}
	}
	return edges
}

func (m *Map) adjacency(edges []edge, orient func(edge) edge) adjacency {
	a := adjacency{make([]int32, len(m.cells)+2), make([]node, len(edges))}
	for _, e := range edges {
		a.starts[orient(e).from+2]++
	}
	for n := range m.cells {
		a.starts[n+2] += a.starts[n+1]
	}
	for _, e := range edges { // each start moves up by one node as its list fills
		e = orient(e)
		a.nodes[a.starts[e.from+1]] = e.to
		a.starts[e.from+1]++
	}
	return a
}

func (m *Map) isArea(n node) bool    { return int(n) > len(m.game.Marks) }
func (m *Map) tile(n node) grid.Tile { return m.game.Tiles[m.cells[n]] }

// isReversible looks for a way back from each edge that has no twin, past
// nothing that can be shut.
func (m *Map) isReversible() bool {
	g := m.game
	exitShutsAgain := g.ExitNeeds&g.Spent != 0 && (g.CrossClosedExit || g.Goal != grid.ReachExit)
	if !g.Traits.Has(play.StaysOpen) || exitShutsAgain || g.Tiles[g.Start] == grid.ExitTile {
		return false
	}
	alwaysOpen := func(_, n node) bool {
		role := m.tile(n).Role()
		return role != grid.Door && role != grid.Exit
	}
	behind, checked := m.newSet(), make([]bool, len(m.cells))
	for from := range node(len(m.cells)) {
		for _, to := range m.out.of(from) {
			if m.hasEdge(to, from) || m.endsPlay(to) || m.endsPlay(from) || checked[from] && alwaysOpen(0, to) {
				continue
			}
			if !alwaysOpen(0, from) || !alwaysOpen(0, to) {
				return false
			}
			m.scratch.flood(&m.out, from, alwaysOpen)
			behind.flood(&m.in, from, func(_, n node) bool { return m.scratch.has(n) })
			if len(behind.list) < len(m.scratch.list) {
				return false
			}
			for _, n := range behind.list {
				checked[n] = true
			}
		}
	}
	return true
}

// endsPlay reports whether a node is an exit that is entered only to win.
func (m *Map) endsPlay(n node) bool {
	return m.tile(n) == grid.ExitTile && m.game.Goal == grid.ReachExit && !m.game.CrossClosedExit
}

// hasEdge reads the list of the end that is no area, which has at most four nodes.
func (m *Map) hasEdge(from, to node) bool {
	if m.isArea(from) {
		return slices.Contains(m.in.of(to), from)
	}
	return slices.Contains(m.out.of(from), to)
}
