package input

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// read returns the jobs in a file's content, and the notices.
func read(t *testing.T, rules string, content io.Reader) (jobs []job.Job, notices []string) {
	t.Helper()
	if !strings.HasPrefix(rules, "{") {
		rules = `"` + rules + `"`
	}
	return readWith(t, file.Options{Rules: rules}, content)
}

func readWith(t *testing.T, o file.Options, content io.Reader) (jobs []job.Job, notices []string) {
	t.Helper()
	o.Batch = "b"
	r := Reader{Options: o, Notice: func(text string) { notices = append(notices, text) }}
	w := walk{Reader: r, formats: newFormats(), emit: func(j job.Job) error { jobs = append(jobs, j); return nil }}
	if err := w.stream(&file.File{Name: "f", ID: "f"}, content); err != nil {
		t.Fatal(err)
	}
	return jobs, notices
}

// brief gives each maze with / for its newlines, or the code of its fault.
func brief(jobs []job.Job) string {
	var list []string
	for _, j := range jobs {
		if j.Fault != nil {
			list = append(list, "<"+string(j.Fault.Code)+">")
		} else {
			list = append(list, strings.ReplaceAll(j.Maze, "\n", "/"))
		}
	}
	return strings.Join(list, " + ")
}

func zipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func inUTF16(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

const (
	headed = "2 4\n0.A1\n.a##\n"
	clean  = "0.A1/.a##"
)

var forms = []struct{ name, rules, content, want string }{
	{"header", "classic", headed, clean},
	{"bare", "classic", "0.A1\n.a##", clean},
	{"CR LF", "classic", "2 4\r\n0.A1\r\n.a##\r\n", clean},
	{"CR", "classic", "0.A1\r.a##\r\r01\r", clean + " + 01"},
	{"CR CR LF", "classic", "0.A1\r\r\n.a##\r\r\n", clean},
	{"byte-order marks of joined files", "classic", "\uFEFF" + headed + "\uFEFF" + headed, clean + " + " + clean},
	{"UTF-16", "classic", inUTF16("\uFEFF"+headed, false), clean},
	{"UTF-16, big-endian", "classic", inUTF16("\uFEFF"+headed, true), clean},
	{"UTF-16 without a mark", "classic", inUTF16(headed, false), "<bad_job>"},
	{"UTF-32", "classic", "\xff\xfe\x00\x000\x00\x00\x001\x00\x00\x00", "<bad_job>"},
	{"gzip of UTF-16 JSON", "classic", zipped(inUTF16("\uFEFF"+`["0.A1", ".a##"]`, false)), clean},
	{"padding", "classic", "\n \n\t2  4 \n  0.A1\u00A0\n \u00A0.a##  \n\n", clean},
	{"unequal indentation", "classic", "0.#\n #.1\n\n2 2\n\t0.\n  .1\n", "<bad_shape> + <bad_shape>"},
	{"aligned cells", "classic", " 0 .\n.  1\n", "0./.1"},
	{"double-spaced under a header", "classic", "2 4\n\n0.A1\n\n.a##\n\n1 2\n\n01\n", clean + " + 01"},
	{"count, titles and terminator", "classic", "2\nCase #1:\n" + headed + "Case #2:\n1 2\n01\n0 0\n", clean + " + 01"},
	{"count that is also a maze", "classic", "1\n1 2\n01\n", "01"},
	{"count over bare grids", "classic", "2\n\n01\n\n10\n", "01 + 10"},
	{"maze that is also a count", "classic", "10\n", "10"},
	{"more after the terminator", "classic", "1\n" + headed + "0 0\n1\n1 2\n01\n0 0\n", clean + " + 01"},
	{"title as wide as the rows", "classic", "1 7\n0.....1\nLevel 2\n1 2\n01\n", "0.....1 + 01"},
	{"title of symbols", "letters", "Level1\n1 2\n01\n#2\n1 2\n10\nThe end.\n1 3\n0.1", "01 + 10 + 0.1"},
	{"title in brackets", "classic", "[Level 1]\n" + headed, clean},
	{"caption, blank row, header", "classic", "My levels,,,\nDraft two,,,\n,,,\n2,4,,\n0,.,A,1\n.,a,#,#\n", clean},
	{"spaces", "classic", "2 4\n0 . A 1\n.  a # #\n", clean},
	{"tabs", "classic", "0\t.\tA\t1\n.\ta\t#\t#\n", clean},
	{"semicolons and a hint", "classic", "sep=;\n0;.;A;1\n.;a;#;#\n", clean},
	{"quoted cells", "classic", "\"0\",\".\",\"A\",\"1\"\n\".\", \"a\", \"#\", \"#\"\n\"\",\"\",\"\",\"\"\n\"0\",\"1\",\"\",\"\"\n", clean + " + 01"},
	{"a row in a cell", "classic", "\"0.A1\",,\n.a##,,\n", clean},
	{"empty columns", "classic", ",0,.,A,1,\n,.,a,#,#,\n,,,,,\n,0,1,,,\n", clean + " + 01"},
	{"two cells like a header", "classic", "0 1\n1 1\n\n1 1\n0 .\n", "01/11 + 11/0."},
	{"two cells like a header, under one", "classic", "2 2\n1 1\n0 .\n1 1\n0\n", "11/0. + 0"},
	{"spaces are cells", `{"wall": "#", "floor": " ", "start": "S", "exit": "E"}`, " S \n   \n E \n\nSE\n", " S /   / E  + SE"},
	{"spaces are cells in CSV", `{"wall": "#", "floor": " ", "start": "S", "exit": "E"}`, "S, ,E\n#,\" \",#\n", "S E/# #"},
	{"commas are cells", `{"wall":";","floor":",","start":"s","exit":"e"}`, ",s,\n;,e\n", ",s,/;,e"},
	{"brackets are cells", `{"wall":"[","floor":"{","start":"s","exit":"e"}`, "[{s\n{{e\n", "[{s/{{e"},
	{"wide symbols", `{"wall":"█","floor":"·","start":"🙂","exit":"🏁"}`, "2 2\n🙂·\n█ 🏁\n", "🙂·/█🏁"},

	{"a job", "classic", "{\n  \"maze\": [\n    \"0.A1\",\n    \".a##\"\n  ]\n}\n", clean},
	{"a header in a job", "classic", `{"maze": "2 4\r\n0.A1\r\n.a##\r\n"}`, clean},
	{"rows with their line ends", "classic", `[" 0.A1\n", " .a## \n"]`, clean},
	{"cells", "classic", `[[0, ".", "A", 1], [".", "a", "#", "#"]]`, clean},
	{"an array of jobs", "classic", `[{"maze": "01"}, {"maze": "Ag+", "rules": "zelda"}]`, "01 + Ag+"},
	{"objects in meta at the margin", "classic", "{\n\"meta\": [\n{\n\"a\": \"}\\\"\"\n}\n],\n\"maze\": \"01\"\n}", "01"},

	{"a blank last row", "classic", `{"maze": "0.1\n###\n\n"} ["0.1", "###", ""]`, "0.1/### + 0.1/###"},
	{"numbered titles", "classic", "#9\n1 2\n01\n#10\n1 2\n10\n10.\n1 4\n0..1\nA10\n1 2\n01\n", "01 + 10 + 0..1 + 01"},
	{"file names as titles", "letters", "level01\n1 3\n0.1\nmaze01.txt\n1 2\n01\n", "0.1 + 01"},
	{"a count of one", "classic", "1\n0.1\n", "0.1"},
	{"a row like a hint", "letters", "sep.1\n0####\n", "sep.1/0####"},
	{"a row like the terminator", `{"wall":"1","floor":"0","start":"2","exit":"3"}`, "0,0\n2,1\n1,3\n", "00/21/13"},
	{"rows like a count and the terminator", `{"wall":"0","floor":" ","start":"S","exit":"E"}`, "00000\n0   0\n0S0E0\n", "00000/0   0/0S0E0"},

	{"empty cells do not shift a row", "classic", "0,#,\n,.,1\n\n\t0\t#\n.\t1\n\n\"0\",\"#\"\n\"\",\".\",\"1\"\n", "<bad_shape> + <bad_shape> + <bad_shape>"},
	{"a space in a cell is no separator", "classic", `[["0", " ", "1"]]`, "<bad_symbol>"},
	{"a row with letters is no title", "classic", "Case 1\n1 8\n0.....#1\n..abG...\n1 2\n01\n\n0.abG..1\n\n1 2\n01", "<bad_shape> + 01 + <bad_symbol> + 01"},
	{"the terminator has no title", "classic", "0.....#1\nabG\n0 0\n", "<bad_shape>"},
	{"a cut array of rows", "classic", "[\"0.1\"\n[\"0..1\"]\n", "<bad_job> + 0..1"},
	{"a missing bracket on one line", "classic", `[{"maze":["0.1"},{"maze":"01"}]`, "<bad_job> + 01"},
	{"a mistyped last row is no title", "classic", "2 4\n0.A1\n.x##\n1 2\n01\n", "<bad_symbol> + 01"},
	{"a mistyped extra row is no title", "classic", headed + ".x##\n1 2\n01\n", "<bad_shape> + 01"},
	{"a short extra row is no title", "classic", headed + "##\n1 2\n01\n", "<bad_shape> + 01"},
	{"a mistyped bare maze is no title", "classic", "0.x1\n" + headed, "<bad_symbol> + " + clean},
	{"a title is no missing row", "classic", "2 4\n0.A1\nThe cellar\n1 2\n01\n", "<bad_shape> + 01"},
	{"a header is no missing row", "classic", "2 3\n0.1\n1 2\n01\n", "<bad_shape> + 01"},
	{"a header with no rows", "classic", "3 3\n1 2\n01\n", "<bad_shape> + 01"},
	{"case is meaning", "zelda", "a+g\n", "<bad_symbol>"},
	{"a cut line of JSON", "classic", "{\"maze\": \"01\"}\n{\"maze\": \"0.\n{\"maze\": [\n{\"maze\": \"10\"}\n", "01 + <bad_job> + <bad_job> + 10"},
	{"a bad element", "classic", `[{"maze": "01"}, 7, {"maze": 7}, {"maze": "10"}]`, "01 + <bad_job> + <bad_job> + 10"},
	{"a cut array", "classic", `[{"maze": "01"},`, "01 + <bad_job>"},
	{"cut gzip", "classic", zipped(headed + "0.\n")[:len(zipped(headed+"0.\n"))-6], "<bad_job>"},
}

func TestForms(t *testing.T) {
	for _, c := range forms {
		t.Run(c.name, func(t *testing.T) {
			for _, content := range []io.Reader{strings.NewReader(c.content), iotest.OneByteReader(strings.NewReader(c.content))} {
				if jobs, _ := read(t, c.rules, content); brief(jobs) != c.want {
					t.Errorf("%T: got %q, want %q", content, brief(jobs), c.want)
				}
			}
		})
	}
}

func TestJSONLinesWithABadFirstLine(t *testing.T) {
	if jobs, _ := read(t, "classic", strings.NewReader("oops\n{\"maze\": \"01\"}\n")); brief(jobs) != "<bad_job> + 01" {
		t.Errorf("got %q", brief(jobs))
	}
}

func TestReasonGivesPlaceAndCause(t *testing.T) {
	const fillIn = `fill each blank with a symbol (wall "#", floor ".", start "0", exit "1", keys "abcdef", doors "ABCDEF"), or with null if it does not matter: mazeq solve --tiles `
	const blankAdvice = `; if a blank is a cell, give --tiles an entry for it, such as {"": "."}`
	for content, want := range map[string]string{
		"\n2 3\n\n  0.1\n\n  .x.\n":      "f, line 6, column 4: unknown symbol 'x' at row 2, column 2; the symbols fit the rules preset \"letters\"",
		"wAw\nw+g\n":                     `f, line 1, column 1: unknown symbol 'w' at row 1, column 1; the symbols fit the rules preset "zelda"`,
		"3 1\n0.1\n":                     "f, line 1: the header says 3 rows of 1 cells, but the maze is 1 by 3; the numbers look swapped, as rows come first",
		"2 4\n0.A1\n.a#\n":               "f, line 3: row 2 has length 3, but the header says 4" + padAdvice,
		"3 4\n0.A1\n.a##\n":              "f, line 1: a row is missing: the header says 3, but the maze ends after 2",
		headed + "....\n":                "f, line 4: a row too many: the header says 2, but the maze has 3",
		"3\n" + headed:                   "f, line 1: the count says 3 mazes, but the last is number 1; is the file cut short?",
		"The cellar\n0.\n.1\n":           `f, line 1, column 3: row 1 has length 10, where other rows have 2; if line 1 is a title, remove it or put an "N M" header under it` + padAdvice,
		"0.\n\n.1\n":                     `f, line 3: the maze has no start "0"; line 2 is blank, which ends a maze unless it has an "N M" header`,
		"Hi\n0.\n.1\n":                   `f, line 1, column 1: unknown symbol 'H' at row 1, column 1; the symbols fit the rules preset "letters"; if line 1 is a title, remove it or put an "N M" header under it`,
		"0,#,\n,.,1\n":                   "f, line 2, column 1: cell 1 is empty" + blankAdvice,
		",0,1\n0,0,1\n1,,\n":             "f, line 3, column 1: cell 1 is empty" + blankAdvice,
		"0,,,,1\n":                       "f, line 1, column 2: cell 2 is empty" + blankAdvice,
		"0,.,,1\n.,.,.,.\n":              "f, line 1, column 3: cell 3 is empty" + blankAdvice,
		"0,.,##,1\n":                     `f, line 1, column 3: cell 3 holds "##", which is not one symbol; ` + fillIn + `'{"##": ""}'`,
		"0.#\n #.1\n":                    "f, line 2: this row is not indented as line 1 is; indent all rows alike or, if a space is a cell, name it in the rules",
		"#####\n#0  #\n# # 1\n":          `f, line 2, column 3: unknown symbol ' ' at row 2, column 3; the rules know only "#.01abcdefABCDEF"; if a space is floor, add it to the rules, as --with 'floor=. ' does`,
		"100\n111\n":                     `f, line 1, column 3: a second start '0' at row 1, column 3; the first is at row 1, column 2; the symbols fit the rules preset "binary", whose wall is "1"; if "1" is floor here, set the rules' wall to "0" and their floor to "1"`,
		"99999999999999999999 9\n01":     `f, line 1: the header "99999999999999999999 9" is past the limit of 16777216 cells`,
		"PK\x03\x04...":                  "f: this is a zip archive or a workbook; unpack it, or save the sheet as CSV",
		"{\"maze\":\n  [\"01\" \"..\"]}": `f, line 2, column 9: not valid JSON: invalid character '"' after array element (expecting ',' or ']')`,
		`{"maze": "01", "Rules": 1}`:     `f, line 1, column 1: unknown field "Rules"; a job has "batch", "id", "maze", "rules", "analyze", "any_route", "repair", "answer", "grading", "sample" and, for your own fields, "meta"; to say where the maze is, and keep the rest as meta: mazeq solve --field rules=Rules --field maze=maze`,
		`{"maze": "01", "maze": "10"}`:   `f, line 1, column 1: the field "maze" comes twice`,
		`{"maze": ["0.1", "..?"]}`:       `f, line 1, column 1: unknown symbol '?' at row 2, column 3; the rules know only "#.01abcdefABCDEF"`,
		`{"id": 1}`:                      `f, line 1, column 1: the job has no "maze"`,
		`{"maze": ["01", "", "10"]}`:     `f, line 1, column 1: "maze" holds 2 mazes, parted by blank rows or headers; a job takes one`,
		`{"maze": [[0, [1]]]}`:           "f, line 1, column 1: row 1 holds an array in place of a cell; a maze has two dimensions",
		`{"maze": ["0.", "?1"]}`:         `f, line 1, column 1: unknown symbol '?' at row 2, column 1; the rules know only "#.01abcdefABCDEF"`,
		`{"maze": ["01"],}`:              "f, line 1, column 16: not valid JSON: a comma must have something after it",
		"c1,c2,c3\n0,.,.\n.,.,1\n":       `f, line 1, column 1: cell 1 holds "c1", which is not one symbol; if line 1 names the columns, give --first-row header; ` + fillIn + `'{"c1": "", "c2": "", "c3": ""}'`,
		`{"maze":"01","rules":"zelad"}`:  `f, line 1, column 1: unknown rules "zelad"; the presets are classic, letters, all-keys, zelda, maze-dataset, dungeon, binary, wall-break, so-long, moving-ai, micromouse, terrain, sokoban; this comes from the record's own "rules", and if that is something else, --field rules= keeps it as meta`,
	} {
		jobs, _ := read(t, "classic", strings.NewReader(content))
		if fault := jobs[len(jobs)-1].Fault; fault == nil || fault.Reason != want {
			t.Errorf("%q:\n got %+v\nwant %s", content, fault, want)
		}
	}
}

func TestWhatIsSkippedIsNoticed(t *testing.T) {
	_, got := read(t, "classic", strings.NewReader("1\nFirst\n1 2\n01\nSecond\n1 2\n01\n"))
	want := []string{
		`f, line 2: "First" is taken for a title, like any other text over a header`,
		"f, line 1: the count says 1, but there are 2 mazes; all were read",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJobFieldsBeatDefaults(t *testing.T) {
	jobs, _ := read(t, "classic", strings.NewReader(`{"maze":"01","batch":null}
		{"batch":"own","id":1.50,"maze":"Ag","rules":"zelda","analyze":true,"meta":{"n": 1e2}}
		["01"]`))
	var got []string
	for _, j := range jobs {
		got = append(got, fmt.Sprint(j.Batch, " ", j.ID, " ", j.Rules.Start, " ", j.Analyze, " ", j.Meta))
	}
	if want := []string{"b f 0 false ", `own 1.50 A true {"n": 1e2}`, "b f#3 0 false "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnswerIsKeptAsGiven(t *testing.T) {
	for given, want := range map[string]string{`" R\u0052"`: " RR", `""`: "", `2.0`: "2.0", `[ "up", "left" ]`: `["up","left"]`} {
		if j := Message([]byte(`{"maze": "01", "answer": ` + given + `}`))[0]; j.Answer == nil || *j.Answer != want {
			t.Errorf("%s gives %+v", given, j)
		}
	}
	if j := Message([]byte(`{"maze": "01", "answer": null}`))[0]; j.Answer != nil || !j.Missing || j.Fault != nil {
		t.Errorf("null gives %+v", j)
	}
}

type repeating string

func (r repeating) Read(p []byte) (n int, err error) {
	for n < len(p) {
		n += copy(p[n:], r)
	}
	return n, nil
}

func TestTooLargeThenGood(t *testing.T) {
	for name, parts := range map[string][3]string{
		"many rows": {"0", strings.Repeat(".", 999) + "\n", "\n\n01\n"},
		"one line":  {"0", "........", "\n\n01\n"},
		"JSON":      {`{"maze":"0`, "........", "\"}\n[\"01\"]"},
	} {
		size := int64(5 * solver.MaxCells)
		if name == "JSON" {
			size = file.MaxBytes
		}
		content := io.MultiReader(strings.NewReader(parts[0]), io.LimitReader(repeating(parts[1]), size), strings.NewReader(parts[2]))
		if jobs, _ := read(t, "classic", content); brief(jobs) != "<too_large> + 01" || jobs[0].Maze != "" {
			t.Errorf("%s: got %.80q", name, brief(jobs))
		}
	}
}

func TestFolders(t *testing.T) {
	writeFiles(t, map[string]string{
		"in/b.txt": "01\n\n10", "in/a/z.json": `["01"]`, "in/readme-level.txt.bak/x": "01", "in/.git/x": "01",
		"in/README.md": "", "in/copying-room.txt": "01", "in/LICENSE-MIT": "01", "in/Readme.txt": "01", "in/set.LICENSE": "", "in/map.PNG": "", "in/empty.txt": "\n", "none/README": "",
	})
	if err := os.Symlink("..", "in/a/loop"); err != nil {
		t.Fatal(err)
	}

	var got []string
	r := Reader{Stdin: strings.NewReader("01"), Notice: func(text string) { got = append(got, text) }}
	if _, err := r.Source([]string{"in", "missing"}); err == nil || err.Error() != "cannot read missing: no such file or directory" {
		t.Errorf("a missing path gives %v", err)
	}
	source, err := r.Source([]string{"none", "./in//", "-"})
	if err != nil {
		t.Fatal(err)
	}
	err = source(func(j job.Job) error { got = append(got, j.ID); return nil })
	want := []string{
		"skipped none/README: a README", "skipped in/.git: hidden", "skipped in/LICENSE-MIT: a licence",
		"skipped in/README.md: a README", "skipped in/Readme.txt: a README",
		"skipped in/a/loop: a link to a folder above it", "in/a/z.json", "in/b.txt", "in/b.txt#2", "in/copying-room.txt",
		"skipped in/empty.txt: it holds no maze", "skipped in/map.PNG: a picture, which a folder gives only under --cell", "in/readme-level.txt.bak/x",
		"skipped in/set.LICENSE: a licence", "stdin",
	}
	if !slices.Equal(got, want) || err == nil || err.Error() != "none holds no maze" {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

// Wherever a read ends, the mazes and their line numbers must come out the same.
func TestMazesThatSpanReads(t *testing.T) {
	const good, bad = "2 4\n0.A1\n.a##\n", "2 4\n0.A1\n.a?#\n"
	content := good + bad + good + strings.TrimSuffix(bad, "\n")
	for end := 1; end < len(content); end++ {
		jobs, _ := read(t, "classic", io.MultiReader(strings.NewReader(content[:end]), strings.NewReader(content[end:])))
		if got, want := brief(jobs), "0.A1/.a## + <bad_symbol> + 0.A1/.a## + <bad_symbol>"; got != want {
			t.Fatalf("with a read of %d bytes: got %s, want %s", end, got, want)
		}
		if got := jobs[3].Fault.Reason; !strings.HasPrefix(got, "f, line 12, column 3:") {
			t.Fatalf("with a read of %d bytes: %s", end, got)
		}
	}
}

func TestASymbolThatAPlaceWouldOverruleIsRefused(t *testing.T) {
	_, err := Reader{Options: options(t, "preset=binary", "with=start=S", "with=exit=E", "with=exit_at=")}.Source(nil)
	wantEqual(t, "error", fmt.Sprint(err),
		"--with: the rules put the start at 0,0, wherever its symbol is; to go by the symbol add --with start_at=, and to keep the place add --with start_at=0,0")
}

func TestAOneRowMazeFromAProgramIsOneRow(t *testing.T) {
	const row = "0..............1"
	maze, fault := Maze(row, job.Classic())
	wantEqual(t, "mazes", brief(append(Message([]byte(`{"maze": "`+row+`"}`)), job.Job{Maze: maze, Fault: fault})), row+" + "+row)
}
