package answer

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The moves as a route has them.
const letters, diagonals = "UDLR", "↖↗↙↘"

// A name is a way to write a move, in lower case.
type name struct{ text, move string }

// named gives names to some moves, in order.
func named(moves string, texts ...string) (names []name) {
	for i, move := range strings.Split(moves, "") {
		names = append(names, name{texts[i], move})
	}
	return names
}

// A notation is one way to write moves. An answer keeps to one, since "R S"
// is more likely a slip than a route.
type notation struct {
	title string
	names []name    // none starts a later one
	words *[32]word // by their first letter; nil unless something must stand between two moves
}

// A word is a name that is compared all at once.
type word struct {
	text, mask uint64
	width      uint8
	letter     byte
}

var notations = []notation{
	inSigns("the letters U, D, L and R", "u", "d", "l", "r"),
	inWords("the words up, down, left and right", nil, "up", "down", "left", "right"),
	inSigns("the letters N, S, W and E", "n", "s", "w", "e"),
	inWords("the words north, south, west and east", named(diagonals, "northwest", "northeast", "southwest", "southeast"), "north", "south", "west", "east"),
	inSigns("the arrows ↑, ↓, ← and →", "↑", "↓", "←", "→"),
}

// pairs name the diagonals where the rules have them. Elsewhere they are two moves.
var pairs = named(strings.Repeat(diagonals, 3),
	"nw", "ne", "sw", "se", "north-west", "north-east", "south-west", "south-east", "up-left", "up-right", "down-left", "down-right")

func inSigns(title string, straight ...string) notation {
	return notation{title: title, names: named(letters+diagonals, append(straight, strings.Split(diagonals, "")...)...)}
}

func inWords(title string, others []name, straight ...string) notation {
	n := inSigns(title, straight...)
	n.names, n.words = append(others, n.names...), new([32]word)
	for i := range n.words {
		n.words[i].text = 1 // which nothing is under no mask
	}
	for i, text := range straight {
		var padded [8]byte
		copy(padded[:], text)
		n.words[text[0]%32] = word{binary.LittleEndian.Uint64(padded[:]), 1<<(8*len(text)) - 1, uint8(len(text)), letters[i]}
	}
	return n
}

// nameAt returns the name that a text has at an offset, or none.
func (n *notation) nameAt(text string, at int, dialect Dialect) name {
	if dialect.Diagonals && (at == 0 || !isLetter(text, at-1) && text[at-1] != '-') {
		for _, pair := range pairs {
			end := at + len(pair.text)
			if startsWith(text[at:], pair.text) && !isLetter(text, end) && (!isLetter(text, end+1) || text[end] != '-') {
				return pair
			}
		}
	}
	for _, name := range n.names {
		if startsWith(text[at:], name.text) {
			return name
		}
	}
	return name{}
}

func isLetter(text string, at int) bool { return at < len(text) && (text[at]|0x20)-'a' < 26 }

// plainGaps are the separators of one byte but the hyphen, which may also join two words.
var plainGaps = func() (gaps [256]bool) {
	for _, b := range []byte(" \t\n\v\f\r,;>|*`()[]\"'") {
		gaps[b] = true
	}
	return gaps
}()

// gapAt returns the width of the separator at an offset within a text, or 0.
func gapAt(text string, at int) int {
	switch b := text[at]; {
	case plainGaps[b] || b == '-' || b == '<' && strings.HasPrefix(text[at:], "<|"):
		return 1
	case b >= utf8.RuneSelf:
		if r, width := utf8.DecodeRuneInString(text[at:]); unicode.IsSpace(r) {
			return width
		}
	}
	return 0
}

// skipGap returns the end of the separators at an offset.
func skipGap(text string, at int) int {
	for at < len(text) {
		width := gapAt(text, at)
		if width == 0 {
			break
		}
		at += width
	}
	return at
}
