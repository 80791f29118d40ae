package picture

import "image/color"

// An ink is an opaque colour, as 0xRRGGBB.
type ink uint32

const (
	paperInk    ink = 0xffffff
	textInk     ink = 0x1b2130
	noteInk     ink = 0x596276
	floorInk    ink = 0xf4f2ec
	wallInk     ink = 0x394257
	paleWallInk ink = 0xbcc2cf // where cells are tiny, dark walls drown the route
	reachInk    ink = 0xffe08a
	reachDotInk ink = 0xd7a500 // on a terminal, which may be light or dark
	blockedInk  ink = 0xf01830
	startInk    ink = 0x11151f
	exitInk     ink = 0x12a150
)

// kindInks are dark enough to carry a white letter. The first six, which most
// mazes stop at, are the furthest apart, and none is the exit's green.
var kindInks = [26]ink{
	0x2474e8, 0xee7411, 0x9347e0, 0x0ba5b8, 0xe2418f, 0x96820a,
	0xc62f2f, 0x5558c9, 0x7d9a14, 0x9a5b2e, 0xc13ad1, 0x0e7873,
	0xf0655a, 0x4a9fe0, 0x8f2a62, 0x6f7c93, 0x1c4b9c, 0xc9825b,
	0x9d85e8, 0x566b1f, 0xd97aa8, 0x5e2f9e, 0x54a394, 0xb04a08,
	0x8c7f55, 0x246b8a,
}

// ink returns the colour of a symbol, and of the leg that ends on it.
func (s *symbol) ink() ink {
	switch s.role {
	case key, door:
		return kindInks[s.kind]
	case start:
		return startInk
	default:
		return exitInk
	}
}

// pale mixes three parts of white into an ink.
func (i ink) pale() ink { return i>>2&0x3f3f3f + 0xc0c0c0 }

func (i ink) rgba() color.RGBA {
	return color.RGBA{R: uint8(i >> 16), G: uint8(i >> 8), B: uint8(i), A: 0xff}
}
