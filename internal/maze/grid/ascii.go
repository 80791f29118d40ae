package grid

import "unicode/utf8"

// An asciiSet is a set of ASCII characters, in a form for each kind of CPU.
type asciiSet struct {
	byLowHalf [16]byte // a bit for each high half
	members   [256]byte
}

var allASCII = func() (s asciiSet) {
	for symbol := range rune(utf8.RuneSelf) {
		s.add(symbol)
	}
	return s
}()

func (s *asciiSet) add(symbol rune) {
	if symbol < utf8.RuneSelf {
		s.byLowHalf[symbol&15] |= 1 << (symbol >> 4)
		s.members[symbol] = 1
	}
}

// holdsAllGo reports whether every byte of text is in the set. ascii_amd64.s has its twin.
func (s *asciiSet) holdsAllGo(text string) bool {
	all, in := byte(1), &s.members
	for ; len(text) >= 4; text = text[4:] {
		all &= in[text[0]] & in[text[1]] & in[text[2]] & in[text[3]]
	}
	for i := range len(text) {
		all &= in[text[i]]
	}
	return all != 0
}
