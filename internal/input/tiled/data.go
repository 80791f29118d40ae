package tiled

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/mazeq/mazeq/internal/input/file"
)

// chunks returns the tiles of a layer, and how they are packed. A layer of a
// finite map is one chunk.
func (l *layer) chunks() ([]chunk, packing) {
	switch data := l.XMLData; {
	case data != nil && (data.Chunks != nil || strings.TrimSpace(data.Text) == "" && data.Tiles == nil):
		return data.Chunks, data.packing
	case data != nil:
		return []chunk{{Width: l.Width, Height: l.Height, Text: data.Text, Tiles: data.Tiles}}, data.packing
	case l.JSON != nil:
		return []chunk{{Width: l.Width, Height: l.Height, JSON: l.JSON}}, l.packing
	}
	return l.Chunks, l.packing
}

// eachTile calls visit with the place and the global id of each tile of a chunk.
// It unpacks them as it goes, and no further than the chunk's size.
func (c *chunk) eachTile(p packing, visit func(x, y int, gid uint32) error) error {
	next, err := c.ids(p)
	if err != nil {
		return err
	}
	for i := range c.Width * c.Height {
		gid, err := next()
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("it has %d tiles, not %d by %d", i, c.Height, c.Width)
		} else if err != nil {
			return fmt.Errorf("its tiles are damaged: %w", err)
		}
		if err := visit(c.X+i%c.Width, c.Y+i/c.Width, gid); err != nil {
			return err
		}
	}
	if _, err := next(); err == nil {
		return fmt.Errorf("it has more tiles than %d by %d", c.Height, c.Width)
	} else if !errors.Is(err, io.EOF) {
		return fmt.Errorf("its tiles are damaged: %w", err)
	}
	return nil
}

// An idReader returns the next global id, or io.EOF.
type idReader func() (uint32, error)

func (c *chunk) ids(p packing) (idReader, error) {
	switch {
	case c.JSON.Kind() == '[':
		return readCSV(string(c.JSON[1 : len(c.JSON)-1])), nil
	case p.Encoding == "base64":
		text, _ := jsontext.AppendUnquote(nil, c.JSON) // XML has none
		return readBase64(cmp.Or(string(text), c.Text), p.Compression)
	case p.Encoding == "csv":
		return readCSV(c.Text), nil
	case p.Encoding != "":
		return nil, fmt.Errorf("the encoding %.20q is unknown", p.Encoding)
	}
	rest := c.Tiles
	return func() (uint32, error) {
		if len(rest) == 0 {
			return 0, io.EOF
		}
		gid := rest[0].GID
		rest = rest[1:]
		return gid, nil
	}, nil
}

func readCSV(text string) idReader {
	text = strings.TrimSpace(text)
	return func() (uint32, error) {
		if text == "" {
			return 0, io.EOF
		}
		var field string
		field, text, _ = strings.Cut(text, ",")
		gid, err := strconv.ParseUint(strings.TrimSpace(field), 10, 32)
		if err != nil {
			return 0, fmt.Errorf("%.20q is not a tile's id", strings.TrimSpace(field))
		}
		return uint32(gid), nil
	}
}

func readBase64(text, compression string) (_ idReader, err error) {
	data := base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.Join(strings.Fields(text), "")))
	switch compression {
	case "":
	case "gzip":
		data, err = gzip.NewReader(data)
	case "zlib":
		data, err = zlib.NewReader(data)
	case "zstd":
		data, err = zstd.NewReader(data, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(file.MaxBytes))
	default:
		return nil, fmt.Errorf("the compression %.20q is unknown", compression)
	}
	if err != nil {
		return nil, fmt.Errorf("its tiles are damaged: %w", err)
	}
	in := bufio.NewReader(data)
	var id [4]byte
	return func() (uint32, error) {
		_, err := io.ReadFull(in, id[:])
		return binary.LittleEndian.Uint32(id[:]), err
	}, nil
}
