package input

import (
	"encoding/base64"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/mazeq/mazeq/internal/job"
)

const numberTiles = `tiles={"0": ".", "1-15": "#", "5-6": "a", "-1": "A", "20": "0", "Exit": "1"}`

func npyFile(descr, order, shape, data string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, order, shape)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + data
}

func tmxFile(attributes, content string) string {
	return `<map orientation="orthogonal" tilewidth="1" tileheight="1" ` + attributes + ">" + content + "</map>"
}

const (
	otherTiles = `tiles={"20": "0", "21": "1", "*": "."}`
	blankTiles = `tiles={"": "."}`
	narrow     = "[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]"
)

// shapes has what people keep mazes in, beyond rows of symbols. says is in the last reason or in a notice.
var shapes = []struct {
	name, content, want, says string
	flags                     []string
}{
	{name: "tokens", content: "20,5,-1,Exit\n0,2147483651,1.0,+15\n", want: "0aA1/.###", flags: []string{numberTiles}},
	{name: "two columns of tokens", content: "20 12\n0 Exit\n", want: "0#/.1", flags: []string{numberTiles}},
	{name: "tokens under a header", content: "Level 1\n1 3\n20 b Exit\n", want: "0b1", flags: []string{numberTiles}},
	{name: "all other tokens", content: "s,x,grass,7\n", want: "0...", flags: []string{`tiles={"s": 0, "*": "."}`}},
	{name: "a token with no entry", content: "20,0,99\n", want: "<bad_symbol>", says: `"Exit": "1", "99": ""}'`, flags: []string{numberTiles}},
	{name: "names with no map", content: "wall,start\nexit,grass\n", want: "<bad_symbol>", says: `'{"wall": "", "start": "", "exit": "", "grass": ""}'`},
	{name: "a wall among unknown digits", content: "0,0,0\n1,2,0\n", want: "<bad_symbol>", says: `--tiles '{"2": ""}'`, flags: []string{"preset=binary"}},
	{name: "names of columns, which * would take", content: "c0,c1,c2\n20,5,21\n", want: "<bad_shape>", says: "--first-row header", flags: []string{otherTiles}},
	{name: "names of columns, as said", content: "c0,c1,c2\n20,5,21\n", want: "0.1", flags: []string{otherTiles, "first-row=header"}},
	{name: "names over an index, as said", content: ",a,b\nx,0,1\n", want: "01", flags: []string{"first-row=header"}},
	{name: "a header or cells", content: "0,1\n0,0\n", want: "<bad_shape>", says: "--first-row cells", flags: []string{"preset=binary"}},
	{name: "a header, as said", content: "0,1\n0,0\n", want: "00", flags: []string{"preset=binary", "first-row=header"}},
	{name: "cells, as said", content: "0,1\n0,0\n", want: "01/00", flags: []string{"preset=binary", "first-row=cells"}},
	{name: "null in a grid", content: "20,7,21\n", want: "0.1", flags: []string{`tiles={"20": "0", "21": "1", "7": null}`}},
	{name: "a digit that is an exit by chance", content: "2,1,3\n", want: "<bad_symbol>", says: `"1": ""`, flags: []string{`tiles={"2": "0", "3": "1"}`}},
	{name: "a misspelt name, which * would take", content: "20,wall,21\n", want: "<bad_symbol>", says: `spells "Wall"`, flags: []string{`tiles={"20": "0", "21": "1", "Wall": "#", "*": "."}`}},

	{name: "blanks all around", content: "sep=,\r\n,,\r\n,0,\r\n#,,1\r\n,,\r\n", want: ".../.0./#.1/...", flags: []string{blankTiles}},
	{name: "blanks among tabs", content: "\t\t1\n0\t#\t\n\t\t\n\n0\t1\n", want: "..1/0#./... + 01", flags: []string{blankTiles}},
	{name: "quoted blanks", content: `"","0",""` + "\n" + `"","","1"`, want: ".0./..1", flags: []string{blankTiles}},
	{name: "blanks around numbers like a header", content: "1,1,\n,0,\n,,1\n", want: "11./.0./..1", flags: []string{blankTiles}},
	{name: "blanks around a number like a count", content: ",1,\n#,0,#\n", want: ".1./#0#", flags: []string{blankTiles}},
	{name: "a blank corner over an index", content: ",0,1,2\n0,0,,1\n", want: "0.1", flags: []string{blankTiles}},
	{name: "a blank corner over an index or cells", content: ",0,1\n0,#,\n", want: "<bad_shape>", says: "--first-row", flags: []string{blankTiles}},
	{name: "a blank corner over cells", content: ",0,1\n#,#,\n", want: ".01/##.", flags: []string{blankTiles}},
	{name: "blanks with no entry that end a row", content: "0,#,\n.,.,1\n", want: "<bad_shape>", says: `{"": "."}`},
	{name: "blanks with no entry that are the only floor", content: "0,#,1\n,,\n", want: "<bad_shape>", says: `{"": "."}`},

	{name: "a title, which * would take", content: "Level 1,,\n20,5,21\n", want: "0.1", says: `"Level 1" is taken for a title`, flags: []string{otherTiles}},
	{name: "a row of one word", content: "x,x,x\n20,5,21\n", want: ".../0.1", flags: []string{otherTiles}},
	{name: "tiles with no separators", content: "S.X\n", want: "<bad_symbol>", says: "--tiles needs separators", flags: []string{`tiles={"S": "0"}`}},
	{name: "a blank row between valid halves", content: "000\n\n110\n000\n", want: "<bad_shape>", says: "could part mazes", flags: []string{"preset=binary"}},
	{name: "double-spaced rows", content: "0000\n\n1100\n\n0000\n", want: "<bad_shape>", says: "could part mazes", flags: []string{"preset=binary"}},
	{name: "grids of one size", content: "000\n110\n\n010\n000\n", want: "000/110 + 010/000", flags: []string{"preset=binary"}},
	{name: "a count over valid halves", content: "2\n000\n\n110\n000\n", want: "000 + 110/000", flags: []string{"preset=binary"}},
	{name: "a header that counts other keys", content: "1 3 2\n010\n1 3 1\n000\n", want: "<bad_shape> + 000", flags: []string{"preset=wall-break"}},
	{name: "a header whose keys are given", content: "1 3 2\n010\n", want: "010", flags: []string{"preset=wall-break", "with=start_keys=**"}},
	{name: "a side for a header", content: "2\n0#\n.1\n", want: "0#/.1", says: "taken for the side"},
	{name: "booleans", content: "False,TRUE\nfalse,0e0\n", want: "01/00", flags: []string{"preset=binary"}},
	{name: "column numbers", content: "0,1,2\n0,.,1\n", want: "0.1"},
	{name: "column numbers that are a row", content: "0,1\n.,#\n", want: "01/.#"},
	{name: "column numbers that would be a second start", content: "0,1\n0,1\n", want: "01"},
	{name: "an index", content: ",0,1\n0,0,.\n\n7,#,1\n", want: "0./#1"},
	{name: "a longer header", content: "1 2 9\n01\n2 3 4 5\n0.1\n...\n", want: "01 + 0.1/...", says: "after its first two are skipped"},
	{name: "a fence", content: "\n```json\n" + `{"maze": "~~~\n01\n~~~"}` + "\n```\n", want: "01"},
	{name: "gates are no fence", content: "~~~\n0s1\n", want: "~~~/0s1", flags: []string{"preset=dungeon"}},
	{name: "a title over a gap", content: "My levels\n\n01\n\n", want: "<bad_symbol> + 01"},

	{name: "a width", content: "0.A1.a##\n", want: clean, flags: []string{"width=4"}},
	{name: "a square of cells", content: `{"maze": [0, ".", "#", 1]}`, want: "0./#1", flags: []string{"width=-1"}},
	{name: "no square", content: "0.1", want: "<bad_shape>", says: "--width square does not fit 3 cells", flags: []string{"width=-1"}},
	{name: "a square in one row", content: "0#1............#", want: "<bad_shape>", says: "--width 16 or --width square"},
	{name: "a square in one row of a job", content: `{"maze": "0..............1"} {"maze": [0,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]}`, want: "<bad_shape> + <bad_shape>"},
	{name: "one row, as a header says", content: "1 16\n0..............1", want: "0..............1"},
	{name: "one row, as an array says", content: `["0..............1"]`, want: "0..............1"},
	{name: "one row, as said", content: "0..............1", want: "0..............1", flags: []string{"width=16"}},
	{name: "flat mazes with no gap", content: strings.Repeat("0000000000000000\n", 2), want: "<bad_shape>", says: "part them", flags: []string{"preset=binary", "width=4"}},
	{name: "lines that are rows or mazes", content: strings.Repeat("[0"+strings.Repeat(", 0", 15)+"]\n", 2), want: "<bad_shape>", says: "--width 16", flags: []string{"preset=binary"}},
	{name: "lines that are rows, as said", content: "[0, 1]\n[0, 0]\n", want: "01/00", flags: []string{"preset=binary", "width=2"}},

	{name: "Python's rows", content: "maze = ['0.A1', '\\x2ea##',]\n", want: clean},
	{name: "NumPy's scalars", content: "[[np.int64(0), np.True_]]", want: "01"},
	{name: "a list of arrays", content: "[array([[0, 1]]), array([[1, 0]], dtype=uint8)]", want: "01 + 10"},
	{name: "a list of rows", content: `[["0.1", "###"], ["10"]]`, want: "0.1/### + 10"},
	{name: "matrices", content: "[[[0, 1]],\n[[1.0, 0]]]", want: "01 + 10"},
	{name: "a list of whole mazes", content: `["0,#\n.,1", "10"]`, want: "0#/.1 + 10"},
	{name: "Python's list of whole mazes", content: `['0#\n.1', '10']`, want: "0#/.1 + 10"},
	{name: "rows that keep their line ends", content: `["0#\n", ".1\n"]`, want: "0#/.1"},
	{name: "rows printed one by one", content: "[0, 1]\n[0, 0],\n\n['1', '1']\n[0 0]\n\n[1 0]", want: "01/00 + 11/00 + 10", flags: []string{"preset=binary"}},
	{name: "flat mazes printed one by one", content: "[0, 1]\n[0, 0]\n", want: "0/1 + 0/0", flags: []string{"preset=binary", "width=1"}},
	{name: "a list inside a record", content: `{"data": [{"maze": "0.\n.1"}, {"maze": "10"}]}`, want: "<bad_job>", says: `--field 'maze=data.*.maze'`},
	{name: "mazes inside a record", content: `{"mazes": [["0.", ".1"], ["1.", ".0"]]}`, want: "<bad_job>", says: `--field 'maze=mazes.*'`},
	{name: "only tuples", content: "((0, 1), (1, 1))", want: "<bad_job>", says: "square brackets"},
	{name: "an ellipsis", content: "[[0 1 ... 1]]", want: "<bad_job>", says: `"..."`},
	{name: "tuples", content: "[[0, 1], (1, 1)]", want: "<bad_job>", says: "square brackets"},

	{name: "a table", content: "Maze\n\nmade by,me\n ID; Maze\na; \"0.A1\n.a##\"\n;\nb; 0.\\n.1\n", want: clean + " + 0./.1", says: "above the header on line 4"},
	{name: "arrays in cells", content: "maze\trules\n[\"Ag\"]\tzelda\n[[0 1]]\t\n", want: "Ag + 01"},
	{name: "tables that were joined", content: "id,maze\na,01\nid,maze\nb,10,,\n", want: "01 + 10"},
	{name: "a backslash is a cell", content: "id,maze\na,0\\n1\n", want: `0\n1`, flags: []string{`with=floor=\n`}},
	{name: "a row with no quotes", content: "id,maze,seed\na,0.\n.1,7\n", want: "<bad_job> + <bad_job>", says: "f, line 3: the header has 3 cells, but this row has 2"},
	{name: "a stray quote", content: "id,maze\na\"b,01\nc,10\n", want: "<bad_job> + 10"},
	{name: "a cut cell", content: "id,maze\na,\"0.1\n...\n", want: "<bad_job>", says: "cut short"},
	{name: "a cut cell among tabs", content: "id\tmaze\na\t\"0.1\n...", want: "<bad_job>", says: "cut short"},
	{name: "an open quote", content: "id,maze\na,\"01\nb,10\n", want: "<bad_job>", says: "rows that it runs into are not read"},
	{name: "a mistyped column", content: "id,grid\na,0.1\n", want: "<bad_job>", says: `no "gird"; it has "id", "grid"`, flags: []string{"maze=gird"}},
	{name: "a missing path", content: `{"a": {"b": "01"}}`, want: "<bad_job>", says: `no "a.c"; it has "a.b"`, flags: []string{"maze=a.c"}},
	{name: "too much meta", content: "maze,n,long\n01,1," + strings.Repeat("x", job.MaxMeta), want: "<too_large>", says: `"long" has 65536`},
	{name: "a meta of exponents", content: `{"maze": "01", "meta": [` + strings.Repeat("1e1000,", 9000) + "0]}\n[\"10\"]", want: "<too_large> + 10"},
	{name: "NaN in a grid", content: "[[0, NaN, 1]]", want: "0#1", flags: []string{`tiles={"null": "#"}`}},
	{name: "a column of other rules", content: "maze,rules\n01,Go right\n", want: "01", flags: []string{"rules="}},
	{name: "two columns like mazes", content: `{"task": "0.\n.1", "solved": "0.\n#1"}`, want: "<bad_job>", says: `perhaps in "task", "solved": mazeq solve --field maze=`},
	{name: "quotes that are text among tabs", content: "maze\tnote\n01\t\"Easy\" start\n0#1\t\"open\n10\tthe \"end\"\n\"0.\n.1\"\tx\n1.0\t5\" tall", want: "01 + 0#1 + 10 + 0./.1 + 1.0"},
	{name: "an empty maze in a lone column", content: "maze\n\"0.\n.1\"\n\"\"\n\n01\n", want: "0./.1 + <bad_job> + 01"},
	{name: "a row of spaces", content: `["0#1", "   "]`, want: "<bad_shape>", says: "row 2 is all spaces"},
	{name: "a side that is also a row", content: "10\n" + strings.Repeat("0000000000\n", 10), want: strings.Repeat("0000000000/", 9) + "0000000000", flags: []string{"preset=binary"}},
	{name: "an index with a name", content: "y,a,b\n0,20,5\n1,5,5\n2,5,21\n", want: "<bad_shape>", says: "numbers of the rows", flags: []string{otherTiles, "first-row=header"}},
	{name: "a header of R", content: `"","V1","V2"` + "\n" + `"1",0,0`, want: "<bad_symbol>", says: "--first-row header", flags: []string{"preset=binary"}},
	{name: "empty strings of NumPy", content: npyFile("|S1", "False", "1, 3", "0\x001"), want: "0.1", flags: []string{blankTiles}},
	{name: "a guarded cell", content: "id,maze\na,'@.a\n", want: "@.a", flags: []string{"preset=all-keys"}},

	{name: "a title like a table's header", content: "id,maze\n" + headed, want: clean},
	{name: "a row like a table's header", content: "maze\n0..1\n", want: "maze/0..1", flags: []string{"preset=letters"}},
	{name: "a title that says maze", content: "Maze\n010\n000\n", want: "<bad_shape>", says: "if line 1 is a title", flags: []string{"preset=binary"}},
	{name: "a title that says maze, in a sheet", content: "Maze,first try,\n0,.,1\n#,#,#\n", want: "<bad_symbol>", says: "if line 1 is a title"},
	{name: "a row like Parquet", content: "PAR1\n0...\n", want: "PAR1/0...", flags: []string{"preset=letters"}},
	{name: "titles like other formats", content: "<map>\n" + headed + "[[2]]\n" + headed, want: clean + " + " + clean},
	{name: "a title like an array", content: "[[Level 1]]\n" + headed, want: clean},
	{name: "a title like a version", content: "version 1\n" + headed, want: clean},

	{name: "pickles", content: npyFile("|O", "False", "2, 2", ""), want: "<bad_job>", says: "pickled"},
	{name: "a flat array", content: npyFile("|u1", "False", "9,", ""), want: "<bad_job>", says: "--width square"},
	{name: "an array with a channel", content: npyFile("|u1", "False", "1, 2, 1", "\x00\x01"), want: "<bad_shape>", says: "--width 1"},
	{name: "a picture", content: npyFile("|u1", "False", "1, 5, 2", strings.Repeat("\x00", 10)), want: "<bad_shape>", says: "--width 2", flags: []string{"preset=binary"}},
	{name: "narrow mazes, as said", content: npyFile("|u1", "False", "1, 5, 2", strings.Repeat("\x00", 10)), want: "00/00/00/00/00", flags: []string{"preset=binary", "width=2"}},
	{name: "a picture in JSON", content: "[" + narrow + ",\n" + narrow + "]", want: "<bad_shape>", says: "--width 2", flags: []string{"preset=binary"}},
	{name: "a narrow maze among others", content: "[" + narrow + ", [[0, 0]]]", want: "00/00/00/00/00 + 00", flags: []string{"preset=binary"}},
	{name: "an array of Python 2", content: npyFile("|u1", "False", "1L, 2L", "\x00\x01"), want: "01"},
	{name: "a huge array", content: npyFile("|u1", "False", "99999, 99999", ""), want: "<too_large>"},
	{name: "a huge stack", content: npyFile("|u1", "False", "999999999999, 1, 2", "\x00\x01"), want: "01 + <bad_job>", says: "ends in maze 2"},
	{name: "a huge stack in Fortran order", content: npyFile("|u1", "True", "999999999999, 1, 2", ""), want: "<too_large>"},
	{name: "a huge header", content: "\x93NUMPY\x02\x00\xff\xff\xff\xff", want: "<too_large>"},
	{name: "a huge map", content: tmxFile(`width="99999" height="99999"`, ""), want: "<too_large>"},
	{name: "objects far apart", content: tmxFile(`infinite="1"`, `<objectgroup><object name="P"/><object name="P" x="1e18"/></objectgroup>`), want: "<too_large>", flags: []string{`tiles={"P": "#"}`}},
	{name: "a layer that unpacks to more", want: "<bad_job>", says: "more tiles than 1 by 1", content: tmxFile(`width="1" height="1"`,
		`<layer width="1" height="1"><data encoding="base64" compression="gzip">`+base64.StdEncoding.EncodeToString([]byte(zipped(strings.Repeat("\x00", 1<<16))))+"</data></layer>")},
	{name: "a tileset on a server", content: tmxFile("", `<tileset source="http://example.com/a.tsx"/>`), want: "<bad_job>", says: "not on the local disk"},
	{name: "a tileset that is a folder", content: tmxFile("", `<tileset source="testdata"/>`), want: "<bad_job>", says: "not a regular file"},
	{name: "a tileset alone", content: `<tileset/>`, want: "<bad_job>", says: "a tileset of Tiled, not a maze"},
	{name: "Tiled 1.9 with its own tiles", want: "01", content: tmxFile(`width="2" height="1"`,
		`<properties><property name="mazeq_tiles">{"P": "0", "*": "1"}</property></properties><objectgroup><object class="P"/></objectgroup>`)},
}

func TestShapes(t *testing.T) {
	for _, c := range shapes {
		t.Run(c.name, func(t *testing.T) {
			for _, content := range []io.Reader{strings.NewReader(c.content), iotest.OneByteReader(strings.NewReader(c.content))} {
				jobs, said := readWith(t, options(t, c.flags...), content)
				if brief(jobs) != c.want {
					t.Fatalf("%T: got %q, want %q; the last fault is %+v", content, brief(jobs), c.want, jobs[len(jobs)-1].Fault)
				}
				if fault := jobs[len(jobs)-1].Fault; fault != nil {
					said = append(said, fault.Reason)
				}
				if !strings.Contains(strings.Join(said, "\n"), c.says) {
					t.Errorf("%T: %q lacks %q", content, said, c.says)
				}
			}
		})
	}
}

func TestASmallFileCannotCostMuch(t *testing.T) {
	for _, parts := range [][2]string{{"id,maze\na,01", ","}, {`{"height": 1, "layers": [`, "null,"}} {
		content := io.MultiReader(strings.NewReader(parts[0]), io.LimitReader(repeating(parts[1]), 12<<20))
		jobs, _ := readWith(t, options(t), content)
		wantEqual(t, parts[0], brief(jobs), "<too_large>")
	}
	jobs, _ := readWith(t, options(t), strings.NewReader("<map><layer "+strings.Repeat(`a='' `, 100_000)+"/></map>"))
	wantReason(t, jobs[0], "attributes")
}

// Were each to look at all those after it, this would take an hour.
func TestManyMazesPrintedALineEach(t *testing.T) {
	const count = 200_000
	jobs, _ := readWith(t, options(t, "width=2"), strings.NewReader(strings.Repeat("[0, 1, 1, 1]\n", count)))
	wantEqual(t, "mazes", len(jobs), count)
	wantEqual(t, "the last", brief(jobs[count-1:]), "01/11")
}

func TestAnArrayPrintedOnOneLongLine(t *testing.T) {
	const rows = 10_000
	jobs, _ := readWith(t, options(t), strings.NewReader("[['0', '1']"+strings.Repeat(", ['.', '#']", rows)+"]\n"))
	wantEqual(t, "the maze is as printed", brief(jobs) == "01"+strings.Repeat("/.#", rows), true)
}

func TestALongRowSparesTheRest(t *testing.T) {
	for _, parts := range [][3]string{{"a,01", ",", "\n"}, {`a,"01`, "......,\n", "\"\n"}} {
		content := io.MultiReader(strings.NewReader("id,maze\n"+parts[0]), io.LimitReader(repeating(parts[1]), 40<<20), strings.NewReader(parts[2]+"b,10\nc,x\n"))
		jobs, _ := readWith(t, options(t), content)
		wantEqual(t, parts[0], brief(jobs), "<too_large> + 10 + <bad_symbol>")
		wantReason(t, jobs[0], "f, line 2: ")
		wantReason(t, jobs[2], fmt.Sprintf("f, line %d: ", 4+strings.Count(parts[1], "\n")*(40<<20)/len(parts[1])))
	}
}

func TestRepliesOfARecord(t *testing.T) {
	for content, want := range map[string]string{
		"maze,answer\n01,R\n01,\n01,\"\"\n":                          "false 0 |true 0 |true 0 ",
		`{"maze": "01", "answer": NaN} {"maze": "01"}`:               "true 0 |false 0 ",
		`{"maze": "01", "answer": "R", "sample": 3}`:                 "false 3 ",
		"maze,answer,sample\n01,R,0\n01,R,2\n01,R,b\n":               `false 0 {"sample":"0"}|false 0 {"sample":"2"}|false 0 {"sample":"b"}`,
		`{"maze": "01", "meta": {"NaN": [-Infinity, "\" NaN", -1]}}`: `false 0 {"NaN": [null, "\" NaN", -1]}`,
	} {
		jobs, _ := readWith(t, options(t), strings.NewReader(content))
		var got []string
		for _, j := range jobs {
			wantEqual(t, content, j.Fault, nil)
			got = append(got, fmt.Sprintf("%v %d %s", j.Missing, j.Sample, j.Meta))
		}
		wantEqual(t, content, strings.Join(got, "|"), want)
	}
	wantReason(t, Message([]byte(`{"maze": "01", "sample": 0}`))[0], "a whole number from 1")
}

func TestAnExportOfAnswersHasTheDigestsOfItsJobs(t *testing.T) {
	sent, _ := readWith(t, options(t), strings.NewReader(`{"id": "a", "maze": "01", "answer": "R", "sample": 2, "meta": {"n": 1}}`))
	back, _ := readWith(t, options(t, "meta=meta"), strings.NewReader("id,meta,sample,maze,answer,verdict\na,\"{\"\"n\"\": 1}\",2,01,R,optimal\n"))
	wantEqual(t, "digest", back[0].Digest(), sent[0].Digest())
}

func TestFieldsOfARecord(t *testing.T) {
	const record = `{"id": 7, "n": "x", "task": {"grid": "o", "solid": ["x", "y"], "to": [0, 0]}, "said": [{"text": "\u2192"}], "a.b": ["\u2192"]}`
	paths := []string{"preset=binary", "maze=task.grid", "rules.floor=task.grid", "rules.wall=task.solid", "rules.exit_at=task.to"}
	for _, c := range []struct {
		content string
		flags   []string
		want    string
	}{
		{record, append(paths, "id=n", "answer=said.0.text"), `b x xy 0,0 → {"id":7,"task":{"solid":["x", "y"],"to":[0, 0]},"said":[{}],"a.b":["\u2192"]}`},
		{record, append(paths, "meta=n", "answer=a.b", "with=wall=z"), `b 7 z 0,0 ["→"] "x"`},
		{"batch,id,maze,answer,meta,rules.wall,seed,note\nmine,1,01,R,\"{\"\"a\"\": 1}\",x,007,\n", nil, `mine 1 x  R {"a":1,"seed":"007","note":null}`},
		{`{"maze": "01", "answer": 1, "n": 1, "meta": {"n": 2}, "to": "[0. 1.]"}`, []string{"rules.exit_at=to"}, `b f # 0,1 1 {"n":1,"meta":{"n": 2}}`},
	} {
		jobs, _ := readWith(t, options(t, c.flags...), strings.NewReader(c.content))
		j := jobs[0]
		if j.Fault != nil {
			t.Fatal(j.Fault.Reason)
		}
		wantEqual(t, fmt.Sprint(c.flags), strings.Join([]string{j.Batch, j.ID, j.Rules.Wall, j.Rules.ExitAt, *j.Answer, j.Meta}, " "), c.want)
	}
}
