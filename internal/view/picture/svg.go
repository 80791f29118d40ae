package picture

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
)

// SVG writes the scene as an SVG image with an opaque background.
func SVG(ctx context.Context, w io.Writer, scene Scene) error {
	s, err := newSheet(ctx, scene, anyFont)
	if err != nil {
		return err
	}
	c := new(svgCanvas)
	_, err = io.WriteString(w, c.document(image.Rectangle{Max: s.size}, cmp.Or(s.clean(s.Title), s.summary()), s.draw))
	return err
}

const (
	// maxPath is about how many bytes of path data an element holds. XML parsers
	// refuse an attribute of many megabytes.
	maxPath = 1 << 16

	// maxRunCells is the largest bitmap, less its repeated rows, that is written as paths, which stay sharp
	// in every viewer but take some hundred times the bytes of a PNG.
	maxRunCells = 128 * 128
)

type svgCanvas struct {
	out     strings.Builder
	grouped bool // whether to write groups
	smooth  bool // whether a bitmap will be shown at less than a pixel a cell
}

// document returns an image of what draw puts in a box. With no title it is decoration.
func (c *svgCanvas) document(box image.Rectangle, title string, draw func(canvas)) string {
	role := `role="img"`
	if title == "" {
		role = `aria-hidden="true"`
	}
	c.put(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="%d %d %[1]d %[2]d" %[5]s `+
		`font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" stroke-linejoin="round" stroke-linecap="round">`,
		box.Dx(), box.Dy(), box.Min.X, box.Min.Y, role))
	if title != "" {
		c.put("<title>" + html.EscapeString(title) + "</title>")
	}
	draw(c)
	c.put("</svg>")
	return c.out.String()
}

func (c *svgCanvas) put(line string) { c.out.WriteString(line + "\n") }

func (c *svgCanvas) group(attributes string, draw func()) {
	if c.grouped {
		c.put("<g " + attributes + ">")
		defer c.put("</g>")
	}
	draw()
}

func (c *svgCanvas) box(box image.Rectangle, fill ink) {
	c.put(fmt.Sprintf(`<rect fill="#%06x" x="%d" y="%d" width="%d" height="%d"/>`, fill, box.Min.X, box.Min.Y, box.Dx(), box.Dy()))
}

func (c *svgCanvas) bitmap(box image.Rectangle, pixels image.Image) {
	if cells, ok := pixels.(*image.Paletted); ok {
		if tops := bands(cells); (len(tops)-1)*cells.Rect.Dx() <= maxRunCells {
			c.runs(box, cells, tops)
			return
		}
	}
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, pixels) // the image has pixels, and a buffer takes any write
	rendering := "optimizeSpeed"
	if c.smooth {
		rendering = "auto"
	}
	c.put(fmt.Sprintf(`<image x="%d" y="%d" width="%d" height="%d" image-rendering="%s" href="data:image/png;base64,%s"/>`,
		box.Min.X, box.Min.Y, box.Dx(), box.Dy(), rendering, base64.StdEncoding.EncodeToString(file.Bytes())))
}

// bands returns the rows that differ from the one above, and then the height.
func bands(cells *image.Paletted) (tops []int) {
	row := func(y int) []byte { return cells.Pix[y*cells.Stride:][:cells.Stride] }
	for y := range cells.Rect.Dy() {
		if y == 0 || !bytes.Equal(row(y), row(y-1)) {
			tops = append(tops, y)
		}
	}
	return append(tops, cells.Rect.Dy())
}

// runs writes a path for each colour, with a box for each unbroken run of it in a band.
func (c *svgCanvas) runs(box image.Rectangle, cells *image.Paletted, tops []int) {
	paths := make([][]byte, len(cells.Palette))
	for i, y := range tops[:len(tops)-1] {
		row := cells.Pix[y*cells.Stride:][:cells.Rect.Dx()]
		for x := 0; x < len(row); {
			first, shade := x, row[x]
			for x < len(row) && row[x] == shade {
				x++
			}
			paths[shade] = fmt.Appendf(paths[shade], "M%d %dh%dv%dh-%[3]dz", first, y, x-first, tops[i+1]-y)
		}
	}
	for shade, path := range paths {
		fill := color.NRGBAModel.Convert(cells.Palette[shade]).(color.NRGBA)
		if len(path) > 0 && fill.A > 0 {
			c.put(fmt.Sprintf(`<path fill="#%02x%02x%02x" fill-opacity="%.2g" transform="translate(%d %d) scale(%d)" shape-rendering="crispEdges" d="%s"/>`,
				fill.R, fill.G, fill.B, float64(fill.A)/0xff, box.Min.X, box.Min.Y, box.Dx()/cells.Rect.Dx(), path))
		}
	}
}

func (c *svgCanvas) polygon(corners []point, fill ink) {
	points := make([]string, len(corners))
	for i, p := range corners {
		points[i] = fmt.Sprintf("%.1f,%.1f", p.x, p.y)
	}
	c.put(fmt.Sprintf(`<polygon fill="#%06x" points="%s"/>`, fill, strings.Join(points, " ")))
}

func (c *svgCanvas) disc(centre point, radius float64, fill ink) {
	c.put(fmt.Sprintf(`<circle fill="#%06x" cx="%.1f" cy="%.1f" r="%.1f"/>`, fill, centre.x, centre.y, radius))
}

func (c *svgCanvas) line(corners []image.Point, width int, stroke ink) {
	off := float64(width%2) / 2 // so that it covers whole pixels
	for len(corners) > 1 {
		path := fmt.Appendf(nil, "M%g %g", float64(corners[0].X)+off, float64(corners[0].Y)+off)
		for ; len(corners) > 1 && len(path) < maxPath; corners = corners[1:] {
			switch by := corners[1].Sub(corners[0]); {
			case by.Y == 0:
				path = fmt.Appendf(path, "h%d", by.X)
			case by.X == 0:
				path = fmt.Appendf(path, "v%d", by.Y)
			default:
				path = fmt.Appendf(path, "l%d %d", by.X, by.Y)
			}
		}
		c.put(fmt.Sprintf(`<path fill="none" stroke="#%06x" stroke-width="%d" d="%s"/>`, stroke, width, path))
	}
}

func (c *svgCanvas) text(at point, text string, style textStyle) {
	attributes := fmt.Sprintf(`fill="#%06x" x="%.1f" y="%.1f" font-size="%d"`, style.ink, at.x, at.y, style.size)
	if style.bold {
		attributes += ` font-weight="bold"`
	}
	if style.centred {
		attributes += ` text-anchor="middle"`
	} else {
		attributes += ` xml:space="preserve"`
	}
	c.put("<text " + attributes + ">" + html.EscapeString(text) + "</text>")
}
