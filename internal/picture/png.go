package picture

import (
	"image"
	"image/draw"
	"image/png"
	"io"
	"iter"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG writes the scene as a PNG image. A symbol that its font lacks gets a
// stand-in, which a note explains. A maze of more than 2048 rows or columns
// gives an error.
func PNG(w io.Writer, s Scene) error {
	fonts, err := loadFonts()
	if err != nil {
		return err
	}
	l, err := newLayout(s, medium{
		name:    "a PNG",
		maxSide: maxImageSide,
		prints:  func(r rune) bool { return printable(r) && fonts.have(r) },
		labels:  func(r rune) bool { return visible(r) && fonts.have(r) },
	})
	if err != nil {
		return err
	}
	c := &pngCanvas{pixels: image.NewRGBA(image.Rectangle{Max: l.size}), fonts: fonts, faces: map[textStyle]font.Face{}}
	if l.draw(c); c.err != nil {
		return c.err
	}
	return png.Encode(w, c.pixels)
}

type pngCanvas struct {
	pixels *image.RGBA
	raster vector.Rasterizer
	fonts  fontPair
	faces  map[textStyle]font.Face
	err    error // why a face could not be made
}

func (c *pngCanvas) boxes(boxes iter.Seq[image.Rectangle], fill ink) {
	source := image.NewUniform(fill.rgba())
	for box := range boxes {
		draw.Draw(c.pixels, box, source, image.Point{}, draw.Src)
	}
}

// polygon rasterizes only the box around the corners, so that its cost does not
// depend on the size of the image.
func (c *pngCanvas) polygon(corners []point, fill ink) {
	var box image.Rectangle
	for _, p := range corners {
		box = box.Union(image.Rect(int(p.x), int(p.y), int(p.x)+1, int(p.y)+1))
	}
	box = box.Intersect(c.pixels.Rect)
	c.raster.Reset(box.Dx(), box.Dy())
	to := c.raster.MoveTo
	for _, p := range corners {
		to(float32(p.x-float64(box.Min.X)), float32(p.y-float64(box.Min.Y)))
		to = c.raster.LineTo
	}
	c.raster.ClosePath()
	c.raster.Draw(c.pixels, box, image.NewUniform(fill.rgba()), image.Point{})
}

func (c *pngCanvas) disc(centre point, radius float64, fill ink) {
	corners := make([]point, 8+int(2*radius))
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = point{centre.x + radius*cos, centre.y + radius*sin}
	}
	c.polygon(corners, fill)
}

func (c *pngCanvas) line(corners []image.Point, width int, stroke ink) {
	// Strokes cover whole pixels, so an odd width lies half a pixel off centre.
	before, after := image.Pt(width/2, width/2), image.Pt(width-width/2, width-width/2)
	round := width >= 4 // a thinner joint looks the same square
	for i, to := range corners {
		box := image.Rectangle{Min: corners[max(i-1, 0)], Max: to}.Canon()
		padded := image.Rectangle{Min: box.Min.Sub(before), Max: box.Max.Add(after)}
		if round {
			if box.Dy() == 0 {
				padded.Min.X, padded.Max.X = box.Min.X, box.Max.X
			} else {
				padded.Min.Y, padded.Max.Y = box.Min.Y, box.Max.Y
			}
			off := float64(width%2) / 2
			c.disc(point{float64(to.X) + off, float64(to.Y) + off}, float64(width)/2, stroke)
		}
		c.boxes(only(padded), stroke)
	}
}

func (c *pngCanvas) text(at point, text string, style textStyle) {
	face := c.faces[style]
	if face == nil {
		var err error
		if face, err = c.fonts.face(style); err != nil {
			c.err = err
			return
		}
		c.faces[style] = face
	}
	pen := font.Drawer{Dst: c.pixels, Src: image.NewUniform(style.ink.rgba()), Face: face}
	pen.Dot = fixed.Point26_6{X: fixed.Int26_6(at.x * 64), Y: fixed.I(int(math.Round(at.y)))}
	if style.centred {
		pen.Dot.X -= pen.MeasureString(text) / 2
	}
	pen.DrawString(text)
}
