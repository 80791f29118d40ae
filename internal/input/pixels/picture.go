package pixels

import (
	"image"
	"image/color"
)

// A picture has 8 bits a channel, however it was saved.
type picture struct {
	width, height int
	at            func(x, y int) color.NRGBA
}

// newPicture reads the usual kinds of image without an allocation for each pixel.
func newPicture(decoded image.Image) *picture {
	p := &picture{width: decoded.Bounds().Dx(), height: decoded.Bounds().Dy()}
	switch m := decoded.(type) {
	case *image.Paletted:
		var colours [256]color.NRGBA
		for i, c := range m.Palette {
			colours[i] = plain(c)
		}
		p.at = func(x, y int) color.NRGBA { return colours[m.ColorIndexAt(x, y)] }
	case *image.Gray:
		p.at = func(x, y int) color.NRGBA { grey := m.GrayAt(x, y).Y; return color.NRGBA{grey, grey, grey, 0xff} }
	case *image.RGBA: // the decoder makes one only of an opaque picture
		p.at = func(x, y int) color.NRGBA { return color.NRGBA(m.RGBAAt(x, y)) }
	case *image.NRGBA:
		p.at = func(x, y int) color.NRGBA { return visible(m.NRGBAAt(x, y)) }
	default:
		p.at = func(x, y int) color.NRGBA { return plain(m.At(x, y)) }
	}
	return p
}

func plain(c color.Color) color.NRGBA { return visible(color.NRGBAModel.Convert(c).(color.NRGBA)) }

// visible makes all transparent pixels alike, whatever colour an editor left in them.
func visible(c color.NRGBA) color.NRGBA {
	if c.A == 0 {
		return color.NRGBA{}
	}
	return c
}

// enlargement returns the side of the largest blocks of one colour that make up the picture.
func (p *picture) enlargement() int {
	side := gcd(p.width, p.height)
	for y := 0; y < p.height && side > 1; y++ {
		for x := range p.width {
			here := p.at(x, y)
			if x%side != 0 && here != p.at(x-1, y) {
				side = gcd(side, x)
			}
			if y%side != 0 && here != p.at(x, y-1) {
				side = gcd(side, y)
			}
		}
	}
	return side
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
