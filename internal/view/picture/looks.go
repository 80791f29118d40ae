package picture

import (
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A look is how one kind of cell appears in every picture. Its shape and its
// glyph tell it from the others without the help of colour.
type look struct {
	name  string // in the legend
	glyph string // beside its label on a terminal
	solid bool   // whether a terminal fills its cell with colour
	usual string // the stand-ins to try first, by kind
	rank  rank
	shape func(mark, canvas)
}

const lower, upper = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

var (
	unknownLook   = look{"unknown symbol", "?", true, "", anyExit, mark.drawUnknown}
	floorLook     = look{"floor", " ", false, "", scenery, mark.drawFloor}
	startLook     = look{"start", "◆", true, "0", waypoint, mark.drawStart}
	exitLook      = look{"exit", "*", true, "1", anyExit, mark.drawExit}
	keyLook       = look{"key", "¬", false, lower, anyKey, mark.drawKey}
	doorLook      = look{"door", "▒", true, upper, anyDoor, mark.drawDoor}
	spentKeyLook  = look{"key for one use", "⌐", false, lower, anyKey, mark.drawSpentKey}
	spentDoorLook = look{"door that takes a key", "░", true, upper, anyDoor, mark.drawSpentDoor}
	itemLook      = look{"item", "●", false, "$", anyItem, mark.drawItem}
	portalLook    = look{"portal", "◎", false, "@%&", device, mark.drawPortal}
	switchLook    = look{"switch", "±", false, "st", device, mark.drawSwitch}
	gateLook      = look{"gate, shut at first", "╫", true, "ST", anyGate, mark.drawGate}
	openGateLook  = look{"gate, open at first", "╎", false, "_~", anyGate, mark.drawOpenGate}
	wideDoorLook  = look{"wide door that takes one key", "▓", true, upper, anyDoor, mark.drawWideDoor}
	boxLook       = look{"box", "■", false, "$", anyBox, mark.drawBox}
	targetLook    = look{"target", "○", false, "", underfoot, func(mark, canvas) {}}
	iceLook       = look{"ice", "╱", false, "", underfoot, func(mark, canvas) {}}
	costLook      = look{"", "", false, "~", underfoot, func(mark, canvas) {}}
	oneWayLooks   = [...]look{oneWay("△"), oneWay("▽"), oneWay("◁"), oneWay("▷")}
)

func oneWay(glyph string) look { return look{"one-way", glyph, false, "^v<>", anyWay, mark.drawOneWay} }

// dress gives a symbol its look and its ink.
func dress(s *symbol, l *grid.Legend) {
	s.surface = l.Surface(s.char)
	s.cost = l.Costs[s.surface.CostIndex()]
	switch kind := s.tile.Kind(); s.tile.Role() {
	case grid.Unknown:
		s.look, s.ink = &unknownLook, alarmInk
	case grid.Floor:
		dressFloor(s, l)
	case grid.Box:
		s.look, s.ink = &boxLook, boxInk
	case grid.Start:
		s.look, s.ink = &startLook, startInk
	case grid.Exit:
		dressExit(s, l)
	case grid.Key:
		s.look, s.ink = &keyLook, kindInks[kind]
		if l.Spent.Has(kind) {
			s.look = &spentKeyLook
		}
	case grid.Door:
		s.look, s.ink = &doorLook, kindInks[kind]
		if l.Spent.Has(kind) {
			s.look = &spentDoorLook
		}
		if (l.Spent & l.WideDoors).Has(kind) {
			s.look = &wideDoorLook
		}
	case grid.Item:
		s.look, s.ink = &itemLook, itemInk
	case grid.OneWay:
		s.look, s.ink = &oneWayLooks[kind], sceneryInk
	case grid.Portal:
		s.look, s.ink = &portalLook, portalInk(slices.Index(l.Symbols(grid.Portal), s.char))
	case grid.Switch:
		s.look, s.ink = &switchLook, switchInk(kind)
	case grid.Gate:
		s.look, s.ink = &gateLook, switchInk(kind)
	case grid.OpenGate:
		s.look, s.ink = &openGateLook, switchInk(kind)
	}
}

func dressFloor(s *symbol, l *grid.Legend) {
	switch {
	case s.surface&grid.Target != 0:
		s.look, s.ink = &targetLook, targetInk
	case s.surface&grid.Ice != 0:
		s.look, s.ink = &iceLook, iceInk
	case s.cost > 1:
		s.look, s.ink = &costLook, dearTint
	case !plainFloor(s.char, l):
		s.look, s.ink = &floorLook, sceneryInk
	}
}

// dressExit draws an exit that is not the goal as the door or floor that it is.
func dressExit(s *symbol, l *grid.Legend) {
	if l.ExitNeeds != 0 {
		s.frame = kindInks[l.ExitNeeds.First()]
	}
	switch {
	case l.Goal == grid.ReachExit:
		s.look, s.ink = &exitLook, exitInk
	case l.ExitNeeds != 0:
		s.look, s.ink = &doorLook, s.frame
	default:
		s.look, s.ink = &floorLook, sceneryInk
	}
}

// plainFloor holds for a dot and a space, which Sokoban also writes - and _, or if the rules have
// none of those as bare floor, for the first that they have. Any other stands for something, such as an enemy.
func plainFloor(char rune, l *grid.Legend) bool {
	blanks := ". "
	if l.Goal == grid.Boxes {
		blanks += "-_"
	}
	floors := slices.DeleteFunc(slices.Clone(l.Symbols(grid.Floor)), func(floor rune) bool { return l.Surface(floor) != 0 })
	if strings.ContainsAny(string(floors), blanks) {
		return strings.ContainsRune(blanks, char)
	}
	return slices.Index(floors, char) == 0
}
