package picture

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

func TestLevelsOnATerminal(t *testing.T) {
	dungeon := preset(t, "dungeon")
	onWall := preset(t, "binary")
	onWall.StartAt = "0,1"
	tests := []struct {
		name  string
		scene Scene
		want  []string
	}{
		{"a trap", solve(t, dungeon, ".K0kK1"), []string{"K✕0◆k⌐K░1*", "✕ no way to win from here", "trap  3 moves            R L2", "shortest route  3 moves  R3"}},
		{"the route of a losable level", asRoute(solve(t, dungeon, ".K0kK1")), []string{"it can be lost in 3 moves", "k → 1  2 moves"}},
		{"a jump", solve(t, dungeon, "0.@#@.1"), []string{"0◆→ @◎██@◎→ 1*", "R2 (jump to row 1, column 5) R2"}},
		{"legs that end alike", solve(t, dungeon, "0$$1"), []string{"0◆$●$●1*", "2. $ → $  1 move"}},
		{"switches and gates", solve(t, dungeon, "0sS1/#_##"), []string{"0◆s±S╫1*", "_╎ gate, open at first"}},
		{"a gate that blocks", solve(t, dungeon, "0>S1s"), []string{"0◆>▷S!1*s±", "S! closed"}},
		{"a door that is opened in some play", solve(t, dungeon, "0kK.Kk1"), []string{"k⌐K░· K!k⌐"}},
		{"places", solve(t, preset(t, "binary"), "00/10"), []string{"S◆↓ │", "██E*", "S → E"}},
		{"a start on a wall", solve(t, onWall, "01/00"), []string{"│  S◆│", "0 cells in reach"}},
		{"enemies", solve(t, preset(t, "zelda"), "A+2g/.1.3"), []string{"A◆+¬2 g*", "│  1   3 │", "2  floor"}},
	}
	for _, tt := range tests {
		got := render(t, "plain", tt.scene)
		for _, want := range tt.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: want %q in\n%s", tt.name, want, got)
			}
		}
	}
}

func TestAnAnswerIsFlaggedWhereItGoesWrong(t *testing.T) {
	const maze = "0.../.#../...1"
	for answer, want := range map[string]*flag{
		"RRRDD":     nil,
		"5":         nil,
		"go right":  nil,
		"R, D":      {1, 1, image.Pt(0, 1), "move 2 is not allowed"},
		"up":        {0, 0, image.Pt(0, -1), "move 1 is not allowed"},
		"DD":        {8, 2, image.Point{}, "it stops here"},
		"":          {0, 0, image.Point{}, "it stops here"},
		"RRRDDLL":   {11, 5, image.Point{}, "it wins here and goes on"},
		"RRRDLDR":   {7, 4, image.Pt(-1, 0), "move 5 begins a detour"},
		"RLRLDDRRR": {1, 1, image.Pt(-1, 0), "move 2 begins a detour"},
	} {
		s := solve(t, preset(t, "classic"), maze, answer)
		if got := layOut(t, s).flag; !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", answer, got, want)
		}
		for name := range formats {
			got := render(t, name, s)
			if name != "png" && !strings.Contains(got, string(s.Grade.Verdict)) {
				t.Errorf("%q as %s lacks its verdict", answer, name)
			}
		}
	}
}

func TestAnInvalidMazeIsFlaggedAtItsFault(t *testing.T) {
	for maze, want := range map[string]int{"0.?1": 2, "0../.#/..1": 5, "0./.../.1": 5, "0.0.1": 2, "0@.1": 1} {
		if got := layOut(t, solve(t, preset(t, "dungeon"), maze)).flag; got == nil || got.cell != want {
			t.Errorf("%s: got %v, want cell %d", maze, got, want)
		}
	}
}

// A role that is added to package grid fails here until it has a look.
func TestEveryKindOfCellLooksDifferentWithoutColour(t *testing.T) {
	rules := preset(t, "dungeon")
	rules.Keys, rules.Doors, rules.Spent, rules.WideDoors, rules.Boxes = "akw", "AKW", "kw", "W", "B"
	legend := layOut(t, solve(t, rules, "01")).legend
	glyphs, shapes := map[string]*look{}, map[string]*look{}
	for _, char := range legend.AllSymbols() + "?" {
		s := &symbol{tile: legend.Tile(char), char: char, label: 'x'}
		dress(s, legend)
		if s.tile == grid.WallTile || s.tile == grid.FloorTile {
			continue
		}
		if !s.marked() {
			t.Fatalf("%c has no look", char)
		}
		s.ink = textInk
		shape := new(svgCanvas).document(image.Rectangle{}, "", mark{symbol: s, size: 40}.draw)
		for _, other := range []*look{glyphs[s.glyph], shapes[shape]} {
			if other != nil && other != s.look {
				t.Errorf("%s and %s look the same", s.name, other.name)
			}
		}
		glyphs[s.glyph], shapes[shape] = s.look, s.look
	}
}

func TestEnemiesShowInEveryPicture(t *testing.T) {
	zelda := preset(t, "zelda")
	for _, rows := range []string{"", strings.Repeat("/w2ww", 5000)} {
		with, without := solve(t, zelda, "A+gw/.2.w"+rows), solve(t, zelda, "A+gw/...w"+strings.ReplaceAll(rows, "2", "."))
		thumb, _ := Thumbnail(t.Context(), with)
		bare, _ := Thumbnail(t.Context(), without)
		if thumb == bare {
			t.Errorf("a thumbnail of %d bytes drops them", len(with.Maze))
		}
		a, _ := png.Decode(strings.NewReader(render(t, "png", with)))
		b, _ := png.Decode(strings.NewReader(render(t, "png", without)))
		box := layOut(t, with).grid
		same := true
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				same = same && a.At(x, y) == b.At(x, y)
			}
		}
		if same {
			t.Errorf("a PNG of %d bytes drops them", len(with.Maze))
		}
	}
}

func TestFilm(t *testing.T) {
	s := solve(t, preset(t, "dungeon"), "0kk.K@#@sS$1")
	s.Subject = Route
	figure, err := NewFigure(t.Context(), s, 4096)
	if err != nil {
		t.Fatal(err)
	}
	want := []FilmEvent{
		{Move: 0, Column: 0, Hand: "no key in hand · 1 item left"},
		{Move: 1, Column: 1, Hand: "in hand: k · 1 item left", Uses: []int{1}},
		{Move: 2, Column: 2, Hand: "in hand: k ×2 · 1 item left", Uses: []int{2}},
		{Move: 4, Column: 4, Hand: "in hand: k · 1 item left", Uses: []int{4}},
		{Move: 5, Column: 7, Jumps: true, Hand: "in hand: k · 1 item left"},
		{Move: 6, Column: 8, Hand: "in hand: k · 1 item left", Flipped: 1},
		{Move: 8, Column: 10, Hand: "in hand: k · 0 items left", Uses: []int{10}, Flipped: 1},
	}
	if got := figure.Film; got.Moves != "RRRRRRRRR" || !reflect.DeepEqual(got.Events, want) {
		t.Errorf("got %+v", got)
	}
	if !slices.ContainsFunc(figure.Legend, func(e Entry) bool { return e.Text == "jump" }) {
		t.Error("the legend has no jump")
	}
}

func TestChangedCellsAreMarked(t *testing.T) {
	s := solve(t, preset(t, "classic"), "0.#/..1")
	for other, want := range map[string][]int{"0..\n#.1": {2, 3}, s.Maze: nil, "0.\n.1": nil, "": nil} {
		s.Other = other
		if got := layOut(t, s).changed; !slices.Equal(got, want) {
			t.Errorf("from %q: got %v, want %v", other, got, want)
		}
	}
}

func TestAPictureStaysSmallForAnyTrail(t *testing.T) {
	const side = 600
	rows := make([]string, side)
	for i := range rows {
		wall := strings.Repeat("#", side-1)
		rows[i] = [...]string{strings.Repeat(".", side), wall + ".", strings.Repeat(".", side), "." + wall}[i%4]
	}
	snake := "0" + strings.Join(rows, "/")[1:(side-1)*(side+1)] + "1" + strings.Repeat("#", side-1)
	classic := preset(t, "classic")
	for name, s := range map[string]Scene{
		"a long route":   solve(t, classic, snake),
		"an endless fan": solve(t, classic, "0.#1", strings.Repeat("RL", maxLineMoves/2)),
	} {
		var svg bytes.Buffer
		if err := SVG(t.Context(), &svg, s); err != nil || svg.Len() > 1<<20 {
			t.Errorf("%s: got %d bytes and %v", name, svg.Len(), err)
		}
	}
	l := layOut(t, solve(t, classic, snake))
	if ground := l.paintGround([rankCount]bool{}); ground.At(side/2, 2) != exitInk.rgba() {
		t.Errorf("a cell of the long route is %v", ground.At(side/2, 2))
	}
}
