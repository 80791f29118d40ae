package grid

import (
	"strings"
	"testing"
)

func TestASetFindsEveryStrangerInEveryPlace(t *testing.T) {
	const members = "\x01\n#.0Zz\x7f"
	var set asciiSet
	for _, symbol := range members + "é" {
		set.add(symbol)
	}
	for _, length := range []int{1, 6, 31, 32, 33, 64, 70} {
		for at := range length {
			for b := range 256 {
				text := []byte(strings.Repeat(members, 10)[:length])
				text[at] = byte(b)
				want := strings.IndexByte(members, byte(b)) >= 0
				if set.holdsAll(string(text)) != want || set.holdsAllGo(string(text)) != want {
					t.Fatalf("%q: want %t", text, want)
				}
			}
		}
	}
}
