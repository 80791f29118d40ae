package input

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
)

const colourTiles = `tiles={"#00FF00": "0", "#ff0000": "1"}`

var inks = map[rune]color.Color{
	'#': color.Black, '.': color.White, '0': color.NRGBA{0, 0xff, 0, 0xff}, '1': color.NRGBA{0xff, 0, 0, 0xff},
	't': color.NRGBA{9, 9, 9, 0}, 'h': color.NRGBA{0, 0, 0, 0x80}, 'g': color.Gray{0xfe},
}

var imageKinds = map[string]func(image.Rectangle) draw.Image{
	"colour":  func(r image.Rectangle) draw.Image { return image.NewNRGBA(r) },
	"16 bits": func(r image.Rectangle) draw.Image { return image.NewNRGBA64(r) },
	"palette": func(r image.Rectangle) draw.Image {
		var palette color.Palette
		for _, symbol := range "#.01thg" {
			palette = append(palette, inks[symbol])
		}
		return image.NewPaletted(r, palette)
	},
}

// painted returns the PNG of some rows, with so many pixels for a cell each way.
func painted(t testing.TB, kind func(image.Rectangle) draw.Image, rows string, side int) []byte {
	t.Helper()
	lines := strings.Split(rows, "/")
	canvas := kind(image.Rect(0, 0, len(lines[0])*side, len(lines)*side))
	for y := range canvas.Bounds().Dy() {
		for x := range canvas.Bounds().Dx() {
			canvas.Set(x, y, inks[rune(lines[y/side][x/side])])
		}
	}
	var saved bytes.Buffer
	if err := png.Encode(&saved, canvas); err != nil {
		t.Fatal(err)
	}
	return saved.Bytes()
}

func TestPictures(t *testing.T) {
	tests := []struct {
		name, rows   string
		side         int
		flags        []string
		want, reason string
	}{
		{"a pixel a cell", "0.#/#.1", 1, []string{colourTiles}, "0.#/#.1", ""},
		{"colours with no entry", "0.#/#.1", 1, nil, "<bad_symbol>", `{"#00ff00": "", "#ff0000": ""}`},
		{"other rules", "..#/#..", 1, []string{"preset=binary"}, "001/100", ""},
		{"the other way round", "0.#1", 1, []string{`tiles={"#00ff00": "0", "#ff0000": "1", "#000000": ".", "#ffffff": "#"}`}, "0#.1", ""},
		{"black and white beat *", "0.#g1", 1, []string{`tiles={"#00ff00": "0", "#ff0000": "1", "*": "a"}`}, "0.#a1", ""},
		{"transparent", "0t1", 1, []string{colourTiles}, "<bad_symbol>", `column 2 is "transparent"`},
		{"transparent with an entry", "0t1", 1, []string{`tiles={"#00ff00": "0", "#ff0000": "1", "transparent": null}`}, "0.1", ""},
		{"half transparent", "0h1", 1, []string{colourTiles}, "<bad_symbol>", `"#00000080"`},
		{"nearly white", "0g1", 1, []string{colourTiles}, "<bad_symbol>", `"#fefefe"`},
		{"no start", ".#.", 1, nil, "<no_start>", "--with start_at="},
		{"enlarged", "0.#/#.1", 6, []string{colourTiles}, "<bad_shape>", "--cell 6"},
		{"enlarged, with the flag", "0.#/#.1", 6, []string{colourTiles, "cell=6"}, "0.#/#.1", ""},
		{"blocks that are not enlarged", "..##/..##", 1, []string{"preset=binary", "cell=1"}, "0011/0011", ""},
		{"a cell that does not fit", "0.#/#.1", 6, []string{colourTiles, "cell=4"}, "<bad_shape>", "does not divide its 18 by 12"},
		{"small marks", "....../.0..1./......", 1, []string{colourTiles, "cell=3"}, "01", ""},
		{"a thin wall", "..#.../.0#.1./..#...", 1, []string{colourTiles, "cell=3"}, "<bad_shape>", "row 1, column 1 has wall on its edge"},
	}
	for _, tt := range tests {
		for name, kind := range imageKinds {
			jobs, _ := readWith(t, options(t, tt.flags...), bytes.NewReader(painted(t, kind, tt.rows, tt.side)))
			wantEqual(t, tt.name+" in "+name, brief(jobs), tt.want)
			if tt.reason != "" {
				wantReason(t, jobs[0], tt.reason)
			}
		}
	}
}

func TestGreyPicturesOnAPipe(t *testing.T) {
	grey := painted(t, func(r image.Rectangle) draw.Image { return image.NewGray(r) }, "..#/#..", 1)
	deep := painted(t, func(r image.Rectangle) draw.Image { return image.NewGray16(r) }, ".#.", 1)
	jobs, _ := readWith(t, options(t, "preset=binary"), bytes.NewReader(bytes.Join([][]byte{grey, deep, grey[:50]}, nil)))
	wantEqual(t, "three pictures", brief(jobs), "001/100 + 010 + <bad_job>")
}

// The header's checksum is left wrong, so the decoder would refuse it in other words.
func TestAPictureIsMeasuredBeforeItIsDecoded(t *testing.T) {
	for side, reason := range map[uint32]string{1<<32 - 1: "limit of 67108864", 8193: "limit of 67108864", 4097: "--cell N"} {
		content := painted(t, imageKinds["colour"], "01", 1)
		binary.BigEndian.PutUint32(content[16:], side)
		binary.BigEndian.PutUint32(content[20:], side)
		jobs, _ := readWith(t, options(t), bytes.NewReader(content))
		wantEqual(t, "a huge claim", brief(jobs), "<too_large>")
		wantReason(t, jobs[0], reason)
	}
}

func TestAFolderGivesPicturesOnlyUnderCell(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string][]byte{"a.txt": []byte("0.1"), "b.PNG": painted(t, imageKinds["colour"], "0#1", 1)} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for cell, want := range map[string]string{"cell=0": "0.1", "cell=1": "0.1 + 0#1"} {
		var jobs []job.Job
		source, err := Reader{Options: options(t, colourTiles, cell)}.Source([]string{folder})
		if err == nil {
			err = source(func(j job.Job) error { jobs = append(jobs, j); return nil })
		}
		if err != nil || brief(jobs) != want {
			t.Errorf("%s: got %s, %v, want %s", cell, brief(jobs), err, want)
		}
	}
}
