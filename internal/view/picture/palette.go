package picture

import "image/color"

// An ink is an opaque colour, as 0xRRGGBB.
type ink uint32

const (
	paperInk    ink = 0xffffff
	textInk     ink = 0x1b2130
	noteInk     ink = 0x596276
	reachDotInk ink = 0xd7a500 // on a terminal, which may be light or dark
	reachTint   ink = 0xffe08a
	alarmInk    ink = 0xf01830
	startInk    ink = 0x11151f
	exitInk     ink = 0x12a150
	itemInk     ink = 0xc98a00
	sceneryInk  ink = 0x76809a
	trapInk     ink = 0xe0243a
	answerInk   ink = 0x8a4fe8
	guideInk    ink = 0x8fb8e8
	changeInk   ink = 0x00a3e0

	boxInk   ink = 0x8a5524
	crateInk ink = 0xdba968
	trackInk ink = 0xecd5b3 // of a box that is pushed

	// The tints are opaque, so that their signs can be read on a dark page too.
	iceInk, iceTint       ink = 0x4f9fd1, 0xd3ecfa
	targetInk, targetTint ink = 0x12a150, 0xc9ebd3
	costInk               ink = 0x53360f
	cheapTint, dearTint   ink = 0xefe3c6, 0xbf9355
)

// A ground has the colours of the cells.
type ground struct {
	floor, reach, wall color.RGBA
	faintWall          color.RGBA // where cells are tiny, dark walls drown the route
}

var (
	paperGround = ground{ink(0xf4f2ec).rgba(), reachTint.rgba(), ink(0x394257).rgba(), ink(0xbcc2cf).rgba()}

	// clearGround lets a page show through, and so suits a light and a dark one.
	clearGround = ground{reach: ink(0xffc21a).thinned(0x48), wall: ink(0x626e8b).rgba(), faintWall: faintWall}
	faintGround = ground{reach: clearGround.reach, wall: faintWall, faintWall: faintWall}
	faintWall   = sceneryInk.thinned(0x80)
)

// kindInks are dark enough to carry a white letter. The first six, which most
// mazes stop at, are the furthest apart, and none is the exit's green.
var kindInks = [26]ink{
	0x2474e8, 0xee7411, 0x9347e0, 0x0ba5b8, 0xe2418f, 0x96820a,
	0xa9694b, 0x5558c9, 0x7d9a14, 0xc62f2f, 0xc13ad1, 0x0e7873,
	0xf0655a, 0x4a9fe0, 0x8f2a62, 0x6f7c93, 0x1c4b9c, 0xc9825b,
	0x9d85e8, 0x566b1f, 0xd97aa8, 0x5e2f9e, 0x54a394, 0xb04a08,
	0x8c7f55, 0x246b8a,
}

// Switches and portals begin past the inks of the usual keys.
func switchInk(kind int) ink { return kindInks[(7+kind)%len(kindInks)] }
func portalInk(pair int) ink { return kindInks[(10+pair)%len(kindInks)] }

// pale mixes three parts of white into an ink.
func (i ink) pale() ink { return i>>2&0x3f3f3f + 0xc0c0c0 }

// towards mixes a share of another ink into one.
func (i ink) towards(other ink, share float64) (mixed ink) {
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(i>>shift&0xff), float64(other>>shift&0xff)
		mixed |= ink(from+float64((to-from)*share)) << shift
	}
	return mixed
}

func (i ink) rgba() color.RGBA {
	return color.RGBA{R: uint8(i >> 16), G: uint8(i >> 8), B: uint8(i), A: 0xff}
}

// thinned returns an ink with some opacity out of 255.
func (i ink) thinned(opacity uint8) color.RGBA {
	c := i.rgba()
	return color.RGBAModel.Convert(color.NRGBA{R: c.R, G: c.G, B: c.B, A: opacity}).(color.RGBA)
}
