package picture

import (
	"context"
	"image"

	"github.com/rivo/uniseg"
)

// A sheet says where everything goes in an image file: from the top, the
// heading, the maze, the notes and the legend.
type sheet struct {
	*drawing
	size     image.Point
	captions []caption
	entries  []entry
}

type caption struct {
	at    image.Point
	text  string
	style textStyle
}

func newSheet(ctx context.Context, scene Scene, m medium) (*sheet, error) {
	b, err := newBoard(ctx, scene, m)
	if err != nil {
		return nil, err
	}
	s := &sheet{drawing: newDrawing(b, fileFormat)}

	// The size grows downwards as each part is added.
	s.size = image.Pt(max(s.grid.Dx(), 30*s.em)+2*s.margin(), s.em)
	s.addCaption(b.clean(b.Title), textStyle{size: s.em * 4 / 3, ink: textInk, bold: true})
	s.addCaption(b.summary(), textStyle{size: s.em, ink: noteInk})
	s.grid = s.grid.Add(image.Pt((s.size.X-s.grid.Dx())/2, s.size.Y+s.em*3/2))
	s.size.Y = s.grid.Max.Y + s.em
	for _, note := range b.notes() {
		s.addCaption(note, textStyle{size: s.em, ink: textInk})
		s.size.Y += s.em / 2
	}
	s.addLegend(s.passageEntries(s.em))
	s.addLegend(s.markEntries(s.em))
	s.size.Y += s.em / 2
	return s, nil
}

func (s *sheet) margin() int { return 2 * s.em }

// textWidth allows 5/8 em for a column. Common fixed-width fonts take 0.6.
func textWidth(text string, size int) int { return uniseg.StringWidth(text) * size * 5 / 8 }

func (s *sheet) addCaption(text string, style textStyle) {
	columns := (s.size.X - 2*s.margin()) * 8 / (5 * style.size)
	for _, line := range wrap(text, columns) {
		s.size.Y += style.size * 3 / 2
		s.captions = append(s.captions, caption{image.Pt(s.margin(), s.size.Y), line, style})
	}
}

// addLegend sets entries in as many equal columns as fit.
func (s *sheet) addLegend(entries []entry) {
	if len(entries) == 0 {
		return
	}
	width := 0
	for _, e := range entries {
		width = max(width, textWidth(e.text, s.em)+s.em*7/2)
	}
	columns := max(1, (s.size.X-2*s.margin()+s.em)/width)
	for i, e := range entries {
		if i%columns == 0 {
			s.size.Y += 2 * s.em
		}
		e.at = image.Pt(s.margin()+s.em*4/5+i%columns*width, s.size.Y-s.em*3/4)
		s.entries = append(s.entries, e)
	}
	s.size.Y += s.em / 2
}

func (s *sheet) draw(c canvas) {
	c.box(image.Rectangle{Max: s.size}, paperInk)
	s.drawMaze(c)
	for _, line := range s.captions {
		c.text(pointAt(line.at), line.text, line.style)
	}
	for _, e := range s.entries {
		e.swatch(c, e.at)
		c.text(pointAt(e.at.Add(image.Pt(s.em*7/5, s.em/3))), e.text, textStyle{size: s.em, ink: textInk})
	}
}
