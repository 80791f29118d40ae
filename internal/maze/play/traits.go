package play

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// Traits are what holds for every play of a puzzle. An engine, a bound or a
// shortcut lists those that it needs, and is used only where the puzzle has them.
//
// A puzzle has a trait only if each of its tiles and each field of its rules is
// known to keep it. So a new mechanic has none until it is listed here.
type Traits uint32

// The traits.
const (
	Straight Traits = 1 << iota // no move is diagonal
	NoSlides                    // a move ends in the first cell that it gets to
	NoEdges                     // that is the next place in the text
	UnitCost                    // every move costs 1

	MarksMatter // a mark that does nothing is as good as floor, and one that never opens as a wall
	FixedGround // only entering a mark changes the state, and only entering one depends on it
	MarksApart  // entering a mark uses up no other
	TakingHelps // picking something up never makes winning harder

	NoJumps   // a move ends on the cell that it entered
	TwoWay    // no cell bars a direction
	StaysOpen // a cell that could be entered once can be again, unless a key runs out
	OnGround  // play does not start inside a wall

	OnlyKeys  // all that changes is which keys have been found; none is used up, and none that matters is in hand at first
	OnlyTolls // all that changes is that the keys of one kind get fewer, and exits are open
	OnlyBoxes // all that changes is where the boxes are, which is also the goal
	Octile    // there are only walls, floor and one open exit, and diagonals that cut no corner and cost √2

	// FourWay says that a move enters one cell, which is one of the four beside the player.
	FourWay = Straight | NoSlides | NoEdges

	// Steps are the traits of a level that is walked cell by cell on ground that stays put.
	Steps = FourWay | UnitCost | MarksMatter | FixedGround | MarksApart | TakingHelps

	// Undoable says that every move can be taken back at no loss.
	Undoable = NoSlides | FixedGround | TakingHelps | NoJumps | TwoWay | StaysOpen | OnlyKeys

	// Reversible is Undoable for plain steps.
	Reversible = Steps | Undoable

	everyTrait = Reversible | OnGround | OnlyTolls | OnlyBoxes | Octile
	anyMark    = everyTrait &^ (OnlyBoxes | Octile)
)

// Has reports whether all of some traits hold.
func (t Traits) Has(needs Traits) bool { return t&needs == needs }

var keptByRole = map[grid.Role]Traits{
	grid.Wall:     everyTrait,
	grid.Floor:    everyTrait,
	grid.Start:    everyTrait,
	grid.Exit:     everyTrait,
	grid.Door:     anyMark,
	grid.Switch:   anyMark, // it is floor where there is no gate
	grid.Key:      anyMark &^ OnlyTolls,
	grid.Item:     anyMark &^ (OnlyKeys | OnlyTolls),
	grid.OneWay:   anyMark &^ TwoWay,
	grid.Portal:   anyMark &^ NoJumps,
	grid.Gate:     anyMark &^ (StaysOpen | OnlyKeys | OnlyTolls),
	grid.OpenGate: anyMark &^ (StaysOpen | OnlyKeys | OnlyTolls),
	grid.Box:      keptByBoxes,
}

const (
	keptByBoxes     = everyTrait &^ (FixedGround | TakingHelps | StaysOpen | OnlyKeys | OnlyTolls | Octile)
	keptByWideDoors = anyMark &^ MarksApart
)

// keptBySurfaces leaves targets to the goal. On ice, a door that opens may be missed as a brake.
func keptBySurfaces(s grid.Surface) Traits {
	t := everyTrait
	if s != 0 {
		t &^= Octile
	}
	if s&grid.Ice != 0 {
		t &^= NoSlides | TakingHelps
	}
	if s&grid.Costly != 0 {
		t &^= UnitCost
	}
	return t
}

// keptByField has the fields of grid.Rules. A field that only names symbols
// keeps every trait, so that a maze pays nothing for what it does not contain.
var keptByField = map[string]Traits{
	"Wall": everyTrait, "Floor": everyTrait, "Start": everyTrait, "Exit": everyTrait, "Keys": everyTrait, "Doors": everyTrait,
	"Items": everyTrait, "OneWay": everyTrait, "Portals": everyTrait, "Switches": everyTrait, "Gates": everyTrait, "OpenGates": everyTrait,
	"Costs": everyTrait, "Ice": everyTrait, "Boxes": everyTrait, "Targets": everyTrait, "WideDoors": everyTrait,

	// TraitsOf weighs these against what the maze contains.
	"Goal": everyTrait, "ExitNeeds": everyTrait, "Spent": everyTrait, "StartKeys": everyTrait, "ClosedExit": everyTrait,
	"StartAt": everyTrait, "ExitAt": everyTrait, "Diagonals": everyTrait, "DiagonalCost": everyTrait, "Walls": everyTrait,
}

// The same by number, as a small maze is solved in a microsecond.
var tileKeeps, fieldKeeps = func() (tiles [grid.TileCount]Traits, fields [64]Traits) {
	for tile := range grid.Tile(grid.TileCount) {
		tiles[tile] = keptByRole[tile.Role()]
	}
	for i, name := range grid.FieldNames() {
		fields[i] = keptByField[name]
	}
	return tiles, fields
}()

// TraitsOf returns those of a maze that has some tiles besides wall and floor,
// and one under its start, but no surface and no wide door.
func TraitsOf(l *grid.Legend, tiles []grid.Tile, start grid.Tile) Traits {
	t := keptByLegend(l)
	var keys, doors grid.KeySet
	for _, tile := range tiles {
		t &= tileKeeps[tile%grid.TileCount]
		switch tile.Role() {
		case grid.Key:
			keys |= 1 << tile.Kind()
		case grid.Door:
			doors |= 1 << tile.Kind()
		}
	}
	if start == grid.WallTile {
		t &^= OnGround
	}

	inHand, wanted := l.StartHeld(), doors|l.ExitNeeds
	if l.Goal == grid.AllKeys {
		wanted |= keys
	}
	if l.Spent&keys&doors != 0 || inHand&wanted != 0 || l.CrossClosedExit && l.ExitNeeds != 0 || start != grid.StartTile && start != grid.FloorTile {
		t &^= OnlyKeys
	}
	if l.Spent.Len() > 1 || !l.Spent.Covers(doors) || l.ExitNeeds != 0 || start == grid.ExitTile || inHand != 0 && slices.Max(l.StartKeys[:]) >= math.MaxUint16 {
		t &^= OnlyTolls
	}
	return t
}

func keptByLegend(l *grid.Legend) (t Traits) {
	switch l.Goal {
	case grid.ReachExit, grid.AllKeys:
		t = anyMark
	case grid.Collect:
		t = anyMark &^ OnlyKeys
	case grid.Boxes:
		t = keptByBoxes
	}
	if l.Goal == grid.ReachExit && l.RootTwo && l.SolidCorners == 0 && l.ExitNeeds == 0 {
		t |= Octile
	}
	for fields := l.Fields; fields != 0; fields &= fields - 1 {
		t &= fieldKeeps[bits.TrailingZeros64(fields)]
	}
	if l.Diagonals {
		t &^= Straight
	}
	if l.RootTwo {
		t &^= UnitCost
	}
	if l.Between {
		t &^= NoEdges
	}
	if l.ExitNeeds != 0 {
		t &^= OnlyBoxes
	}
	return t
}
