package input

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// testdata/make.py saves the arrays, the tables and the maps of Tiled with the real programs.
const (
	arrayTiles = `{"0": ".", "-1": "#", "20": "0", "21": "1", "30": "a", "31": "A"}`
	tiledTiles = `{"Walls": "#", "Key": "b", "Player": "0", "Exit": "1", "Door.blue": "B", "Door": "A", "Pit": "#"}`
	ldtkTiles  = `{"rock": "#", "3": "1", "Player": "0", "Item.Key": "a"}`
)

// options takes flags as NAME=VALUE. A name that is no flag's is a job's field.
func options(t testing.TB, flags ...string) (o file.Options) {
	t.Helper()
	for _, flag := range flags {
		var err error
		switch name, value, _ := strings.Cut(flag, "="); name {
		case "preset":
			o.Rules = `"` + value + `"`
		case "tiles":
			o.Tiles, err = tiles.Parse([]byte(value))
		case "width":
			_, err = fmt.Sscan(value, &o.Width)
		case "cell":
			_, err = fmt.Sscan(value, &o.Cell)
		case "pad":
			o.Pad = value
		case "first-row":
			o.FirstRow = file.FirstRow(value)
		case "extract":
			err = o.AddExtract(value)
		case "grade":
			field, value, _ := strings.Cut(value, "=")
			o.Grade = append(o.Grade, job.Setting{Field: field, Value: value})
		case "with":
			field, value, _ := strings.Cut(value, "=")
			o.With = append(o.With, job.Setting{Field: field, Value: value})
		default:
			o = o.WithField(name, value)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return o
}

func readPath(t *testing.T, path string, flags ...string) (jobs []job.Job, notices []string) {
	t.Helper()
	r := Reader{Options: options(t, flags...), RelativeIDs: true, Notice: func(text string) { notices = append(notices, text) }}
	source, err := r.Source([]string{filepath.Join("testdata", path)})
	if err == nil {
		err = source(func(j job.Job) error { jobs = append(jobs, j); return nil })
	}
	if err != nil {
		t.Fatal(err)
	}
	return jobs, notices
}

func samples(t testing.TB, pattern string) map[string][]byte {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
	contents := map[string][]byte{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		contents[strings.TrimPrefix(path, "testdata/")] = content
	}
	if len(contents) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return contents
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func wantReason(t *testing.T, j job.Job, part string) {
	t.Helper()
	if j.Fault == nil || !strings.Contains(j.Fault.Reason, part) {
		t.Errorf("%s: got %+v, want a reason with %q", j.ID, j.Fault, part)
	}
}

func TestArraysOfNumPy(t *testing.T) {
	for path := range samples(t, "arrays/*") {
		want := clean
		if strings.Contains(path, "stack") {
			want += " + 1A.0/##a."
		}
		jobs, _ := readPath(t, path, "tiles="+arrayTiles)
		wantEqual(t, path, brief(jobs), want)

		jobs, _ = readPath(t, path)
		wantReason(t, jobs[0], `"-1": ""`)
	}
}

func TestParquet(t *testing.T) {
	for _, codec := range []string{"snappy", "zstd", "gzip"} {
		jobs, _ := readPath(t, "tables/"+codec+".parquet")
		wantEqual(t, codec, brief(jobs), clean+" + 01 + <bad_job>")
		wantEqual(t, "ids", jobs[0].ID+jobs[2].ID, "onethree")
		wantEqual(t, "answers", fmt.Sprintf("%q %v", *jobs[0].Answer, jobs[1].Missing), `"" true`)
		wantEqual(t, "meta", jobs[0].Meta, `{"at":"2024-01-02T03:04:05","price":-1.25,"score":0.5,"tags":{"a":1},"runs":[{"steps":[1,null]},{"steps":[]}]}`)
		wantEqual(t, "meta", jobs[1].Meta, `{"at":null,"price":null,"score":null,"tags":{},"runs":[]}`)
		wantReason(t, jobs[2], `parquet, record 3: the job has no "maze"`)
	}
	jobs, _ := readWith(t, file.Options{}, bytes.NewReader(samples(t, "tables/zstd.parquet")["tables/zstd.parquet"]))
	wantEqual(t, "from a pipe", brief(jobs), clean+" + 01 + <bad_job>")

	jobs, _ = readPath(t, "tables/bomb.parquet")
	wantEqual(t, "a bomb", brief(jobs), "<too_large>")
}

func TestTypesOfArrow(t *testing.T) {
	for _, column := range []string{"level.cells", "halves"} {
		jobs, _ := readPath(t, "tables/tensor.parquet", "maze="+column, "tiles="+arrayTiles)
		wantEqual(t, column, jobs[0].ID+" "+brief(jobs), "17 "+clean)
	}
}

// bareSnappy writes nothing for nothing, as Parquet's library for Java has done.
type bareSnappy struct{ compress.Codec }

func (c bareSnappy) Encode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst[:0], nil
	}
	return c.Codec.Encode(dst, src)
}

func TestAPageOfNulls(t *testing.T) {
	type row struct {
		Maze  string   `parquet:"maze"`
		Score *float64 `parquet:"score"`
	}
	var table bytes.Buffer
	if err := parquet.Write(&table, []row{{Maze: "01"}}, parquet.DataPageVersion(2), parquet.Compression(bareSnappy{&parquet.Snappy})); err != nil {
		t.Fatal(err)
	}
	jobs, _ := readWith(t, file.Options{}, &table)
	wantEqual(t, "job", brief(jobs)+jobs[0].Meta, `01{"score":null}`)
}

func TestAScenarioOnWater(t *testing.T) {
	writeFiles(t, map[string]string{
		"testdata/lake.map":  "type octile\nheight 1\nwidth 3\nmap\nWW.\n",
		"testdata/lake.scen": "version 1\n0 lake.map 3 1 0 0 1 0 1\n0 lake.map 3 1 0 0 2 0 2\n",
	})
	jobs, _ := readPath(t, "lake.scen")
	result, err := jobs[0].Rules.Solver.Solve(t.Context(), jobs[0].Maze, solver.Options{})
	wantEqual(t, "route", fmt.Sprint(result.Route, err), "R<nil>")
	wantReason(t, jobs[1], "starts on water and ends off it")
}

func TestAdviceNamesTheColumnOfTheMaze(t *testing.T) {
	for path, column := range map[string]string{"tables/nested.parquet": "level.cells", "tables/printed-cells.csv": "grid"} {
		jobs, _ := readPath(t, path)
		wantReason(t, jobs[0], ": mazeq solve --field maze="+column+" testdata/"+path)

		jobs, _ = readPath(t, path, "maze="+column, "tiles="+arrayTiles)
		wantEqual(t, path, brief(jobs), clean)
	}
}

func TestTiled(t *testing.T) {
	jobs, notices := readPath(t, "tiled", "tiles="+tiledTiles)
	wantEqual(t, "maps", len(jobs), 9)
	for _, j := range jobs {
		wantEqual(t, j.ID, brief([]job.Job{j}), "#####/0.Bb1/##..1")
	}
	wantEqual(t, "notices", strings.Join(notices, "\n"),
		"skipped testdata/tiled/parts/door.tx: a template of Tiled\nskipped testdata/tiled/parts/things.tsx: a tileset of Tiled")

	jobs, notices = readPath(t, "tiled/csv.tmx", `tiles={"2": "c", "Walls": "#", "Player": "0", "*": "f", "Lava": "A"}`)
	wantEqual(t, "ids and *", brief(jobs), "#####/0ffcf/#ffff")
	wantEqual(t, "notices", strings.Join(notices, "\n"), `--tiles: nothing matched "Lava"`)

	jobs, _ = readPath(t, "tiled/csv.tmj")
	wantReason(t, jobs[0], `mazeq solve --tiles '{"Walls": "", "Key": "", "Player": "", "Door": "", "Exit": "", "Pit": ""}' testdata/tiled/csv.tmj`)
}

func TestLDtk(t *testing.T) {
	jobs, notices := readPath(t, "ldtk", "tiles="+ldtkTiles)
	wantEqual(t, "mazes", brief(jobs), "##.a11/##0.11 + <bad_job> + 01#")
	wantEqual(t, "ids", jobs[0].ID+" "+jobs[1].ID+" "+jobs[2].ID, "world.ldtk#Above/Start world.ldtk#Lost world.ldtk#Below/Start")
	wantReason(t, jobs[1], "cannot read testdata/ldtk/world/Lost.ldtkl")
	wantEqual(t, "notices", len(notices), 1)
}

func TestMovingAI(t *testing.T) {
	jobs, notices := readPath(t, "movingai")
	wantEqual(t, "mazes", brief(jobs), "<bad_rules> + .T./... + <bad_shape> + <bad_job> + <bad_job> + .T./...")
	wantReason(t, jobs[0], "mazeq solve --with start_at=ROW,COLUMN --with exit_at=ROW,COLUMN testdata/movingai/alone.map")
	wantEqual(t, "ends", jobs[1].Rules.StartAt+" "+jobs[1].Rules.ExitAt, "0,2 1,0")
	wantEqual(t, "meta", jobs[1].Meta, `{"bucket":1,"diagonal_length":2.41421}`)
	wantEqual(t, "notices", strings.Join(notices, "\n"), "skipped testdata/movingai/yard.map: a map, which is read through its scenarios")

	jobs, _ = readPath(t, "movingai/yard.map", "with=start_at=0,0", "with=exit_at=0,2")
	wantEqual(t, "a map", brief(jobs), ".T./...")
}

// Wherever a file with an end of its own is cut, that must show.
func TestCutFiles(t *testing.T) {
	for _, pattern := range []string{"arrays/*.npy", "arrays/stack-repr.txt", "tables/snappy.parquet", "tiled/gzip.tm?", "ldtk/*.ldtk"} {
		for path, content := range samples(t, pattern) {
			end := len(bytes.TrimSuffix(bytes.TrimSuffix(content, []byte("\n")), []byte(", dtype=int8)")))
			for size := 1; size < end; size += 1 + size/64 {
				jobs := readAs(t, path, options(t, "tiles="+arrayTiles), content[:size])
				if !slices.ContainsFunc(jobs, func(j job.Job) bool { return j.Fault != nil }) {
					t.Fatalf("%s, cut to %d bytes, gives %q", path, size, brief(jobs))
				}
			}
		}
	}
}
