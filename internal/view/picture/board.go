package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver"
)

// A board is a scene made ready to draw. A cell is an index into cells.
type board struct {
	Scene
	medium
	puzzle *solver.Puzzle // for the searches that a picture makes
	legend *grid.Legend
	game   *play.Game // nil if the maze is invalid

	height, width int
	cells         []int32   // row by row, as indexes into symbols
	symbols       []*symbol // the first is for cells that a short row lacks

	trail   trail // of the subject
	guide   trail // a shortest route, where the subject is another
	flag    *flag
	bumps   []flag        // the refused moves of an answer that only counted, once for each cell and heading
	bumped  int           // how many there were
	region  solver.Region // where there is no route
	changed []int         // the cells that differ from Other, or that a repair has edited, in rising order

	edits       []solver.Edit // of a repair, whose maze the scene then has
	repairWords string
}

func newBoard(ctx context.Context, s Scene, m medium) (*board, error) {
	if s.Subject == None {
		s.Result, s.Subject = &job.Result{Maze: s.Maze, Rules: s.Rules}, Route
	}
	subjects := Subjects(s.Result)
	s.Subject = cmp.Or(s.Subject, subjects[0])
	if !slices.Contains(subjects, s.Subject) {
		return nil, fmt.Errorf("this result has no %s to draw", s.Subject)
	}
	b := &board{Scene: s, medium: m}
	if s.Subject == Repair {
		if err := b.showRepair(ctx); err != nil {
			return nil, err
		}
	} else {
		b.repairWords = s.RepairWords(nil)
	}
	if err := b.readMaze(); err != nil {
		return nil, err
	}
	b.chooseLabels()
	b.findChanges()
	b.markEdits()
	if b.game == nil {
		return b, nil
	}
	if b.Status == job.Unsolvable {
		b.findRegion(ctx)
	}
	return b, b.follow(ctx)
}

// measure returns the rows of a maze, and the length of the longest.
func measure(maze string) (height, width int) {
	for row := range strings.SplitSeq(strings.TrimSuffix(maze, "\n"), "\n") {
		height, width = height+1, max(width, utf8.RuneCountInString(row))
	}
	return height, width
}

// readMaze takes an invalid maze too, as far as it goes, and flags the fault.
func (b *board) readMaze() error {
	b.height, b.width = measure(b.Maze)
	switch {
	case b.width == 0 || b.Rules == "":
		return errors.New("the job lacks a maze or valid rules")
	case b.height*b.width > grid.MaxCells:
		return fmt.Errorf("the maze is %d×%d; the limit for a picture is %d cells", b.height, b.width, grid.MaxCells)
	}
	rules, err := job.ParseRules(b.Rules)
	if err != nil {
		return err
	}
	legend, fault := grid.NewLegend(grid.Rules[solver.Goal](rules.Rules))
	if fault != nil {
		return fault
	}
	b.puzzle, b.legend = rules.Solver.Prepare(b.Maze), legend
	b.readCells()

	parsed, fault := legend.Parse(b.Maze)
	switch {
	case fault == nil:
		b.game = play.NewGame(parsed)
		b.markPlaces()
	case b.Status.Answered():
		return fault
	case fault.Row > 0:
		b.flag = &flag{cell: (fault.Row-1)*b.width + fault.Column - 1, text: "the fault"}
	}
	return nil
}

func (b *board) at(cell int) *symbol { return b.symbols[b.cells[cell]] }

// place returns the column and row of a cell as X and Y.
func (b *board) place(cell int) image.Point { return image.Pt(cell%b.width, cell/b.width) }

func (b *board) words(cell int) string {
	at := b.inCells(b.place(cell))
	return grid.Place{Row: at.Y, Column: at.X}.Words()
}

func (b *board) cellOf(c grid.Cell) int {
	p := b.game.Place(c)
	return p.Row*b.width + p.Column
}

func (b *board) gameCell(cell int) grid.Cell {
	return b.game.Cell(grid.Place{Row: cell / b.width, Column: cell % b.width})
}

// whole returns the cell that stands for all the parts of a wide door, and else the cell itself.
func (b *board) whole(cell int) int {
	if b.game == nil {
		return cell
	}
	return b.cellOf(b.game.WholeDoor(b.gameCell(cell)))
}

// maxChanges is the most cells in which two mazes differ and still count as
// versions of one.
const maxChanges = 100

func (b *board) findChanges() {
	if height, width := measure(b.Other); b.game == nil || height != b.height || width != b.width {
		return
	}
	for p, char := range grid.Symbols(b.Other) {
		cell := p.Row*b.width + p.Column
		if char != b.at(cell).char {
			b.changed = append(b.changed, cell)
		}
		if len(b.changed) > maxChanges {
			b.changed = nil
			return
		}
	}
}
