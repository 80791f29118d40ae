package picture

import (
	"bufio"
	"cmp"
	"fmt"
	"html"
	"image"
	"io"
	"iter"
	"strings"
)

// SVG writes the scene as an SVG image with an opaque background. A maze of more
// than 2048 rows or columns gives an error.
func SVG(w io.Writer, s Scene) error {
	l, err := newLayout(s, medium{name: "an SVG", maxSide: maxImageSide, prints: printable, labels: visible})
	if err != nil {
		return err
	}
	c := svgCanvas{bufio.NewWriter(w)}
	c.put(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" stroke-linejoin="round" stroke-linecap="round">`,
		l.size.X, l.size.Y))
	c.put("<title>" + html.EscapeString(cmp.Or(l.clean(s.Title), l.summary())) + "</title>")
	l.draw(c)
	c.put("</svg>")
	return c.out.Flush()
}

// maxPath is about how many bytes of path data an element holds. XML parsers
// refuse an attribute of many megabytes.
const maxPath = 1 << 16

type svgCanvas struct{ out *bufio.Writer }

// put writes a line. The writer keeps its first error for Flush.
func (c svgCanvas) put(line string) { _, _ = c.out.WriteString(line + "\n") }

func (c svgCanvas) boxes(boxes iter.Seq[image.Rectangle], fill ink) {
	var path []byte
	flush := func() {
		if len(path) > 0 {
			c.put(fmt.Sprintf(`<path fill="#%06x" shape-rendering="crispEdges" d="%s"/>`, fill, path))
			path = path[:0]
		}
	}
	for box := range boxes {
		path = fmt.Appendf(path, "M%d %dh%dv%dh-%[3]dz", box.Min.X, box.Min.Y, box.Dx(), box.Dy())
		if len(path) > maxPath {
			flush()
		}
	}
	flush()
}

func (c svgCanvas) polygon(corners []point, fill ink) {
	points := make([]string, len(corners))
	for i, p := range corners {
		points[i] = fmt.Sprintf("%.1f,%.1f", p.x, p.y)
	}
	c.put(fmt.Sprintf(`<polygon fill="#%06x" points="%s"/>`, fill, strings.Join(points, " ")))
}

func (c svgCanvas) disc(centre point, radius float64, fill ink) {
	c.put(fmt.Sprintf(`<circle fill="#%06x" cx="%.1f" cy="%.1f" r="%.1f"/>`, fill, centre.x, centre.y, radius))
}

func (c svgCanvas) line(corners []image.Point, width int, stroke ink) {
	for len(corners) > 1 {
		path := fmt.Appendf(nil, "M%d %d", corners[0].X, corners[0].Y)
		for ; len(corners) > 1 && len(path) < maxPath; corners = corners[1:] {
			if to := corners[1]; to.Y == corners[0].Y {
				path = fmt.Appendf(path, "H%d", to.X)
			} else {
				path = fmt.Appendf(path, "V%d", to.Y)
			}
		}
		c.put(fmt.Sprintf(`<path fill="none" stroke="#%06x" stroke-width="%d" d="%s"/>`, stroke, width, path))
	}
}

func (c svgCanvas) text(at point, text string, style textStyle) {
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
