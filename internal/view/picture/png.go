package picture

import (
	"context"
	"image"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG writes the scene as a PNG image. A symbol that its font lacks gets a
// stand-in, which a note explains.
func PNG(ctx context.Context, w io.Writer, scene Scene) error {
	fonts, err := loadFonts()
	if err != nil {
		return err
	}
	s, err := newSheet(ctx, scene, medium{
		prints: func(r rune) bool { return printable(r) && fonts.have(r) },
		labels: func(r rune) bool { return visible(r) && fonts.have(r) },
	})
	if err != nil {
		return err
	}
	c := &pngCanvas{pixels: image.NewRGBA(image.Rectangle{Max: s.size}), fonts: fonts, faces: map[textStyle]font.Face{}}
	s.draw(c)
	if c.err != nil {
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

func (c *pngCanvas) group(_ string, draw func()) { draw() }

func (c *pngCanvas) box(box image.Rectangle, fill ink) {
	draw.Draw(c.pixels, box, image.NewUniform(fill.rgba()), image.Point{}, draw.Src)
}

func (c *pngCanvas) bitmap(box image.Rectangle, pixels image.Image) {
	draw.NearestNeighbor.Scale(c.pixels, box, pixels, pixels.Bounds(), draw.Over, nil)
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
	count := 8 + int(2*radius)
	c.polygon(around(count, 2*math.Pi/float64(count), func(int) float64 { return radius }, centre), fill)
}

func (c *pngCanvas) line(corners []image.Point, width int, stroke ink) {
	// Strokes cover whole pixels, so an odd width lies half a pixel off centre.
	before, after := image.Pt(width/2, width/2), image.Pt(width-width/2, width-width/2)
	round := width >= 4 // a thinner joint looks the same square
	for i, to := range corners {
		box := image.Rectangle{Min: corners[max(i-1, 0)], Max: to}.Canon()
		if box.Dx() > 0 && box.Dy() > 0 {
			c.slant(corners[i-1], to, width, stroke)
			continue
		}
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
		c.box(padded, stroke)
	}
}

// slant draws a stroke in short pieces, as a polygon costs the area of the box around it.
func (c *pngCanvas) slant(from, to image.Point, width int, stroke ink) {
	const pieceLength = 64
	half, way := float64(width)/2, pointAt(to.Sub(from))
	start, ahead, length := pointAt(from).plus(point{.5, .5}, float64(width%2)), way.unit(), math.Hypot(way.x, way.y)
	across := point{-ahead.y, ahead.x}
	for done := 0.0; done < length; done += pieceLength - 1 { // they overlap, so that no seam shows
		a, b := start.plus(ahead, done), start.plus(ahead, min(done+pieceLength, length))
		c.polygon([]point{a.plus(across, half), b.plus(across, half), b.plus(across, -half), a.plus(across, -half)}, stroke)
	}
	c.disc(start.plus(way, 1), half, stroke)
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
