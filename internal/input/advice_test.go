package input

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
)

// A design is some levels, and the tokens that their owner has for each symbol.
type design struct {
	symbols map[string]string // by token
	levels  [][][]string
}

// newDesign draws tokens whose names are no guide to their parts. Later levels have more kinds of wall.
func newDesign(random *rand.Rand, numbers bool) design {
	names := strings.Fields("Wall Floor Player Start Exit Goal Solid Collision Grass Door Spawn Obstacle")
	for i := range 60 {
		names = append(names, fmt.Sprint("Prop", i))
	}
	if numbers {
		for i := range names {
			names[i] = fmt.Sprint(i)
		}
	}
	few := names[:4+random.IntN(2)*random.IntN(len(names)-4)]
	random.Shuffle(len(few), func(i, j int) { few[i], few[j] = few[j], few[i] })
	d := design{symbols: map[string]string{few[0]: "0", few[1]: "1", few[2]: "."}}
	for _, name := range few[3:] {
		d.symbols[name] = "#"
	}
	for n := range 3 {
		cells := []string{few[0], few[1], few[3]}
		for len(cells) < 100 {
			cells = append(cells, few[2+random.IntN(1+(len(few)-3)*(n+1)/3)])
		}
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		d.levels = append(d.levels, slices.Collect(slices.Chunk(cells, 10)))
	}
	return d
}

// spell joins what cell makes of each token, with gaps between cells, rows and levels.
func (d design) spell(gaps [3]string, cell func(token string, row, column int) string) string {
	var levels []string
	for _, level := range d.levels {
		var rows []string
		for y, row := range level {
			var cells []string
			for x, token := range row {
				cells = append(cells, cell(token, y, x))
			}
			rows = append(rows, strings.Join(cells, gaps[0]))
		}
		levels = append(levels, strings.Join(rows, gaps[1]))
	}
	return strings.Join(levels, gaps[2])
}

var savers = map[string]func(d *design) string{
	"sheet.csv": func(d *design) string {
		return d.spell([3]string{",", "\n", "\n\n"}, func(token string, _, _ int) string { return token })
	},
	"stack.json": func(d *design) string {
		return "[[[" + d.spell([3]string{",", "],[", "]],[["}, func(token string, _, _ int) string { return `"` + token + `"` }) + "]]]"
	},
	"map.tmx": func(d *design) string {
		d.levels = d.levels[2:]
		return level(strings.Repeat("........../", 9)+"..........", d.spell([3]string{}, func(token string, y, x int) string { return at(token, float64(y), float64(x)) }))
	},
	"world.ldtk": func(d *design) string {
		const opens = `{"pxWid": 10, "pxHei": 10, "layerInstances": [{"__type": "Entities", "__gridSize": 1, "entityInstances": [`
		return `{"jsonVersion": "1.5.3", "defs": {}, "levels": [` + opens + d.spell([3]string{",", ",", "]}]}, " + opens}, func(token string, y, x int) string {
			return fmt.Sprintf(`{"__identifier": %q, "px": [%d, %d], "width": 1, "height": 1}`, token, x, y)
		}) + "]}]}]}"
	},
}

var suggestedTiles = regexp.MustCompile(`: mazeq solve --tiles '(.*)' \S+$`)

// Whatever part of the truth the user has given, the suggestion adds nothing to
// it and is refused as it is. With its blanks filled, it reads every level.
func TestAdviceNeverRestsOnAGuess(t *testing.T) {
	writeFiles(t, map[string]string{"testdata/.keep": ""})
	random := rand.New(rand.NewPCG(20, 1))
	for round := range 400 {
		name := slices.Sorted(maps.Keys(savers))[round%len(savers)]
		d := newDesign(random, round%8 >= 4)
		if err := os.WriteFile("testdata/"+name, []byte(savers[name](&d)), 0o644); err != nil {
			t.Fatal(err)
		}
		want := d.spell([3]string{"", "/", " + "}, func(token string, _, _ int) string { return d.symbols[token] })

		given := map[string]string{}
		for _, token := range slices.Sorted(maps.Keys(d.symbols)) {
			if round%3 == 0 && (random.IntN(2) == 0 || d.symbols[token] == "0" || d.symbols[token] == "1") {
				given[token] = d.symbols[token]
			}
		}
		read := func() []job.Job {
			text, _ := json.Marshal(given)
			if len(given) == 0 {
				jobs, _ := readPath(t, name)
				return jobs
			}
			jobs, _ := readPath(t, name, "tiles="+string(text))
			return jobs
		}
		jobs := read()
		if i := slices.IndexFunc(jobs, func(j job.Job) bool { return j.Fault != nil }); i >= 0 {
			match := suggestedTiles.FindStringSubmatch(jobs[i].Fault.Reason)
			if match == nil {
				t.Fatalf("round %d suggests nothing: %s", round, jobs[i].Fault.Reason)
			}
			if _, err := tiles.Parse([]byte(match[1])); err == nil {
				t.Fatalf("round %d: %s is taken as it is", round, match[1])
			}
			var suggested map[string]string
			if err := json.Unmarshal([]byte(match[1]), &suggested); err != nil {
				t.Fatal(err)
			}
			for token, symbol := range suggested {
				wantEqual(t, "the suggestion for "+token, symbol, given[token])
				given[token] = d.symbols[token]
			}
			jobs = read()
		}
		if got := brief(jobs); got != want {
			t.Fatalf("round %d, %s with %v:\n got %s\nwant %s", round, name, given, got, want)
		}
	}
}

func TestTooManyTokensGetNoCommand(t *testing.T) {
	var heights strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&heights, "%d.5%c", i, ",\n"[i%50/49])
	}
	jobs, _ := readWith(t, options(t), strings.NewReader(heights.String()))
	wantReason(t, jobs[0], "too many tokens to list")
	wantEqual(t, "a command", strings.Contains(jobs[0].Fault.Reason, "mazeq solve"), false)
}
