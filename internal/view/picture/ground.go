package picture

import (
	"image"
	"image/color"
	"slices"
)

// paintGround returns the maze at a pixel a cell. Colour stands in for the marks
// of some ranks, which are too many to draw, and for the line of a long trail.
func (d *drawing) paintGround(coloured [rankCount]bool) *image.Paletted {
	const floor, reach, wall, blocked = 0, 1, 2, 3
	palette := color.Palette{floor: d.ground.floor, reach: d.ground.reach, wall: d.ground.wall, blocked: alarmInk.rgba()}
	if d.cell < minDetail && (d.thin == 0 || d.cell < minDetail/2) {
		palette[wall] = d.ground.faintWall
	}
	if palette[wall] == d.ground.faintWall && d.game != nil && d.game.Surfaces != 0 { // a tint would drown it
		palette[wall] = sceneryInk.rgba()
	}
	shadeOf := func(c color.Color) uint8 {
		if !slices.Contains(palette, c) {
			palette = append(palette, c)
		}
		return uint8(slices.Index(palette, c))
	}
	shades, inReach := make([]uint8, len(d.symbols)), make([]uint8, len(d.symbols))
	for i, s := range d.symbols {
		switch tint := d.tint(s); {
		case s.isWall():
			shades[i] = wall
		case s.standsOut() && coloured[s.rank], s.look == &targetLook && d.cramped():
			shades[i] = shadeOf(s.ink.thinned(0xb0))
		case tint != 0:
			shades[i], inReach[i] = shadeOf(tint.rgba()), shadeOf(tint.towards(reachTint, .6).rgba())
		default:
			inReach[i] = reach
		}
	}
	pixels := image.NewPaletted(image.Rect(0, 0, d.width, d.height), nil)
	for cell, index := range d.cells {
		switch {
		case coloured[inTheWay] && d.blocked(cell):
			pixels.Pix[cell] = blocked
		case inReach[index] != 0 && d.reached(cell):
			pixels.Pix[cell] = inReach[index]
		default:
			pixels.Pix[cell] = shades[index]
		}
	}
	for _, t := range []*trail{&d.guide, &d.trail} {
		if t.isLine() {
			continue
		}
		for _, l := range t.legs {
			shade := shadeOf(l.ink.rgba())
			for s := range t.walk(l) {
				pixels.Pix[s.to] = shade
			}
		}
	}
	pixels.Palette = palette
	return pixels
}

// shrink averages each block of pixels. The scalers of x/image/draw take
// seconds over a large paletted image, or else skip most of its pixels.
func shrink(source *image.Paletted, block int) image.Image {
	if block == 1 {
		return source
	}
	colours := make([]color.RGBA, len(source.Palette))
	for i, c := range source.Palette {
		colours[i] = c.(color.RGBA)
	}
	small := image.NewRGBA(image.Rectangle{Max: source.Rect.Max.Add(image.Pt(block-1, block-1)).Div(block)})
	for y := range small.Rect.Dy() {
		for x := range small.Rect.Dx() {
			box := image.Rect(x*block, y*block, (x+1)*block, (y+1)*block).Intersect(source.Rect)
			var r, g, b, a int
			for row := box.Min.Y; row < box.Max.Y; row++ {
				for _, shade := range source.Pix[row*source.Stride:][box.Min.X:box.Max.X] {
					c := colours[shade]
					r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
				}
			}
			n := box.Dx() * box.Dy()
			small.SetRGBA(x, y, color.RGBA{R: uint8(r / n), G: uint8(g / n), B: uint8(b / n), A: uint8(a / n)})
		}
	}
	return small
}
