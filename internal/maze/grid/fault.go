package grid

import (
	"cmp"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

// A Fault is what is wrong with some rules or a maze.
type Fault struct {
	Code        string
	Reason      string
	Row, Column int // from 1, or 0 where the cause has none
}

// The codes of a Fault, which package solver documents.
const (
	BadRules   = "bad_rules"
	BadShape   = "bad_shape"
	BadSymbol  = "bad_symbol"
	NoStart    = "no_start"
	ManyStarts = "many_starts"
	BadPortal  = "bad_portal"
	TooLarge   = "too_large"
)

func (f *Fault) Error() string { return f.Reason }

func badRules(format string, args ...any) *Fault {
	return &Fault{Code: BadRules, Reason: fmt.Sprintf(format, args...)}
}

func faultAt(p Place, code, format string, args ...any) *Fault {
	return &Fault{code, fmt.Sprintf(format, args...), p.Row + 1, p.Column + 1}
}

func (l *Legend) fault(maze string) *Fault {
	maze = strings.TrimSuffix(maze, "\n")
	if fault := shapeFault(maze); fault != nil {
		return fault
	}
	symbols := l.symbolFault(maze)
	if l.Between {
		if symbols != nil && symbols.Code == BadSymbol {
			return symbols
		}
		if fault := l.latticeFault(maze); fault != nil {
			return fault
		}
	}
	return cmp.Or(l.placeFault(maze, Start, l.StartAt), l.placeFault(maze, Exit, l.ExitAt), symbols)
}

// sizeOf takes rows of equal length.
func sizeOf(maze string) (height, width int) {
	first, _, _ := strings.Cut(maze, "\n")
	return strings.Count(maze, "\n") + 1, utf8.RuneCountInString(first)
}

func shapeFault(maze string) *Fault {
	if _, _, ok := rectangle(maze); ok && allASCII.holdsAll(maze) {
		return nil
	}
	cells := utf8.RuneCountInString(maze) - strings.Count(maze, "\n")
	switch {
	case cells == 0:
		return &Fault{Code: BadShape, Reason: "the maze has no cells"}
	case cells > MaxCells:
		return &Fault{Code: TooLarge, Reason: fmt.Sprintf("the maze has %d cells; the limit is %d", cells, MaxCells)}
	}
	// The commonest length is taken as meant, so that a slip in the first row
	// is not blamed on the second.
	width, rowsOfLength := 0, map[int]int{}
	for row := range strings.SplitSeq(maze, "\n") {
		n := utf8.RuneCountInString(row)
		rowsOfLength[n]++
		if rowsOfLength[n] > rowsOfLength[width] {
			width = n
		}
	}
	number := 0
	for row := range strings.SplitSeq(maze, "\n") {
		if n := utf8.RuneCountInString(row); n != width {
			return faultAt(Place{number, min(n, width)}, BadShape, "row %d has length %d, where other rows have %d", number+1, n, width)
		}
		number++
	}
	return nil
}

func (l *Legend) placeFault(maze string, role Role, given *Place) *Fault {
	if given == nil {
		return nil
	}
	height, width := sizeOf(maze)
	p, inside := l.locate(*given, height, width)
	if !inside {
		height, width = l.InCells(height, width)
		reason := fmt.Sprintf("%v_at %q lies outside the maze, which is %d×%d; places count from 0", role, given, height, width)
		return &Fault{Code: BadShape, Reason: reason}
	}
	switch symbol := SymbolAt(maze, p); {
	case l.Tile(symbol) == UnknownTile:
		return faultAt(p, BadShape, "%v_at %q is on the unknown symbol %q at %s", role, given, symbol, p.Words())
	case !takesPlace(l.Tile(symbol)):
		return faultAt(p, BadShape, "%v_at %q is on the %v %q at %s, and a cell cannot be both; make that cell floor, or choose another place",
			role, given, l.Tile(symbol).Role(), symbol, l.Where(p))
	}
	return nil
}

func (l *Legend) symbolFault(maze string) *Fault {
	var start *Place
	var secondStart *Fault
	portals := map[rune][]Place{}
	for p, symbol := range l.suspects(maze) {
		switch role := l.Tile(symbol).Role(); {
		case symbol == utf8.RuneError:
			return faultAt(p, BadSymbol, "the text is not UTF-8 at %s", p.Words())
		case role == Unknown:
			return faultAt(p, BadSymbol, "unknown symbol %q at %s", symbol, p.Words())
		case role == Start && start == nil:
			start = new(p)
		case role == Start && secondStart == nil:
			secondStart = faultAt(p, ManyStarts, "a second start %q at %s; the first is at %s", symbol, p.Words(), start.Words())
		case role == Portal && len(portals[symbol]) < 3:
			portals[symbol] = append(portals[symbol], p)
		}
	}
	if start == nil && l.StartAt == nil {
		return &Fault{Code: NoStart, Reason: fmt.Sprintf("the maze has no start %.40q", string(l.symbols[Start]))}
	}
	return cmp.Or(secondStart, l.portalFault(portals))
}

func (l *Legend) portalFault(found map[rune][]Place) *Fault {
	for _, symbol := range l.symbols[Portal] {
		switch ends := found[symbol]; len(ends) {
		case 1:
			return faultAt(ends[0], BadPortal, "portal %q at %s has no other end", symbol, ends[0].Words())
		case 3:
			return faultAt(ends[2], BadPortal, "a third portal %q at %s; the pair is at %s and %s", symbol, ends[2].Words(), ends[0].Words(), ends[1].Words())
		}
	}
	return nil
}

// suspects is Symbols without the rows in which no symbol can be at fault.
func (l *Legend) suspects(maze string) iter.Seq2[Place, rune] {
	return func(yield func(Place, rune) bool) {
		number := -1
		for row := range strings.SplitSeq(maze, "\n") {
			if number++; l.harmless.holdsAll(row) {
				continue
			}
			for p, symbol := range Symbols(row) {
				if !yield(Place{number, p.Column}, symbol) {
					return
				}
			}
		}
	}
}

// Symbols yields each cell of a maze with its symbol.
func Symbols(maze string) iter.Seq2[Place, rune] {
	return func(yield func(Place, rune) bool) {
		var p Place
		for _, symbol := range maze {
			if symbol == '\n' {
				p = Place{Row: p.Row + 1}
				continue
			}
			if !yield(p, symbol) {
				return
			}
			p.Column++
		}
	}
}

// SymbolAt returns the symbol of a cell that a maze has.
func SymbolAt(maze string, p Place) rune {
	for range p.Row {
		_, maze, _ = strings.Cut(maze, "\n")
	}
	for range p.Column {
		_, size := utf8.DecodeRuneInString(maze)
		maze = maze[size:]
	}
	symbol, _ := utf8.DecodeRuneInString(maze)
	return symbol
}
