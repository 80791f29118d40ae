package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/mazeq/mazeq/internal/input/array"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/lattice"
	"github.com/mazeq/mazeq/internal/input/ldtk"
	"github.com/mazeq/mazeq/internal/input/movingai"
	"github.com/mazeq/mazeq/internal/input/npy"
	"github.com/mazeq/mazeq/internal/input/parquet"
	"github.com/mazeq/mazeq/internal/input/pixels"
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
	maps, projects := new(movingai.Shelf), new(tiled.Projects)
	return []format{
		{"a NumPy array", npy.Is, npy.Read},
		{"Parquet", parquet.Is, parquet.Read},
		{"a PNG", pixels.Is, pixels.Read},
		{"", isJPEG, refuse("this is a JPEG, whose colours are not exact; of pictures, only PNG is read")},
		{"", isZip, refuse("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")},
		{"", isBinary, refuse("this is not text in UTF-8, nor in UTF-16 with a byte-order mark; if it is text, save it as UTF-8")},
		{"walls between cells", lattice.Starts, lattice.Read},
		{"an array", array.MayBePicture, array.RefusePicture},
		{"a Tiled map", tiled.IsJSON, projects.ReadMap},
		{"an LDtk project", ldtk.Is, ldtk.Read},
		{"JSON", record.IsJSON, record.ReadJSON},
		{"", plain.IsStrayCollection, (*file.File).StraySokoban},
		{"text", plain.StartsWithMaze, plain.Read}, // whatever format its title may resemble
		{"a Tiled map", tiled.IsXML, projects.ReadMap},
		{"a Moving AI map", movingai.IsMap, maps.ReadMap},
		{"Moving AI scenarios", movingai.IsScenarios, maps.ReadScenarios},
		{"a printed array", array.Is, array.Read},
		{"a table", table.Is, table.Read},
		{"walls between cells", lattice.Is, lattice.Read},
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

func isJPEG(f *file.File) bool { return f.HasMagic("\xff\xd8\xff") }

func isBinary(f *file.File) bool {
	if first, _ := f.Text().Peek(2); bytes.IndexByte(first, 0) >= 0 { // an error comes up again when read
		_, _ = f.Text().Peek(4) // two characters of UTF-16
	}
	start := file.Buffered(f.Text())
	start = start[:min(len(start), 512)]
	zeros := bytes.Count(start, []byte{0})
	return zeros > 8 || zeros > 1 && 3*zeros > len(start) // a stray one spoils only its own maze
}

func refuse(reason string) func(*file.File) error {
	return func(*file.File) error { return errors.New(reason) }
}
