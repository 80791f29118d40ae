package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/mazeq/mazeq/internal/input/array"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/ldtk"
	"github.com/mazeq/mazeq/internal/input/movingai"
	"github.com/mazeq/mazeq/internal/input/npy"
	"github.com/mazeq/mazeq/internal/input/parquet"
	"github.com/mazeq/mazeq/internal/input/plain"
	"github.com/mazeq/mazeq/internal/input/record"
	"github.com/mazeq/mazeq/internal/input/table"
	"github.com/mazeq/mazeq/internal/input/tiled"
)

// A format is one way to write mazes down.
type format struct {
	name string

	// matches may look ahead, but consumes nothing.
	matches func(*file.File) bool

	// read emits the file's jobs. Its error becomes one more, an invalid one.
	read func(*file.File) error
}

// newFormats returns the formats in the order in which they are tried. Those
// that read bytes come first, since looking at the text uses the bytes up.
func newFormats() []format {
	maps := new(movingai.Shelf)
	return []format{
		{"a NumPy array", npy.Is, npy.Read},
		{"Parquet", parquet.Is, parquet.Read},
		{"", isZip, refuse("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")},
		{"", isBinary, refuse("this is not a text file")},
		{"a Tiled map", tiled.IsJSON, tiled.Read},
		{"an LDtk project", ldtk.Is, ldtk.Read},
		{"JSON", record.IsJSON, record.ReadJSON},
		{"text", plain.StartsWithMaze, plain.Read}, // whatever format its title may resemble
		{"a Tiled map", tiled.IsXML, tiled.Read},
		{"a Moving AI map", movingai.IsMap, maps.ReadMap},
		{"Moving AI scenarios", movingai.IsScenarios, maps.ReadScenarios},
		{"a printed array", array.Is, array.Read},
		{"a table", table.Is, table.Read},
		{"text", func(*file.File) bool { return true }, plain.Read},
	}
}

func decode(formats []format, f *file.File) error {
	format := formats[slices.IndexFunc(formats, func(format format) bool { return format.matches(f) })]
	err := format.read(f)
	if err != nil && format.name != "" {
		return fmt.Errorf("cannot be read as %s: %w", format.name, err)
	}
	return err
}

func isZip(f *file.File) bool { return f.HasMagic("PK\x03\x04") }

func isBinary(f *file.File) bool {
	start := file.Buffered(f.Text())
	return bytes.Count(start[:min(len(start), 512)], []byte{0}) > 8
}

func refuse(reason string) func(*file.File) error {
	return func(*file.File) error { return errors.New(reason) }
}
