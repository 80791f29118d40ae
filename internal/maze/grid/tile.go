// Package grid turns the symbols of a maze into cells. A [Legend] says what
// each symbol is and what is wrong with a maze; what a move does is for package
// play to say.
package grid

import (
	"iter"
	"math/bits"
)

// The most kinds that rules may name.
const (
	MaxKeys     = 26
	MaxSwitches = 16
)

// A Role is the part that a cell plays.
type Role uint8

// The roles.
const (
	Unknown Role = iota
	Wall
	Floor
	Start
	Exit
	Key
	Door
	Item
	OneWay // its kinds are up, down, left and right
	Portal
	Switch
	Gate
	OpenGate
	Box // floor that has a box on it at first
)

var roles = [...]struct {
	noun  string
	kinds int
}{
	Unknown:  {"cell", 1},
	Wall:     {"wall", 1},
	Floor:    {"floor", 1},
	Start:    {"start", 1},
	Exit:     {"exit", 1},
	Key:      {"key", MaxKeys},
	Door:     {"door", MaxKeys},
	Item:     {"item", 1},
	OneWay:   {"one-way cell", 4},
	Portal:   {"portal", 1},
	Switch:   {"switch", MaxSwitches},
	Gate:     {"gate", MaxSwitches},
	OpenGate: {"gate", MaxSwitches},
	Box:      {"box", 1},
}

// String returns the noun that reasons use for the role.
func (r Role) String() string { return roles[r].noun }

// A Tile is what a symbol means: a role, and which of its kinds.
type Tile uint8

// The tiles that every maze has use for, and a bound on all of them.
const (
	UnknownTile = Tile(Unknown)
	WallTile    = Tile(Wall)
	FloorTile   = Tile(Floor)
	StartTile   = Tile(Start)
	ExitTile    = Tile(Exit)

	TileCount = 128
)

var firstTiles, tileRoles = func() (first [len(roles)]Tile, of [256]Role) {
	next := Tile(0)
	for role := range Role(len(roles)) {
		first[role] = next
		for range roles[role].kinds {
			of[next] = role
			next++
		}
	}
	return first, of
}()

// Tile returns the tile of one kind of a role.
func (r Role) Tile(kind int) Tile { return firstTiles[r] + Tile(kind) }

// Role returns the tile's role.
func (t Tile) Role() Role { return tileRoles[t] }

// Kind returns the tile's position in the rules' list for its role.
func (t Tile) Kind() int { return int(t - firstTiles[t.Role()]) }

// Plain reports whether a tile is only wall or ground.
func (t Tile) Plain() bool { return t == WallTile || t == FloorTile || t == StartTile }

// A KeySet has bit k set for each kind k of key in it.
type KeySet uint32

// Has reports whether a kind is in the set.
func (s KeySet) Has(kind int) bool { return s>>kind&1 != 0 }

// Covers reports whether every kind of another set is in this one.
func (s KeySet) Covers(other KeySet) bool { return other&^s == 0 }

// First returns the lowest kind.
func (s KeySet) First() int { return bits.TrailingZeros32(uint32(s)) }

// Len returns the number of kinds.
func (s KeySet) Len() int { return bits.OnesCount32(uint32(s)) }

// Kinds yields the kinds in rising order.
func (s KeySet) Kinds() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(s.First()) {
			s &= s - 1
		}
	}
}
