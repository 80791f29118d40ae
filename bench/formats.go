package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"log"
	"os"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/parquet-go/parquet-go"

	"github.com/mazeq/mazeq/internal/gen"
)

// A mazeSet is square mazes of one size.
type mazeSet struct {
	side, count int
	mazes       iter.Seq[string]
}

// A fileFormat is a way to save a set.
type fileFormat struct {
	name  string
	write func(io.Writer, mazeSet)
}

var fileFormats = []fileFormat{
	{"text", writeText},
	{"JSON Lines", writeJSONLines},
	{"CSV table", writeTable},
	{"Parquet", writeParquet},
	{".npy of uint8", func(w io.Writer, set mazeSet) { writeNumPy(w, set, 1) }},
	{".npy of int64", func(w io.Writer, set mazeSet) { writeNumPy(w, set, 8) }},
}

// formats compares each format with text, and text with the release.
func (b *bench) formats() {
	const side, count = 50, 20_000
	paths, s := map[string]string{}, samples{}
	for _, format := range fileFormats {
		paths[format.name] = b.saveAs(format, gen.Mixed, side, count)
		defer os.Remove(paths[format.name])
	}
	for range *rounds {
		released, want := b.timeSolve(b.released(), []string{"solve", "--concurrency", "1"}, paths["text"], count)
		var text float64
		for _, format := range fileFormats {
			cpu, got := b.timeSolve(b.mazeq, format.args(), paths[format.name], count)
			if !bytes.Equal(got, want) {
				log.Panicf("%s gives other answers", format.name)
			}
			if format.name == "text" {
				text = cpu
				s.add("released", released/text)
			}
			s.add(format.name, text/cpu)
			s.add(format.name+" µs", cpu)
		}
	}
	rows := []string{fmt.Sprintf("text, over the release\t%.2f×", s.median("released"))}
	for _, format := range fileFormats {
		rows = append(rows, fmt.Sprintf("%s\t%.2f× (%.1f)", format.name, s.median(format.name), s.median(format.name+" µs")))
	}
	printTable("Formats: the rate of solve at 50×50, over that on text (µs of CPU per maze)", rows...)
}

// streaming shows that memory does not grow with a file. It takes one round.
func (b *bench) streaming() {
	rows := []string{"format\t100,000\t1,000,000\tratio"}
	for _, format := range fileFormats[:5] {
		var peaks [2]float64
		for i, count := range []int{100_000, 1_000_000} {
			path := b.saveAs(format, "scatter", 20, count)
			_, peaks[i] = runWatched(b.command(b.mazeq, append(format.args(), path)...))
			check(os.Remove(path))
		}
		rows = append(rows, fmt.Sprintf("%s\t%.0f\t%.0f\t%.2f×", format.name, peaks[0], peaks[1], peaks[1]/peaks[0]))
	}
	printTable("Streaming: the peak memory of solve in MiB, for so many mazes of 20×20", rows...)
}

// args gives an array its tiles: each cell is the number of its symbol in ASCII.
func (f fileFormat) args() []string {
	args := []string{"solve", "--concurrency", "1"}
	if !strings.HasPrefix(f.name, ".npy") {
		return args
	}
	tiles := map[rune]string{}
	for _, symbol := range "#.01abcdefABCDEF" {
		tiles[symbol] = string(symbol)
	}
	return append(args, "--tiles", string(must(json.Marshal(tiles))))
}

// saveAs writes generated mazes in a format, and returns the path.
func (b *bench) saveAs(format fileFormat, family string, side, count int) string {
	in, out := must(os.Open(b.generate(family, side, count))), must(os.CreateTemp(b.dir, ""))
	defer in.Close()
	defer out.Close()
	text, buffered := bufio.NewReader(in), bufio.NewWriter(out)
	format.write(buffered, mazeSet{side, count, func(yield func(string) bool) {
		maze := make([]byte, side*(side+1))
		for range count {
			must(text.ReadString('\n')) // the header
			must(io.ReadFull(text, maze))
			if !yield(string(maze[:len(maze)-1])) {
				return
			}
		}
	}})
	check(buffered.Flush())
	return out.Name()
}

func writeText(w io.Writer, set mazeSet) {
	for maze := range set.mazes {
		fmt.Fprintf(w, "%d %[1]d\n%s\n", set.side, maze)
	}
}

// A mazeRow has a column for meta, as real tables do.
type mazeRow struct {
	Maze string `parquet:"maze,optional"`
	Seed int    `parquet:"seed,optional"`
}

func writeJSONLines(w io.Writer, set mazeSet) {
	for maze := range set.mazes {
		fmt.Fprintf(w, `{"maze": %q, "meta": {"seed": 1}}`+"\n", maze)
	}
}

func writeTable(w io.Writer, set mazeSet) {
	table := csv.NewWriter(w)
	check(table.Write([]string{"maze", "seed"}))
	for maze := range set.mazes {
		check(table.Write([]string{maze, "1"}))
	}
	table.Flush()
}

// writeParquet keeps to pyarrow's defaults: Snappy, pages of 1 MiB, and one group of rows.
func writeParquet(w io.Writer, set mazeSet) {
	table := parquet.NewGenericWriter[mazeRow](w, parquet.Compression(&parquet.Snappy), parquet.PageBufferSize(1<<20),
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain), parquet.DataPageVersion(1))
	for maze := range set.mazes {
		must(table.Write([]mazeRow{{maze, 1}}))
	}
	check(table.Close())
}

func writeNumPy(w io.Writer, set mazeSet, size int) {
	header := fmt.Sprintf("{'descr': '<u%d', 'fortran_order': False, 'shape': (%d, %d, %[3]d), }\n", size, set.count, set.side)
	must(w.Write(append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)))
	cells := make([]byte, set.side*set.side*size)
	for maze := range set.mazes {
		for i, symbol := range []byte(strings.ReplaceAll(maze, "\n", "")) {
			cells[i*size] = symbol
		}
		must(w.Write(cells))
	}
}
