package input

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
)

// sound checks that a job is valid or says why not, and that Postgres could store it.
func sound(t *testing.T, j job.Job) {
	t.Helper()
	if j.ID == "" || j.Batch == "" || job.CheckName("id", j.ID) != nil || job.CheckName("batch", j.Batch) != nil {
		t.Fatalf("bad names in %+v", j)
	}
	if j.Fault != nil && (j.Fault.Code == "" || j.Fault.Reason == "") {
		t.Fatalf("no cause in %+v", j.Fault)
	}
	if j.Fault == nil && (j.Rules.Solver.Check(j.Maze) != nil || strings.HasSuffix(j.Maze, "\n")) {
		t.Fatalf("%q was passed as valid", j.Maze)
	}
}

// FuzzFile also checks that the shortcuts, which need whole blocks of input,
// agree with reading a byte at a time.
func FuzzFile(f *testing.F) {
	for i, c := range forms {
		f.Add(c.content, uint8(i))
	}
	f.Fuzz(func(t *testing.T, content string, preset uint8) {
		rules := []string{"classic", "letters", "zelda", "maze-dataset"}[preset%4]
		jobs, _ := read(t, rules, strings.NewReader(content))
		for _, j := range jobs {
			sound(t, j)
		}
		if strings.ContainsAny(content, "[{\x00\x1f") {
			return // what kind of file it is may depend on how much has arrived
		}
		if slow, _ := read(t, rules, iotest.OneByteReader(strings.NewReader(content))); brief(slow) != brief(jobs) {
			t.Fatalf("in blocks %q, in bytes %q", brief(jobs), brief(slow))
		}
	})
}

func FuzzMessage(f *testing.F) {
	for _, c := range forms {
		f.Add([]byte(c.content))
	}
	f.Add([]byte(`{"id":"\ud800","batch":7,"maze":[["0",1]],"meta":[1e999999],"rules":{"start":"0","exit":"1","keys":"ab","doors":"A"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		jobs := Message(data)
		if len(jobs) == 0 {
			t.Fatal("a message must leave a row")
		}
		for _, j := range jobs {
			sound(t, j)
		}
	})
}

// readAs reads content as if it were that of a file in testdata.
func readAs(t *testing.T, path string, o file.Options, content []byte) (jobs []job.Job) {
	t.Helper()
	o.Batch = "b"
	enough := errors.New("enough") // a few bytes may rightly unpack to millions of jobs
	w := walk{Reader: Reader{Options: o, Notice: func(string) {}}, formats: newFormats(), emit: func(j job.Job) error {
		jobs = append(jobs, j)
		if len(jobs) == 1000 {
			return enough
		}
		return nil
	}}
	if err := w.stream(&file.File{Name: "f", ID: "f", Path: "testdata/" + path}, bytes.NewReader(content)); err != nil && !errors.Is(err, enough) {
		t.Fatal(err)
	}
	return jobs
}

// fuzzFormat starts from some samples, and reads each change with and without some flags.
func fuzzFormat(f *testing.F, pattern string, flags ...string) {
	var path string
	for name, content := range samples(f, pattern) {
		path = max(path, name)
		f.Add(content, true)
	}
	f.Fuzz(func(t *testing.T, content []byte, withFlags bool) {
		var o file.Options
		if withFlags {
			o = options(t, flags...)
		}
		for _, j := range readAs(t, path, o, content) {
			sound(t, j)
		}
	})
}

func FuzzNumPy(f *testing.F)    { fuzzFormat(f, "arrays/*.npy", "tiles="+arrayTiles, "width=2") }
func FuzzPrinted(f *testing.F)  { fuzzFormat(f, "arrays/*.txt", "tiles="+arrayTiles) }
func FuzzLDtk(f *testing.F)     { fuzzFormat(f, "ldtk/*.ldtk", "tiles="+ldtkTiles) }
func FuzzMovingAI(f *testing.F) { fuzzFormat(f, "movingai/*", "with=start_at=0,0", "with=exit_at=0,1") }
func FuzzParquet(f *testing.F) {
	fuzzFormat(f, "tables/*.parquet", "maze=level.cells", "tiles="+arrayTiles)
}

func FuzzTiled(f *testing.F) {
	objects := at("Player", 0, 0) + outline("polygon", "1,1 30,2 5,20") + outline("polyline", "0,9 30,2") + box("Exit", 3, 4, 20, 9, "<ellipse/>")
	f.Add([]byte(strings.ReplaceAll(level("..#/...", objects), "Fence", "Pit")), true)
	fuzzFormat(f, "tiled/*.tm?", "tiles="+tiledTiles)
}

func FuzzBlanks(f *testing.F) {
	f.Add([]byte(",0,1\n\"\",#,\n,,\n"), true)
	fuzzFormat(f, "arrays/*.csv", "preset=binary", `tiles={"": "0", "Wall": "1", "*": "0"}`)
}

func FuzzTable(f *testing.F) {
	for _, c := range shapes {
		if len(c.content) < 200 {
			f.Add([]byte(c.content), false)
		}
	}
	fuzzFormat(f, "*/*.csv", "maze=grid", "answer=a.0", "rules.wall=name", "tiles="+arrayTiles)
}

// A map must read back as it prints, since a reason's command has it.
func FuzzTiles(f *testing.F) {
	f.Add(strings.TrimPrefix(numberTiles, "tiles="), "5.0")
	f.Fuzz(func(t *testing.T, text, cell string) {
		given, err := tiles.Parse([]byte(text))
		if err != nil {
			return
		}
		again, err := tiles.Parse([]byte(given.String()))
		if token := tiles.Token(cell); err != nil || again.Under(&job.Classic().Rules).Symbol(token) != given.Under(&job.Classic().Rules).Symbol(tiles.Token(token)) {
			t.Fatalf("%s reads back as %v, %v", given, again, err)
		}
	})
}

// FuzzPNG mends the checksums, which nearly every change would break, and packs the pixels itself.
func FuzzPNG(f *testing.F) {
	for _, colourType := range []byte{0, 2, 3, 4, 6} {
		f.Add([]byte{0, 0, 0, 2, 0, 0, 0, 2, 8, colourType, 0, 0, 0}, []byte("\x00\xff\x00\xff\x00\x00"), []byte(nil), make([]byte, 2+4*map[byte]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colourType]), colourType)
	}
	f.Fuzz(func(t *testing.T, header, palette, transparency, pixels []byte, cell uint8) {
		var packed bytes.Buffer
		packer := zlib.NewWriter(&packed)
		_, _ = packer.Write(pixels)
		_ = packer.Close()
		content := []byte("\x89PNG\r\n\x1a\n")
		for i, data := range [][]byte{header, palette, transparency, packed.Bytes(), nil} {
			if name := "IHDRPLTEtRNSIDATIEND"[4*i:][:4]; len(data) > 0 || name == "IEND" {
				chunk := append([]byte(name), data...)
				content = append(binary.BigEndian.AppendUint32(content, uint32(len(data))), chunk...)
				content = binary.BigEndian.AppendUint32(content, crc32.ChecksumIEEE(chunk))
			}
		}
		o := options(t, colourTiles)
		o.Cell = int(cell % 4)
		for _, j := range readAs(t, "", o, content) {
			sound(t, j)
		}
	})
}

// fuzzText also checks that a maze, once read, reads as itself.
func fuzzText(f *testing.F, flags ...string) {
	f.Fuzz(func(t *testing.T, content string, choice uint8) {
		o := options(t, strings.Fields(flags[int(choice)%len(flags)])...)
		for _, j := range readAs(t, "", o, []byte(content)) {
			if sound(t, j); j.Fault != nil {
				continue
			}
			if again, fault := Maze(j.Maze, j.Rules); again != j.Maze || fault != nil {
				t.Fatalf("%q reads back as %q, %v", j.Maze, again, fault)
			}
		}
	})
}

func fuzzLattices(f *testing.F, areTokens bool) {
	for i, c := range lattices {
		if strings.Contains(c.content, "<ADJ") == areTokens {
			f.Add(c.content, uint8(i))
		}
	}
	fuzzText(f, "preset=micromouse", "preset=micromouse width=3", "preset=dungeon with=walls=between", "preset=classic")
}

func FuzzDrawings(f *testing.F) { fuzzLattices(f, false) }
func FuzzTokens(f *testing.F)   { fuzzLattices(f, true) }

func FuzzCollections(f *testing.F) {
	for i, c := range collections {
		f.Add(c.content, uint8(i))
	}
	fuzzText(f, "preset=sokoban", "preset=sokoban pad=#", "preset=classic pad=#")
}
