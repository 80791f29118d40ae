package picture

import (
	"context"
	"fmt"
	"image"
)

// A Figure is a picture in parts, for a web page to lay out. Its SVG has no
// background, and holds users' text only escaped. The other texts are plain.
type Figure struct {
	SVG    string
	Legend []Entry
	Notes  []string
	Film   *Film // nil if there are no moves to play
}

// An Entry of a legend is a small SVG and its meaning.
type Entry struct{ SVG, Text string }

// NewFigure draws a scene for a page, at up to maxSpan pixels a side.
func NewFigure(ctx context.Context, scene Scene, maxSpan int) (Figure, error) {
	b, err := newBoard(ctx, scene, anyFont)
	if err != nil {
		return Figure{}, err
	}
	f := figureFormat
	f.maxSpan = maxSpan
	d := newDrawing(b, f)
	figure := Figure{Notes: b.footnotes(), Film: d.film()}
	if figure.Film == nil && len(b.trail.moves) > 0 {
		figure.Notes = append(figure.Notes, "these moves are too many to play")
	}

	const usualStage = 600 // pixels
	c := &svgCanvas{grouped: true, smooth: max(b.width, b.height) > usualStage}
	figure.SVG = c.document(d.grid.Inset(-d.em), b.summary(), func(canvas) {
		d.drawMaze(c)
		if figure.Film != nil {
			c.put(d.walker())
		}
	})
	const em = 14
	for _, e := range append(d.markEntries(em), d.passageEntries(em)...) {
		swatch := new(svgCanvas).document(image.Rect(-em, -em, em, em), "", func(c canvas) { e.swatch(c, image.Point{}) })
		figure.Legend = append(figure.Legend, Entry{swatch, e.text})
	}
	return figure, nil
}

// walker returns the ring that a page's player moves.
func (d *drawing) walker() string {
	class, radius, at := "walker", float64(d.cell)*.5, d.centre(int(d.trail.stood[0]))
	if d.cramped() {
		class, radius = "walker enlarged", d.enlarged()*.55
	}
	return fmt.Sprintf(`<circle class="%s" cx="%d" cy="%d" r="%.1f" stroke-width="%.1f"/>`, class, at.X, at.Y, radius, radius/7)
}

// Thumbnail returns a small SVG of a scene, with no text and no background.
func Thumbnail(ctx context.Context, scene Scene) (string, error) {
	b, err := newBoard(ctx, scene, anyFont)
	if err != nil {
		return "", err
	}
	d := newDrawing(b, thumbnailFormat)
	return (&svgCanvas{smooth: true}).document(d.grid.Inset(-d.em), "", d.drawMaze), nil
}
