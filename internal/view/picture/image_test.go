package picture

import (
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

type svgDocument struct {
	Title string   `xml:"title"`
	Texts []string `xml:"text"`
	Boxes []struct {
		Fill  string `xml:"fill,attr"`
		Width int    `xml:"width,attr"`
	} `xml:"rect"`
	Paths []struct {
		Data string `xml:"d,attr"`
	} `xml:"path"`
}

func parseSVG(t *testing.T, s Scene) svgDocument {
	t.Helper()
	var doc svgDocument
	if err := xml.Unmarshal([]byte(render(t, "svg", s)), &doc); err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestSVGKeepsTextAsText(t *testing.T) {
	s := solve(t, solver.Rules{Start: "<", Exit: "\x01", Keys: "]", Doors: "&"}, "<&\x01]")
	s.Title, s.Reason = hostile, hostile
	doc := parseSVG(t, s)
	want := "</text><script>&\"' <U+001B>[2J<U+0000><U+000D><U+000A><U+009B><U+202E><U+2066><U+FFFF>\ufffd"
	if doc.Title != want {
		t.Errorf("got the title %q, want %q", doc.Title, want)
	}
	for _, text := range []string{"<", "&", "]", "stand-ins: 1=U+0001"} {
		if !slices.Contains(doc.Texts, text) {
			t.Errorf("no text %q in %q", text, doc.Texts)
		}
	}
}

func TestSVGHasBackgroundRunsAndLegend(t *testing.T) {
	doc := parseSVG(t, solve(t, preset(t, "classic"), doublesBack+"/#######"))
	if first := doc.Boxes[0]; first.Fill != "#ffffff" || first.Width != 510 {
		t.Errorf("the background is %v", first)
	}
	if walls := doc.Paths[1].Data; walls != "M0 1h7v1h-7z" {
		t.Errorf("a row of walls is %q, want one box", walls)
	}
	if !slices.Contains(doc.Texts, "0 → a  3 moves") || !slices.Contains(doc.Texts, "a → 1  6 moves") {
		t.Errorf("no legend in %q", doc.Texts)
	}
}

func layOut(t *testing.T, s Scene) *sheet {
	t.Helper()
	l, err := newSheet(t.Context(), s, anyFont)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestPNGPixels(t *testing.T) {
	classic := preset(t, "classic")
	long := "0" + strings.Repeat(".", 498) + "1"
	tests := []struct {
		name, maze string
		cell       int
		offset     image.Point // from the cell's centre
		want       ink
	}{
		{"key", doublesBack, 0, image.Pt(-16, -4), kindInks[0]},
		{"door", doublesBack, 5, image.Pt(-13, 15), kindInks[0]},
		{"start", doublesBack, 3, image.Pt(-15, 0), startInk},
		{"exit", doublesBack, 6, image.Pt(13, 0), exitInk},
		{"lane out", doublesBack, 2, image.Pt(0, -5), kindInks[0]},
		{"between lanes", doublesBack, 2, image.Pt(0, 0), 0xf4f2ec},
		{"lane back", doublesBack, 2, image.Pt(0, 5), exitInk},
		{"in reach", lockedOut, 10, image.Point{}, 0xffe08a},
		{"out of reach", lockedOut, 7, image.Point{}, 0xf4f2ec},
		{"wall", lockedOut, 6, image.Point{}, 0x394257},
		{"closed door", lockedOut, 2, image.Pt(-30, 0), alarmInk},
		{"start larger than its cell", long, 0, image.Pt(-14, 0), startInk},
	}
	for _, tt := range tests {
		s := solve(t, classic, tt.maze)
		picture, err := png.Decode(strings.NewReader(render(t, "png", s)))
		if err != nil {
			t.Fatal(err)
		}
		at := layOut(t, s).centre(tt.cell).Add(tt.offset)
		if got := color.RGBAModel.Convert(picture.At(at.X, at.Y)); got != tt.want.rgba() {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want.rgba())
		}
	}
}

func TestPNGStandsInForMissingGlyphs(t *testing.T) {
	// Drawn as the font's one "missing" box, the two would be the same picture.
	mouse := render(t, "png", solve(t, solver.Rules{Start: "🐭", Exit: "1"}, "🐭1"))
	cat := render(t, "png", solve(t, solver.Rules{Start: "🐱", Exit: "1"}, "🐱1"))
	if mouse == cat {
		t.Error("two symbols that the font lacks look the same")
	}
}

func TestLayoutIsBounded(t *testing.T) {
	row := strings.Repeat(".", 10_000)
	for _, maze := range []string{"0#", "0#" + row, "0" + strings.Repeat("/#", len(row))} {
		text := strings.Repeat(hostile+"門", 10000)
		s := solve(t, preset(t, "classic"), maze)
		s.Title, s.Reason = text, text
		l := layOut(t, s)
		if l.size.X > 4400 || l.size.Y > 8000 {
			t.Errorf("%d×%d: the image is %v", l.height, l.width, l.size)
		}
		for _, line := range l.captions {
			if line.at.X+textWidth(line.text, line.style.size) > l.size.X {
				t.Errorf("%d×%d: %q is clipped", l.height, l.width, line.text)
			}
		}
	}
}

func TestPNGKeepsCloseMarksApart(t *testing.T) {
	row := strings.Repeat(".", 300)
	s := solve(t, preset(t, "classic"), "0"+row[1:]+strings.Repeat("\n"+row, 40)+"\n"+row[3:]+"###\n"+row[3:]+"B.1")
	picture, err := png.Decode(strings.NewReader(render(t, "png", s)))
	if err != nil {
		t.Fatal(err)
	}
	grid, green := layOut(t, s).grid, 0
	for y := grid.Min.Y; y < grid.Max.Y; y++ {
		for x := grid.Min.X; x < grid.Max.X; x++ {
			if color.RGBAModel.Convert(picture.At(x, y)) == exitInk.rgba() {
				green++
			}
		}
	}
	if green < 150 {
		t.Errorf("%d pixels of the exit show beside a closed door, want most of it", green)
	}
}
