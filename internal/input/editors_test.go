package input

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// level returns a map of Tiled with cells of 10 pixels. Its layer Walls is drawn
// with / between the rows: # is the tile 1, a digit is that tile, and . is none.
func level(walls, objects string, tileset ...string) string {
	rows := strings.Split(walls, "/")
	ids := strings.NewReplacer("#", "1", ".", "0", "/", "").Replace(walls)
	size := fmt.Sprintf(`width="%d" height="%d"`, len(rows[0]), len(rows))
	return fmt.Sprintf(`<map orientation="orthogonal" %s tilewidth="10" tileheight="10">
		<tileset firstgid="1" tilewidth="10" tileheight="10">%s</tileset>
		<layer name="Walls" %[1]s><data encoding="csv">%[3]s</data></layer>
		<objectgroup name="Things">%s</objectgroup></map>`, size, strings.Join(tileset, ""), strings.Join(strings.Split(ids, ""), ","), objects)
}

// box returns an object in pixels, with any further elements inside it.
func box(class string, x, y, width, height float64, inside ...string) string {
	return fmt.Sprintf(`<object type=%q x="%v" y="%v" width="%v" height="%v">%s</object>`, class, x, y, width, height, strings.Join(inside, ""))
}

func at(class string, row, column float64, inside ...string) string {
	return box(class, 10*column, 10*row, 10, 10, inside...)
}

func outline(kind, points string) string {
	return fmt.Sprintf(`<object type="Fence"><%s points=%q/></object>`, kind, points)
}

func with(properties string) string { return "<properties>" + properties + "</properties>" }

const levelTiles = `"Walls": "#", "Fence": "#", "Rug": ".", "Player": "0", "Exit": "1", "Key": "k", "Door": "K", "Gem": "a", "Arch": "A"`

func readLevel(t *testing.T, content, tiles string, flags ...string) job.Job {
	t.Helper()
	jobs, _ := readWith(t, options(t, append(flags, "preset=dungeon", "tiles={"+tiles+"}")...), strings.NewReader(content))
	wantEqual(t, "jobs", len(jobs), 1)
	return jobs[0]
}

func TestWhatAShapeCovers(t *testing.T) {
	const blank = "...../...../...../....."
	turned := func(object string, degrees int) string {
		return strings.Replace(object, "<object", fmt.Sprintf(`<object rotation="%d"`, degrees), 1)
	}
	for name, c := range map[string][2]string{
		"a box":                      {box("Fence", 6, 4, 28, 20), ".##../.##../...../....."},
		"a centre on an edge":        {box("Fence", 5, 5, 30, 20), "...../.##../...../....."},
		"a box between centres":      {box("Fence", 15, 0, 10, 30), "..#../..#../..#../....."},
		"a thin box":                 {box("Fence", 11, 7, 2, 16), ".#.../.#.../.#.../....."},
		"a thin box on a line":       {box("Fence", 0, 18, 50, 4), "...../...../#####/....."},
		"a small box":                {box("Fence", 16, 16, 8, 8), "...../...../..#../....."},
		"a point":                    {box("Fence", 30, 10, 0, 0, "<point/>"), "...../...#./...../....."},
		"a box past the edge":        {box("Fence", 30, -100, 100, 120), "...##/...##/...../....."},
		"an ellipse":                 {box("Fence", 0, 0, 40, 40, "<ellipse/>"), ".##../####./####./.##.."},
		"a capsule":                  {box("Fence", 0, 0, 50, 40, "<capsule/>"), ".###./#####/#####/.###."},
		"a box turned a quarter":     {turned(box("Fence", 30, 0, 30, 10), 90), "..#../..#../..#../....."},
		"a diamond":                  {turned(box("Fence", 25, -1, 23, 23), 45), "..#../.###./..#../....."},
		"a thin box aslant":          {turned(box("Fence", 4, 0, 55, 1), 45), "##.../.##../..##./...##"},
		"a triangle":                 {outline("polygon", "0,0 40,0 0,40"), "###../##.../#..../....."},
		"a corner":                   {outline("polygon", "0,0 40,0 40,10 10,10 10,30 0,30"), "####./#..../#..../....."},
		"a thin corner":              {outline("polygon", "11,11 50,11 50,13 13,13 13,40 11,40"), "...../.####/.#.../.#..."},
		"a block with a thin arm":    {outline("polygon", "0,0 20,0 20,11 50,11 50,13 20,13 20,20 0,20"), "##.../#####/...../....."},
		"a polygon between centres":  {outline("polygon", "16,20 20,9 24,20"), "...../..#../...../....."},
		"boxes that meet on centres": {box("Fence", 0, 10, 25, 10) + box("Fence", 25, 10, 25, 10), "...../#####/...../....."},
		"a thin box that overshoots": {box("Fence", 11, 9, 9.5, 22), "...../.#.../.#.../....."},
		"a line":                     {outline("polyline", "12,0 12,24 38,24 38,40"), ".#.../.#.../.###./...#."},
		"a line around some cells":   {outline("polyline", "10,0 30,0 30,20 10,20 10,0"), ".###./.#.#./.###./....."},
		"a line from very far away":  {outline("polyline", "-1000000000,15 1000000000,15"), "...../#####/...../....."},
		"a line that ends on a line": {outline("polyline", "15,0 15,20"), ".#.../.#.../...../....."},
	} {
		j := readLevel(t, level(blank, c[0]), levelTiles, "with=start_at=0,0")
		wantEqual(t, name, brief([]job.Job{j}), c[1])
	}
}

func TestThingsOfALevel(t *testing.T) {
	player := at("Player", 0, 0)
	solid := `<tile id="1">` + with(`<property name="collides" type="bool" value="true"/>`) + `</tile>` +
		`<tile id="2">` + with(`<property name="collides" type="bool" value="false"/>`) + `</tile>`
	red, both := with(`<property name="c" value="red"/>`), with(`<property name="c" type="list"><item value="red"/><item value="blue"/></property>`)
	const ends = `"Player": "0", "*": "."`

	for _, c := range []struct{ name, content, tiles, want, says string }{
		{"a wide key and a tall player", level("...#/....", box("Player", 0, 0, 10, 20)+box("Key", 10, 0, 20, 10)), levelTiles, "..k#/0...", ""},
		{"a large key beside a wall", level("..#", player+box("Key", 3, -7, 24, 24)), levelTiles, "0k#", ""},
		{"a door and an exit in walls", level(".##", player+at("Door", 0, 1)+at("Exit", 0, 2)), levelTiles, "0K1", ""},
		{"floor opens a wall and covers no door", level(".#.", player+at("Door", 0, 2)+box("Rug", 0, 0, 30, 10)), levelTiles, "0.K", ""},
		{"a wide door whose key is kept", level("..#/..#", player+box("Arch", 10, 0, 10, 20)), levelTiles, "0A#/.A#", ""},
		{"the same key twice", level("..#", player+at("Gem", 0, 1)+at("Gem", 0, 1)), levelTiles, "0a#", ""},
		{"a door outside", level(".#", player+at("Door", 0, 5)), levelTiles, "0#", ""},

		{"a key under a bridge", level(".#", player+at("Key", 0, 1)+at("Rug", 0, 1)), levelTiles, "0k", ""},
		{"an object that counts its class", level("..#", player+`<object type="Post" name="1" x="10"/>`), `"1": "#", "Player": "0"`, "<bad_symbol>", `no entry for "Post"`},
		{"a key in a wall that * fills", level("2.", player+at("Key", 0, 1)), `"2": ".", "Player": "0", "Key": "k", "*": "#"`, "<bad_shape>", `"*" (#) and "Key" (k)`},
		{"a key in a wall", level(".#", player+at("Key", 0, 1)), levelTiles, "<bad_shape>", `"Walls" (#) and "Key" (k) share the cell at row 1, column 2`},
		{"a wall over a door", level("..", player+at("Door", 0, 1)+at("Fence", 0, 1)), levelTiles, "<bad_shape>", `"Door" (K) and "Fence" (#)`},
		{"a key under a door", level("..#", player+at("Key", 0, 1)+at("Door", 0, 1)), levelTiles, "<bad_shape>", `"Key" (k) and "Door" (K)`},
		{"two spent keys", level("..#", player+at("Key", 0, 1)+at("Key", 0, 1)), levelTiles, "<bad_shape>", `"Key" (k) and "Key" (k)`},
		{"an exit half in a wall", level("..#", player+box("Exit", 10, 0, 20, 10)), levelTiles, "<bad_shape>", "covers both wall and floor"},
		{"a wide door that uses up a key", level("...#", player+box("Door", 10, 0, 20, 10)), levelTiles, "0KK#", ""},
		{"a key outside", level(".#", player+at("Key", 0, 2)), levelTiles, "<bad_shape>", `"Key" (k) lies outside`},
		{"an exit outside", level(".#", player+box("Exit", 20, 0, 20, 10)), levelTiles, "<bad_shape>", `"Exit" (1) lies outside`},
		{"a thing with no place", level(".#", player+`<object type="Key" x="NaN"/>`), levelTiles, "<bad_job>", "has no place"},

		{"an object with no entry", level("..#", player+at("Boss", 0, 1)), levelTiles, "<bad_symbol>", `no entry for "Boss"`},
		{"a tile whose class has no entry", level(".2#", player, `<tile id="1" type="Lava"/>`), `"1": "#", "Player": "0"`, "<bad_symbol>", `no entry for "Lava"`},
		{"null", level("..#", player+at("Boss", 0, 1)), levelTiles + `, "Boss": null, "Things": "#"`, "0.#", ""},
		{"*", level("..#", player+at("Boss", 0, 1)), levelTiles + `, "*": "."`, "0.#", ""},
		{"* fills", level("2.2", player), `"2": ".", "Player": "0", "*": "#"`, "0#.", ""},
		{"no wall", level(".#", player), `"Player": "0"`, "<bad_symbol>", "nothing in it paints a wall"},
		{"no wall, though one has an entry", level(".#", player), ends + `, "Rock": "#"`, "<bad_symbol>", "nothing in it paints a wall"},
		{"no wall, as the tiles say", level(".#", player), ends, "0.", ""},
		{"a misspelt wall beside another", level(".#.", player+at("Fence", 0, 2)), `"Wals": "#", "Fence": "#", "Player": "0"`, "<bad_symbol>", `has "Walls", but --tiles spells it "Wals"`},
		{"a class in another case", level("..#", player+at("door", 0, 1)), levelTiles + `, "*": "."`, "<bad_symbol>", `spells it "Door"`},

		{"a property that is true", level(".23", player, solid), `"collides": "#", "Player": "0"`, "0#.", ""},
		{"a tile's kind", level(".2", player, `<tile id="1" type="Door">`+red+`</tile>`), ends + `, "Door.red": "A", "Door": "B"`, "0A", ""},
		{"an item of a list", level("..", player+at("Door", 0, 1, both)), ends + `, "Door.blue": "B"`, "0B", ""},
		{"one of an enum's flags", level("..", player+at("Door", 0, 1, with(`<property name="c" propertytype="C" value="red,big"/>`))), ends + `, "Door.red": "A"`, "0A", ""},
		{"two spent keys in a list", level("..", player+at("Chest", 0, 1, both)), ends + `, "Chest.red": "k", "Chest.blue": "k"`, "<bad_symbol>", "two keys that are used up"},
		{"a group, and a layer's property and class", `<map orientation="orthogonal" width="4" height="1" tilewidth="10" tileheight="10">
			<group name="Water"><objectgroup><object x="10"/></objectgroup></group><objectgroup class="Rock"><object x="20"/></objectgroup>
			<objectgroup>` + with(`<property name="collides" value="true"/>`) + `<object x="30"/>` + player + `</objectgroup></map>`,
			`"Player": "0", "Water": "#", "Rock": "#", "collides": "#"`, "0###", ""},
		{"an infinite map", strings.Replace(level(".#.", box("Player", 0, -9, 10, 19)+at("Exit", 0, 2)+at("Note", -3, 0)), "<map", `<map infinite="1"`, 1), levelTiles + `, "Note": null`, "0#1", ""},
		{"two kinds at once", level("..", player+at("Door", 0, 1, both)), ends + `, "Door.red": "A", "Door.blue": "B"`, "<bad_symbol>", `both "Door.red" and "Door.blue"`},

		{"a tile's offset, stretched", level(".../...", player+`<object type="Fence" gid="1" y="10" width="20" height="10"/>`, `<tileoffset x="5" y="10"/>`),
			levelTiles, "0../.##", ""},
		{"the offset of a tile in a layer", level(".#.", player, `<tileoffset x="10" y="0"/>`), levelTiles, "0.#", ""},
		{"the size of an image in a collection", level("...", player+`<object type="Fence" gid="2" x="10" y="10"/>`, `<tile id="1"><image width="20" height="10"/></tile>`),
			levelTiles, "0##", ""},
		{"an isometric map", `<map orientation="isometric" width="3" height="2" tilewidth="20" tileheight="10"><tileset firstgid="1" tilewidth="20" tileheight="30"/>
			<objectgroup>` + player + box("Fence", 10, 0, 20, 10) + `<object type="Exit" gid="1" x="30" y="20"/></objectgroup>
			<objectgroup offsetx="-10" offsety="5">` + at("Key", 0, 0) + `</objectgroup></map>`, levelTiles, "0##/k.1", ""},
		{"a hexagonal map", `<map orientation="hexagonal"/>`, levelTiles, "<bad_job>", `"hexagonal"`},
		{"a staggered map", `<map orientation="staggered"/>`, levelTiles, "<bad_job>", `"staggered"`},

		{"JSON of Tiled 1.1", `{"height": 1, "width": 3, "tilewidth": 1, "tileheight": 1, "orientation": "orthogonal",
			"tilesets": [{"firstgid": 1, "tiles": {"0": {"type": "Player"}}, "tileproperties": {"1": {"collides": true}}}],
			"layers": [{"width": 3, "height": 1, "data": [1, 2, 0]}, {"objects": [{"type": "Door", "x": 2, "properties": {"n": 1.0}}]}]}`,
			`"Player": "0", "collides": "#", "Door.1": "A"`, "0#A", ""},
		{"a list in JSON", `{"height": 1, "width": 2, "tilewidth": 1, "tileheight": 1, "orientation": "orthogonal", "layers": [{"objects": [{"type": "Player"},
			{"type": "Door", "x": 1, "properties": [{"name": "c", "type": "list", "value": [{"type": "string", "value": "red"}]}]}]}]}`,
			ends + `, "Door.red": "A", "Door.string": "B"`, "0A", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			j := readLevel(t, c.content, c.tiles)
			wantEqual(t, fmt.Sprint(j.Fault), brief([]job.Job{j}), c.want)
			if c.says != "" {
				wantReason(t, j, c.says)
			}
		})
	}
}

// Fences run from the top to the bottom of a level with a bend or two, on a coarse
// grid of pixels, so that their edges often lie on centres and lines.
func TestNoMoveCrossesAFence(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 2))
	blank := strings.Repeat("........../", 7) + ".........."
	for round := range 2000 {
		pick := func(least, most int) float64 {
			return float64(least + 5*random.IntN((most-least)/5+1) + random.IntN(2)*random.IntN(5))
		}
		a, b, y, thick := pick(15, 40), pick(50, 65), pick(15, 55), pick(0, 15)+float64(random.IntN(2))
		thick = max(thick, 1)
		fence := []string{
			outline("polygon", fmt.Sprintf("%v,0 %v,0 %[2]v,%v %v,%[3]v %[4]v,80 %v,80 %[5]v,%v %[1]v,%[6]v", a, a+thick, y, b+thick, b, y+thick)),
			outline("polygon", fmt.Sprintf("%v,0 %v,0 %v,%v %[2]v,80 %[1]v,80 %[5]v,%[4]v", a, a+thick, b+thick, y, b)),
			outline("polyline", fmt.Sprintf("%v,0 %v,%v %[1]v,80", a, b, y)),
			box("Fence", a, 0, thick, y) + box("Fence", a, y, thick, 80-y),
			box("Fence", a, 0, min(thick, 19), 80, "<ellipse/>"),
		}[round%5]
		j := readLevel(t, level(blank, fence), levelTiles, "with=start_at=0,0", "with=exit_at=0,-1")
		if result, err := j.Rules.Solver.Solve(t.Context(), j.Maze, solver.Options{}); err != nil || result.Solved {
			t.Fatalf("%s leaks: %v\n%s", fence, err, j.Maze)
		}
	}
}

func TestAWallThatMatchesNothingIsAnErrorIfTilesWerePassedOver(t *testing.T) {
	for more, want := range map[string]string{"": `no wall is called "Rocks", and some tiles of "Walls"`, `, "Walls": null`: "<nil>"} {
		o := options(t, `tiles={"Rocks": "#", "Fence": "#", "Player": "0"`+more+"}")
		source, _ := Reader{Options: o, Stdin: strings.NewReader(level(".#.", at("Player", 0, 0)+at("Fence", 0, 2)))}.Source([]string{"-"})
		if err := source(func(job.Job) error { return nil }); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheNearestProjectGivesDefaults(t *testing.T) {
	project := func(colour string) string {
		return `{"propertyTypes": [{"name": "Lock", "type": "class", "members": [{"name": "colour", "type": "string", "value": "` + colour + `"}]},
			{"name": "Door", "type": "class", "members": [{"name": "lock", "type": "class", "propertyType": "Lock", "value": {}}]}]}`
	}
	green := with(`<property name="lock" type="class" propertytype="Lock">` + with(`<property name="colour" value="green"/>`) + `</property>`)
	content := level("...#", at("Player", 0, 0)+at("Door", 0, 1)+at("Door", 0, 2, green))
	writeFiles(t, map[string]string{
		"testdata/game.tiled-project": project("red"), "testdata/maps/a/one.tmx": content,
		"testdata/maps/b/game.tiled-project": project("blue"), "testdata/maps/b/two.tmx": content,
		"testdata/maps/c/x.tiled-project": project("blue"), "testdata/maps/c/y.tiled-project": project("red"), "testdata/maps/c/three.tmx": content,
	})
	jobs, _ := readPath(t, "maps", `tiles={"Walls": "#", "Player": "0", "Door.red": "A", "Door.blue": "B", "Door.green": "C"}`)
	wantEqual(t, "mazes", brief(jobs), "0AC# + 0BC# + <bad_job>")
	wantReason(t, jobs[2], `differ on the class "Lock"`)
}

func TestOnlyTheMapSaysWhereATilesetStarts(t *testing.T) {
	writeFiles(t, map[string]string{
		"testdata/set.tsx": `<tileset firstgid="1"><tile id="0" type="Rock"/></tileset>`,
		"testdata/map.tmx": strings.Replace(level("15", at("Player", 0, 0)), "<tileset", `<tileset firstgid="5" source="set.tsx"/><tileset`, 1),
	})
	jobs, _ := readPath(t, "map.tmx", `tiles={"Rock": "#", "Player": "0"}`)
	wantEqual(t, "maze", brief(jobs), "0#")
}

func TestThingsOfLDtk(t *testing.T) {
	project := func(entity string) string {
		return `{"jsonVersion": "1.5.3", "defs": {}, "levels": [{"identifier": "L", "pxWid": 48, "pxHei": 32, "layerInstances": [
			{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [
				{"__identifier": "Player", "__grid": [0, 1], "px": [0, 16], "width": 16, "height": 16}, ` + entity + `]},
			{"__identifier": "Drawn", "__type": "Tiles", "__gridSize": 16, "gridTiles": [{"px": [0, 0]}]},
			{"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 2, "intGridCsv": [0, 0, 1, 0, 0, 2]}]}]}`
	}
	const tiles = `"Player": "0", "1": "#", "Ground.2": "1", "Gem": "a"`
	const tall = `{"__identifier": "Gem", "__grid": [1, 1], "__pivot": [0.5, 1], "px": [24, 32], "width": 24, "height": 40, "fieldInstances": [
		{"__identifier": "cursed", "__value": true}, {"__identifier": "to", "__value": {"cx": 3, "cy": 0}}]}`
	for more, want := range map[string]string{"": "..#/0a1", `, "cursed": "b"`: "..#/0b1", `, "Gem.3": "c"`: "..#/0a1", `, "Drawn": "#"`: "#.#/0a1"} {
		wantEqual(t, more, brief([]job.Job{readLevel(t, project(tall), tiles+more)}), want)
	}
	wantReason(t, readLevel(t, project(tall), `"Player": "0", "1": "#", "Gem": null`), `no entry for "Ground.2"`)
}
