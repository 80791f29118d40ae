package input

import (
	"strings"
	"testing"
	"testing/iotest"
)

const (
	drawn    = "+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n"
	latticed = "#####/#S#G#/# # #/#   #/#####"

	list   = "<ADJLIST_START> (0,0) <--> (1,0) ; (1,1) <--> (1,0) ; (0,1) <--> (1,1) ; <ADJLIST_END> "
	ends   = "<ORIGIN_START> (0,0) <ORIGIN_END> <TARGET_START> (0,1) <TARGET_END>"
	tokens = list + ends + " <PATH_START> (0,0) (1,0) (1,1) (0,1) <PATH_END>"
)

func within(edges string) string { return "<ADJLIST_START> " + edges + " <ADJLIST_END> " + ends }

// Each is read under the preset micromouse, with the flags after it.
var lattices = []struct{ name, content, want, reason, flags string }{
	{name: "two wide", content: drawn, want: latticed},
	{name: "three wide", content: "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o", want: latticed},
	{name: "one wide", content: "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+", want: latticed},
	{name: "indented, with spaces after", content: "\n  " + strings.ReplaceAll(drawn, "\n", " \r\n  "), want: latticed},
	{name: "titles and notes", content: "Maze of 2024\n\n" + drawn + "The second\n" + drawn + drawn + "\n-- end --", want: latticed + " + " + latticed + " + " + latticed},
	{name: "open sides", content: "+--+  +\n S  G\n+--+--+", want: "### #/ S G /#####"},
	{name: "an open row further down", content: "+-+\n|S|\n+ +\n G\n+-+", want: "###/#S#/# #/ G /###"},
	{name: "doors on edges", content: "+---+---+\n| 0 A 1 |\n+-B-+ v +\n| a   b |\n+---+---+", want: "#####/#0A1#/#B#v#/#a.b#/#####", flags: "preset=dungeon with=walls=between"},
	{name: "rules that name its characters", content: "+---+\n|S G|\n+---+", want: "<bad_shape>", reason: `"S G" is not one`, flags: "with=wall=+-|"},
	{name: "those, as cells", content: "+--+\n|01|\n+--+", want: "+--+/|01|/+--+", flags: "preset=classic with=wall=+-|"},
	{name: "in a field", content: `{"maze": ["+--+--+", "|S |G |", "+  +  +", "|     |", "+--+--+"]}`, want: latticed},
	{name: "in a table", content: "id,maze\na,\"" + drawn + "\"\n", want: latticed},
	{name: "a wall out of line", content: "+--+--+\n|S  |G|\n+--+--+", want: "<bad_shape>", reason: "line 2, column 5"},
	{name: "a wall in a cell", content: "+--+--+\n|S| G |\n+--+--+", want: "<bad_shape>", reason: "line up"},
	{name: "half a wall", content: "+--+\n|S |\n+- +\n|G |\n+--+", want: "<bad_shape>", reason: `"- "`},
	{name: "a missing post", content: "+--+--+\n|S  G |\n+-----+", want: "<bad_shape>", reason: "line 3, column 4: '-' stands where a post"},
	{name: "cut short", content: drawn[:32], want: "<bad_shape>", reason: "line 4: the drawing ends"},
	{name: "a row too long", content: "+--+\n|S | 1\n+--+", want: "<bad_shape>", reason: "past the drawing's last post"},
	{name: "too wide", content: "+----+\n| SG |\n+----+", want: "<bad_shape>", reason: "1 to 3"},
	{name: "an unknown symbol", content: " +--+--+\n |S |? |\n +--+--+", want: "<bad_symbol>", reason: "line 2, column 6"},
	{name: "no start", content: "+-+\n| |\n+-+", want: "<no_start>", reason: "--with start_at="},
	{name: "rows among drawings", content: drawn + "\n###\n#S#\n###", want: latticed + " + <bad_shape>"},
	{name: "rows with no start among drawings", content: drawn + "\n###\n# #\n###\n\n" + drawn, want: latticed + " + <bad_shape> + " + latticed},
	{name: "another style among drawings", content: drawn + "\n┌──┬──┐\n│S  G │\n└─────┘", want: latticed + " + <bad_shape>"},
	{name: "tokens among drawings", content: drawn + "The next\n" + tokens, want: latticed + " + <bad_shape>"},
	{name: "a framed title over a plain maze", content: "+---------+\n| Level 1 |\n+---------+\n1 2\n01\n", want: "<bad_symbol> + 01", flags: "preset=classic"},
	{name: "under other rules", content: drawn, want: "<bad_shape>", reason: "mazeq solve --rules micromouse", flags: "preset=classic"},
	{name: "with the other exit", content: strings.ReplaceAll(drawn, "G", "E"), want: "<bad_shape>", reason: "--rules maze-dataset", flags: "preset=classic"},
	{name: "in the rules' own symbols", content: "+-+-+\n|0 1|\n+-+-+", want: "<bad_shape>", reason: "mazeq solve --with walls=between", flags: "preset=classic"},

	{name: "tokens", content: tokens + "\n" + list + ends + "\n" + tokens, want: latticed + " + " + latticed + " + " + latticed},
	{name: "a number a token", content: strings.NewReplacer("(", "( ", ",", " , ", ")", " )").Replace(tokens), want: latticed},
	{name: "bare numbers", content: strings.NewReplacer("(", "", ",", " ", ")", "", ";", "").Replace(tokens), want: latticed},
	{name: "links first and last", content: within("<--> (0,0) (1,0) ; (1,1) (1,0) <--> ; (0,1) <--> (1,1)"), want: latticed},
	{name: "bearings", content: within("(0,0) <--> SOUTH ; (1,1) <--> WEST ; (1,0) <--> EAST ; (1,1) <--> NORTH ; (0,0) <XX> EAST ;"), want: latticed},
	{name: "a printed list", content: "['" + strings.ReplaceAll(tokens, " ", "', '") + "']", want: latticed},
	{name: "a list in a field", content: `{"maze": ["` + strings.ReplaceAll(tokens, " ", `","`) + `"]}`, want: latticed},
	{name: "a prompt in a field", content: `{"maze": "Solve: <PADDING> ` + list + ends + ` <PATH_START>"}`, want: latticed},
	{name: "tokens in a table", content: "id,maze\na,\"" + tokens + "\"\n", want: latticed},
	{name: "a column of another name", content: "id,prompt\na,\"" + tokens + "\"\n", want: "<bad_job>", reason: "--field maze=prompt"},
	{name: "tokens under a title", content: "Maze 1:\n" + tokens, want: latticed},
	{name: "only walls", content: within("(0,0) <XX> (0,1) ;"), want: "<bad_shape>", reason: "--width N"},
	{name: "only walls, with the side", content: within("(0,0) <XX> (0,1) ;"), want: latticed, flags: "width=2"},
	{name: "wall and passage", content: within("(0,0) <XX> (0,1) ; (0,1) <--> (0,0)"), want: "<bad_shape>", reason: "both as a wall and"},
	{name: "a leap", content: within("(0,0) <--> (1,1)"), want: "<bad_shape>", reason: "side by side"},
	{name: "off the top", content: within("(0,0) <--> NORTH"), want: "<bad_shape>", reason: "side by side"},
	{name: "half an edge", content: within("(0,0) <--> ; (0,1) <--> (1,1)") + tokens, want: "<bad_shape> + " + latticed, reason: "incomplete"},
	{name: "a negative number", content: within("(0,0) <--> (-1,0)"), want: "<bad_shape>", reason: `"-1"`},
	{name: "a far cell", content: within("(9000,9000) <--> (9000,9001)"), want: "<too_large>"},
	{name: "tokens cut short", content: tokens[:37], want: "<bad_shape>", reason: "cut short"},
	{name: "a lost start", content: tokens + tokens[15:], want: latticed + " + <bad_shape>"},
	{name: "a lost start after a prompt", content: list + ends + " <PATH_START>\n" + tokens[15:], want: latticed + " + <bad_shape>"},
	{name: "a drawing among tokens", content: tokens + "\n" + drawn + tokens, want: latticed + " + <bad_shape> + " + latticed},
	{name: "rows after a prompt", content: list + ends + " <PATH_START> (0,0)\n#####\n#S G#\n#####\n", want: latticed + " + <bad_shape>"},
	{name: "tokens in small letters", content: tokens + "\n" + strings.ToLower(tokens), want: latticed + " + <bad_shape>"},
	{name: "a token a line", content: strings.ReplaceAll(tokens+" "+tokens, " ", "\n"), want: latticed + " + " + latticed},
	{name: "a fault, a token a line", content: strings.ReplaceAll(strings.Replace(tokens, ";", "?", 1)+" "+tokens, " ", "\n"), want: "<bad_shape> + " + latticed},
	{name: "a prompt that also draws its maze", content: `{"maze": "Solve:\n#####\n#S G#\n#####\n` + list + ends + `"}`, want: latticed},
	{name: "no target", content: strings.Replace(tokens, "(0,1) <T", "<T", 1), want: "<bad_shape>", reason: "no target"},
	{name: "no ends", content: list, want: "<no_start>", reason: "--with start_at="},
	{name: "ends by place", content: list, want: "#####/# # #/# # #/#   #/#####", flags: "with=start_at=0,0 with=exit_at=0,1"},
	{name: "one cell for both", content: strings.Replace(tokens, "(0,1) <T", "(0,0) <T", 1), want: "<bad_shape>", reason: "--with exit_at=0,0"},
	{name: "tokens under other rules", content: tokens, want: "<bad_shape>", reason: "mazeq solve --rules maze-dataset", flags: "preset=classic"},
}

func TestWallsBetweenCells(t *testing.T) {
	for _, c := range lattices {
		jobs, _ := readWith(t, options(t, strings.Fields("preset=micromouse "+c.flags)...), strings.NewReader(c.content))
		wantEqual(t, c.name, brief(jobs), c.want)
		slowly, _ := readWith(t, options(t, strings.Fields("preset=micromouse "+c.flags)...), iotest.OneByteReader(strings.NewReader(c.content)))
		wantEqual(t, c.name+", a byte at a time", brief(slowly), c.want)
		if c.reason != "" {
			wantReason(t, jobs[0], c.reason)
		}
	}
}

func TestAMessageTakesTheSameForms(t *testing.T) {
	for rules, c := range map[string][2]string{"micromouse": {drawn, latticed}, "maze-dataset": {tokens, strings.ReplaceAll(latticed, "G", "E")}, "sokoban": {stored, padded}} {
		jobs := Message([]byte(`{"rules": "` + rules + `", "maze": "` + strings.ReplaceAll(c[0], "\n", `\n`) + `"}`))
		wantEqual(t, rules, brief(jobs), c[1])
	}
}
