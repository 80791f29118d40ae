package picture

import (
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/solver"
)

var (
	ground8 = solver.Rules{Wall: "#", Floor: ".~-", Start: "0", Exit: "1", Costs: "~=5", Ice: "-", Diagonals: "any", DiagonalCost: "sqrt2"}
	doors   = solver.Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "k", Doors: "K", Spent: "k", WideDoors: "K"}
	thin    = solver.Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "ak", Doors: "AK", Spent: "k", StartKeys: "k", Walls: "between"}
)

const (
	horseshoe = "#####/#0#1#/#.#.#/#...#/#####"
	twoPushes = "@$ ./ $ #/ .  "
)

func asRoute(s Scene) Scene {
	s.Subject = Route
	return s
}

func TestMovesOnATerminal(t *testing.T) {
	for name, tt := range map[string]struct {
		scene Scene
		want  []string
	}{
		"a cost":        {solve(t, ground8, "0~1"), []string{"solved in 2 moves at cost 6", "│0◆→~1*│", "~ costs 5"}},
		"diagonals":     {solve(t, ground8, "0##/#.#/##1"), []string{"at cost 2.82842712", "│██↘ ██│", "2 moves  ↘2"}},
		"a slide":       {solve(t, ground8, "0---1"), []string{"solved in 1 move\n", "│0◆→╱→╱→╱1*│", "╱ ice", "1 move  R\n"}},
		"a wide door":   {solve(t, doors, "0kKK1"), []string{"K▓K▓", "wide door that takes one key"}},
		"thin walls":    {solve(t, thin, horseshoe), []string{"2×2, solved in 3 moves", "┌───┬───┐\n│ 0◆│ 1*│\n│   ╵   │\n│ →   ↑ │\n└───────┘", "D R U"}},
		"an edge door":  {solve(t, thin, "#####/#0A1#/#####"), []string{"1×2, unsolvable: 1 cell in reach", "│ 0◆ A!1* │"}},
		"a wrong turn":  {solve(t, thin, horseshoe, "DL"), []string{"│ ←✕", "move 2 is not allowed"}},
		"a dear answer": {solve(t, ground8, "0~1/...", "RR"), []string{"∘ cheapest route"}},
		"pushes": {asRoute(solve(t, preset(t, "sokoban"), "@$ ./ $ #/ .  ")), []string{
			"│@◆$■   ○│", "○ target", "$■ box", "push to row 3, column 2", "push to row 1, column 4",
		}},
	} {
		got := render(t, "plain", tt.scene)
		for _, want := range tt.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: want %q in\n%s", name, want, got)
			}
		}
	}
}

func TestAPanelShowsTheBoxesAsTheyAreThen(t *testing.T) {
	b, err := newBoard(t.Context(), asRoute(solve(t, preset(t, "sokoban"), "+$* /  $./    ")), anyFont)
	if err != nil {
		t.Fatal(err)
	}
	b.trail = b.newTrail("DRRL", 0)
	got := map[int]rune{}
	for cell, s := range b.shifted(3) {
		got[cell] = s.label
		if !s.standsOut() {
			got[cell] = []rune(s.glyph)[0]
		}
	}
	if want := (map[int]rune{0: '○', 6: '@', 7: '*'}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMovesInPixels(t *testing.T) {
	for name, tt := range map[string]struct {
		scene  Scene
		cell   int
		offset image.Point // from the cell's centre
		want   ink
	}{
		"ice":                 {solve(t, ground8, "0-1"), 1, image.Pt(0, -15), iceTint},
		"a diagonal":          {solve(t, ground8, "0##/#.#/##1"), 4, image.Pt(-9, -9), exitInk},
		"beside it":           {solve(t, ground8, "0##/#.#/##1"), 4, image.Pt(-9, 9), 0xf4f2ec},
		"a thin wall":         {solve(t, thin, horseshoe), 7, image.Point{}, 0x394257},
		"beside that":         {solve(t, thin, horseshoe), 7, image.Pt(6, 22), 0xf4f2ec},
		"a route over edges":  {solve(t, thin, horseshoe), 17, image.Pt(-15, 0), exitInk},
		"a wide door's seam":  {solve(t, doors, "0kKK1"), 2, image.Pt(24, -12), kindInks[0].pale()},
		"a target":            {asRoute(solve(t, preset(t, "sokoban"), twoPushes)), 3, image.Pt(0, -31), targetInk},
		"a box":               {asRoute(solve(t, preset(t, "sokoban"), twoPushes)), 1, image.Pt(0, -20), boxInk},
		"where a box is left": {asRoute(solve(t, preset(t, "sokoban"), twoPushes)), 3, image.Pt(0, -20), boxInk},
	} {
		picture, err := png.Decode(strings.NewReader(render(t, "png", tt.scene)))
		if err != nil {
			t.Fatal(err)
		}
		at := layOut(t, tt.scene).centre(tt.cell).Add(tt.offset)
		if got := color.RGBAModel.Convert(picture.At(at.X, at.Y)); got != tt.want.rgba() {
			t.Errorf("%s: got %v, want %v", name, got, tt.want.rgba())
		}
	}
}

func TestDearerGroundIsDarkerAndSaysSo(t *testing.T) {
	s := solve(t, preset(t, "terrain"), "1259")
	ground := layOut(t, s).paintGround([rankCount]bool{})
	grey := func(x int) uint8 { return color.GrayModel.Convert(ground.At(x, 0)).(color.Gray).Y }
	if grey(0) <= grey(1) || grey(1) <= grey(2) || grey(2) <= grey(3) {
		t.Errorf("got the greys %d, %d, %d and %d", grey(0), grey(1), grey(2), grey(3))
	}
	if texts := strings.Join(parseSVG(t, s).Texts, "|"); !strings.Contains(texts, "2|5|9|") || !strings.Contains(texts, "exit, costs 9") {
		t.Errorf("got the texts %s", texts)
	}
}

func TestFilmsOfMoves(t *testing.T) {
	for name, tt := range map[string]struct {
		scene Scene
		moves string
		want  []FilmEvent // after the first
	}{
		"diagonals": {solve(t, ground8, "0##/#.#/##1"), "↘↘", []FilmEvent{}},
		"a slide":   {solve(t, ground8, "0---1"), "R", []FilmEvent{{Move: 1, Column: 4}}},
		"pushes": {solve(t, preset(t, "sokoban"), "@$ ."), "RR", []FilmEvent{
			{Move: 1, Column: 1, Hand: "1 target left", Push: &FilmPush{1, 0, 1}}, {Move: 2, Column: 2, Hand: "0 targets left", Push: &FilmPush{1, 0, 2}},
		}},
		"a wide door": {solve(t, doors, "1KKk0"), "LLLL", []FilmEvent{
			{Move: 1, Column: 3, Hand: "in hand: k", Uses: []int{3}}, {Move: 2, Column: 2, Hand: "no key in hand", Uses: []int{1}},
		}},
		"a door on an edge, and a key beyond": {solve(t, thin, "#######/#0Ka.1#/#######"), "RR", []FilmEvent{{Move: 1, Column: 1, Hand: "in hand: a", Uses: []int{9, 10}}}},
	} {
		figure, err := NewFigure(t.Context(), asRoute(tt.scene), 4096)
		if err != nil {
			t.Fatal(err)
		}
		if got := figure.Film; got.Moves != tt.moves || !reflect.DeepEqual(got.Events[1:], tt.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// The player puts its ring by a film's scale, which must agree with the picture at any size.
func TestAFilmFindsTheCellsOfALattice(t *testing.T) {
	for _, cells := range []int{2, 100, 700, 1500, 3000} {
		edge := strings.Repeat("#", 2*cells+1)
		b, err := newBoard(t.Context(), solve(t, thin, edge+"/#0"+strings.Repeat(".", 2*cells-3)+"1#/"+edge), anyFont)
		if err != nil {
			t.Fatal(err)
		}
		d := newDrawing(b, figureFormat)
		film, want := d.film(), d.middle(int(d.trail.stood[cells-1]))
		if got := (float64(cells)-.5)*film.Scale + film.Inset; math.Abs(got-want.x) > .5 || d.grid.Dx() > d.maxSpan {
			t.Errorf("%d cells in %d pixels: the last is at %v, want %v", cells, d.grid.Dx(), got, want.x)
		}
	}
}

func TestTheCrossKeepsToItsCellAtAnySize(t *testing.T) {
	for _, length := range []int{5, 40, 70, 150, 2000} {
		for _, answer := range []string{"R", "RU", "RR"} {
			l := layOut(t, solve(t, preset(t, "classic"), "0a"+strings.Repeat(".", length)+"1", answer))
			off := l.crossPlace().plus(l.middle(l.flag.cell), -1)
			if max(math.Abs(off.x), math.Abs(off.y)) > .61*float64(l.cell) {
				t.Errorf("%s on %d cells of %d pixels: the cross is off by %v", answer, length, l.cell, off)
			}
			marks, _ := l.chooseMarks()
			l.spread(marks)
			for _, m := range marks {
				if gap := m.centre.plus(m.aside, 1).plus(l.crossPlace(), -1); m.cell == l.flag.cell && math.Hypot(gap.x, gap.y) < m.size/2 {
					t.Errorf("%s on %d cells: the cross hides the key", answer, length)
				}
			}
		}
	}
}

func TestBumpsAreMarked(t *testing.T) {
	grading, err := job.ParseGrading(`{"bump": "stay"}`)
	if err != nil {
		t.Fatal(err)
	}
	j := job.Job{Maze: "0..\n.#1", Rules: job.Classic(), Answer: new("RDDRRD"), Grading: grading}
	result, err := runner.New(runner.DefaultTimeLimit, runner.DefaultMemory).Solve(t.Context(), &j)
	if err != nil {
		t.Fatal(err)
	}
	l := layOut(t, Scene{Result: &result})
	if want := []flag{{1, 1, image.Pt(0, 1), ""}, {2, 2, image.Pt(1, 0), ""}}; !reflect.DeepEqual(l.bumps, want) || l.flag.text != "move 2 goes nowhere" {
		t.Errorf("got %v and %v", l.bumps, l.flag)
	}
	if got := render(t, "plain", Scene{Result: &result}); !strings.Contains(got, "↓¤") || !strings.Contains(got, "¤ 3 bumps") {
		t.Errorf("got\n%s", got)
	}
}

// Mechanics meet in ways that no example has. Each scene must be drawn, in panels of one width.
func TestAnyMixOfMovesIsDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 300 {
		rules, symbols, side := preset(t, "dungeon"), "....##,,kKK>sSa", 2+random.IntN(4)
		rules.Floor, rules.Costs, rules.WideDoors = ".,-o", ",=3,a=2", "K"
		if n%3 == 0 {
			rules.Walls, side = "between", 2*side+1
		} else {
			rules.Ice, rules.Boxes, rules.Diagonals, symbols = "-", "X", []string{"", "any", "clear"}[random.IntN(3)], symbols+"----X"
		}
		if n%3 == 1 {
			rules.Goal, rules.Items, rules.Targets, symbols = solver.GoalBoxes, "", "o", symbols+"Xo"
		}
		var cells []byte
		var rooms []int
		for i := range side * side {
			choice := symbols
			if site := i/side%2 + i%side%2; rules.Walls != "" && site < 2 {
				choice = []string{"#.", "....##KA>S"}[site]
			} else {
				rooms = append(rooms, len(cells))
			}
			if cells = append(cells, choice[random.IntN(len(choice))]); i%side == side-1 {
				cells = append(cells, '\n')
			}
		}
		for i, room := range random.Perm(len(rooms))[:2+2*random.IntN(2)] {
			cells[rooms[room]] = "01@@"[i]
		}
		s := solve(t, rules, string(cells[:len(cells)-1]), []string{"RDLU", "DDRR", "↘RU", "L"}[random.IntN(4)])
		for _, s.Subject = range append(Subjects(s.Result), None) {
			if _, err := NewFigure(t.Context(), s, 4096); err != nil || !s.Status.Answered() {
				t.Fatalf("%s: %v, %s", cells, err, s.Reason)
			}
			b, _ := newBoard(t.Context(), s, anyFont)
			screen := newTerminal(b, false)
			columns, rows := screen.panelSize()
			for _, stage := range append(screen.stages(), nil) {
				lines := screen.panel(stage)
				if len(lines) != rows || slices.ContainsFunc(lines, func(line string) bool { return uniseg.StringWidth(line) != columns }) {
					t.Fatalf("want %d rows of %d columns in\n%s", rows, columns, strings.Join(lines, "\n"))
				}
			}
		}
	}
}
