package input

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
)

const (
	stored = " ####\n#@$.#\n####\n"
	padded = " ####/#@$.#/#### "
	twice  = padded + " + " + padded
)

var collections = []struct{ name, content, want string }{
	{"comments", "; 0\n" + stored + ";\n" + stored + " ; the end", twice},
	{"a stray space", "; A set\n \n; 1\n\n" + stored + " \n" + stored, twice},
	{"numbers for titles", "7\n" + stored + "\n8\n" + stored, twice},
	{"titles", "Level 1\n'The # of it'\n" + stored + "#2\n" + stored, twice},
	{"notes and solutions", ":: a set ::\nAuthor: me\n\n-------\n\n" + stored + "Title: One ##\nSolution\nRuuLL\n\n*** 2 ***\n\n" + stored + "Date: 2001-02-03", twice},
	{"a board in a comment", stored + "Comment:\nor:\n####\n#@*#\n\nComment-End:\n\n" + stored, twice},
	{"a comment with no end", stored + "Comment:\n" + stored + "Comment:\nnone\nComment-End:", twice},
	{"a title like a table's header", "; maze\n" + stored, padded},
	{"other floor", "__###\n#@$.#\n-\n#*", "__###/#@$.#/-    /#*   "},
	{"no walls", "   \n@$.\n   \n", "   /@$./   "},
	{"headers and a count", "2\n3 5\n" + stored + "1 4\n@$.\n", padded + " + @$. "},
	{"separated cells", "#,#,#\n@,$,.\n", "###/@$."},
	{"a slip", "#####\n#@$x#\n#####\n\n" + stored, "<bad_symbol> + " + padded},
	{"a note beside a row", "##### ; top\n#@$.#\n#####", "<bad_symbol>"},
	{"runs", "5#\n#@$.#\n5#", "<bad_symbol>"},
	{"a stray blank line", "#####\n\n#@$.#\n#####", "<no_start> + #@$.#/#####"},
	{"other symbols", "XXXXX\nXPBTX\nXXXXX", "<bad_symbol>"},
	{"other symbols among levels", stored + "\n XXXX\nXPBTX\nXXXX\n\n" + stored, padded + " + <bad_shape> + " + padded},
	{"runs on one line", stored + "\n3-4#|4#2-#|#@$.2-#|7#|", padded + " + <bad_shape>"},
	{"runs after a title", "Level 1: 5#|#@$.#|5#\n" + stored, "<bad_shape> + " + padded},
	{"a comment with no end, before one that has", stored + "Comment:\n" + stored + "Comment: two\nlines\nComment-End:", twice},
	{"frames and remarks", "::::::\n::  ::\n::::::\n\n=========\n= A set =\n=========\n\n-----\n100\n-----\n\n" + stored + "BY: ME\nDATE: 1\nMOVES: 3", padded},
	{"a long solution", stored + "Solution\nrUUlr\nuDDlu\n2r3u2\nlRRdl\n\n" + stored, twice},
	{"semicolons after a blank cell", "#;#;#;#;#\n#;@;$;.;#\n;#;#;#;\n", "<bad_shape>"},
	{"in a field", `{"maze": "; 1\n ####\n#@$.#\n####"}`, padded},
}

func TestCollections(t *testing.T) {
	for _, c := range collections {
		jobs, _ := read(t, "sokoban", strings.NewReader(c.content))
		wantEqual(t, c.name, brief(jobs), c.want)
	}
}

func TestSokobanUnderOtherRulesNamesItsPreset(t *testing.T) {
	for _, content := range []string{stored, "; 0\n" + stored + "\n; 1\n" + stored, "A set\n\nLevel 1\n" + stored + "Title: One", `{"maze": " ####\n#@$.#\n####"}`} {
		for _, rules := range []string{"classic", "dungeon", "all-keys", "micromouse"} {
			jobs, _ := read(t, rules, strings.NewReader(content))
			wantEqual(t, content, brief(jobs), "<bad_symbol>")
			wantReason(t, jobs[0], "mazeq solve --rules sokoban")
		}
	}
}

func TestAMazeThatBeginsLikeSokobanIsRead(t *testing.T) {
	const collect = `{"wall": "#", "floor": ".", "start": "@", "items": "$", "goal": "collect"}`
	for _, c := range [][2]string{
		{"dungeon", "#####\n#@$.#\n#0@1#\n"},
		{"dungeon", "#@$.\n" + strings.Repeat("#...\n", 300) + "#0@1\n"},
		{"dungeon", "#@$" + strings.Repeat(".", 40_000) + "\n#" + strings.Repeat(".", 40_000) + "@0\n"},
		{collect, "# @ $ .\n# . . .\n"},
		{collect, "  #@$.\n  #...\n"},
	} {
		if jobs, _ := read(t, c[0], strings.NewReader(c[1])); len(jobs) != 1 || jobs[0].Fault != nil {
			t.Errorf("%.40q: got %.80s", c[1], brief(jobs))
		}
	}
}

func TestBoxesAndTargetsOfAnEditor(t *testing.T) {
	const tiles = `tiles={"Walls": "#", "Fence": "#", "Rug": " ", "Player": "@", "Crate": "$", "Spot": "."}`
	player, crate, spot := at("Player", 0, 0), at("Crate", 0, 1), at("Spot", 0, 1)
	for name, c := range map[string][2]string{
		"a large box":           {player + box("Crate", 6, 0, 18, 10), "@$ #"},
		"a box on a target":     {player + spot + crate, "@* #"},
		"a target over a box":   {player + crate + spot, "@* #"},
		"a start on a target":   {box("Spot", 0, 0, 20, 10) + player, "+. #"},
		"floor over a target":   {player + spot + at("Rug", 0, 1), "@. #"},
		"a wall over a target":  {player + spot + at("Fence", 0, 1), "<bad_shape>"},
		"two boxes":             {player + crate + crate, "<bad_shape>"},
		"two boxes on a target": {player + crate + spot + crate, "<bad_shape>"},
		"a target outside":      {player + at("Spot", 0, 9), "<bad_shape>"},
	} {
		jobs, _ := readWith(t, options(t, "preset=sokoban", tiles), strings.NewReader(level("...#", c[0])))
		wantEqual(t, name, brief(jobs), c[1])
	}
}

func TestAnEditorsWideDoor(t *testing.T) {
	const tiles = levelTiles + `, "2": "K"`
	player, wide := at("Player", 0, 0), box("Door", 10, 0, 20, 10)
	for _, c := range []struct{ name, walls, objects, flag, wideDoors, reason string }{
		{name: "one door", walls: "....#", objects: wide, wideDoors: "K"},
		{name: "two that are apart", walls: ".....#", objects: wide + at("Door", 0, 4), wideDoors: "K"},
		{name: "narrow doors in a row", walls: ".22.#", objects: at("Door", 0, 3)},
		{name: "a kept key's door", walls: "....#", objects: box("Arch", 10, 0, 20, 10)},
		{name: "tiles that the user has made wide", walls: ".22.#", flag: "with=wide_doors=K", wideDoors: "K"},
		{name: "two that touch", walls: "....#", objects: wide + at("Door", 0, 3), reason: "one key would open both"},
		{name: "two that overlap", walls: "....#", objects: wide + box("Door", 20, 0, 20, 10), reason: "one key would open both"},
		{name: "narrow ones that touch elsewhere", walls: "....22#", objects: wide, reason: "row 1, column 5"},
		{name: "one in two parts", walls: "...#/..../....", objects: `<object type="Door"><polyline points="10,10 30,30"/></object>`, reason: "do not touch side to side"},
	} {
		j := readLevel(t, level(c.walls, player+c.objects), tiles, strings.Fields(c.flag)...)
		if c.reason != "" {
			wantReason(t, j, c.reason)
		} else if j.Fault != nil || j.Rules.WideDoors != c.wideDoors {
			t.Errorf("%s: got %v and the wide doors %q, want %q", c.name, j.Fault, j.Rules.WideDoors, c.wideDoors)
		}
	}
}

func TestAWideDoorOfLDtk(t *testing.T) {
	entity := func(class string, column, cells int) string {
		return fmt.Sprintf(`{"__identifier": %q, "px": [%d, 0], "width": %d, "height": 8}`, class, 8*column, 8*cells)
	}
	j := readLevel(t, `{"jsonVersion": "1.5", "defs": {}, "levels": [{"identifier": "Hall", "pxWid": 48, "pxHei": 8, "layerInstances": [
		{"__identifier": "Things", "__type": "Entities", "__cWid": 6, "__cHei": 1, "__gridSize": 8, "entityInstances": [`+
		strings.Join([]string{entity("Player", 0, 1), entity("Key", 1, 1), entity("Door", 2, 2), entity("Exit", 4, 1), entity("Fence", 5, 1)}, ",")+`]}]}]}`, levelTiles)
	wantEqual(t, "the level and its wide doors", brief([]job.Job{j})+" "+j.Rules.WideDoors, "0kKK1# K")
}
