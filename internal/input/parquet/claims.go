package parquet

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/mazeq/mazeq/internal/input/file"
)

// The library allocates whatever a page claims or unpacks to, so each page is
// looked at here before it gets there.

// maxPageValues fits two of the largest maze, written cell by cell.
const maxPageValues = file.MaxBytes / 4

var errFalseClaim = errors.New("a page is not the size that it claims")

// checkPages checks one column of a row group.
func checkPages(data io.ReaderAt, chunk *format.ColumnMetaData, column *parquet.Column) error {
	start := chunk.DataPageOffset
	if chunk.DictionaryPageOffset != 0 {
		start = chunk.DictionaryPageOffset
	}
	in := bufio.NewReader(io.NewSectionReader(data, start, chunk.TotalCompressedSize))
	headers := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(in))
	p := page{codec: chunk.Codec, column: column}
	for seen := int64(0); seen < chunk.NumValues || in.Buffered() > 0; seen += int64(p.values()) {
		p.PageHeader = format.PageHeader{}
		if err := headers.Decode(&p.PageHeader); err != nil {
			return fmt.Errorf("column %q is damaged: %w", column.Name(), err)
		}
		if max(p.CompressedPageSize, p.UncompressedPageSize) > file.MaxBytes || max(p.values(), p.DictionaryPageHeader.V.NumValues) > maxPageValues {
			return file.TooLarge("a page of column %q is past the limit of %d bytes or %d values; write it with a smaller row_group_size",
				column.Name(), file.MaxBytes, maxPageValues)
		}
		if err := p.check(in); err != nil {
			return fmt.Errorf("column %q is damaged: %w", column.Name(), err)
		}
		_, _ = in.Peek(1) // to see whether a page follows
	}
	return nil
}

type page struct {
	format.PageHeader
	codec            format.CompressionCodec
	column           *parquet.Column
	packed, unpacked bytes.Buffer
}

func (p *page) values() int32 {
	return max(p.DataPageHeader.V.NumValues, p.DataPageHeaderV2.V.NumValues)
}

func (p *page) check(in io.Reader) error {
	p.packed.Reset()
	if _, err := io.CopyN(&p.packed, in, int64(p.CompressedPageSize)); err != nil {
		return errFalseClaim
	}
	var runs [][]byte // each in the encoding RLE
	codec, encoding, size := p.codec, p.DataPageHeader.V.Encoding, int(p.UncompressedPageSize)
	if v2 := &p.DataPageHeaderV2.V; p.Type == format.DataPageV2 { // its levels come first, and unpacked
		runs = [][]byte{p.packed.Next(int(v2.RepetitionLevelsByteLength)), p.packed.Next(int(v2.DefinitionLevelsByteLength))}
		encoding, size = v2.Encoding, size-len(runs[0])-len(runs[1])
		if v2.IsCompressed.Valid && !v2.IsCompressed.V {
			codec = format.Uncompressed
		}
	}
	data, err := p.unpack(codec, size)
	if err != nil || p.Type == format.DictionaryPage {
		return err
	}

	body := bytes.NewBuffer(data)
	for i, most := range []int{p.column.MaxRepetitionLevel(), p.column.MaxDefinitionLevel()} {
		switch {
		case most == 0:
		case p.Type == format.DataPageV2:
			err = errors.Join(err, p.checkRuns(runs[i], bits.Len(uint(most))))
		default:
			err = errors.Join(err, p.checkRuns(withLength(body), bits.Len(uint(most))))
		}
	}
	switch encoding {
	case format.RLE:
		return errors.Join(err, p.checkRuns(withLength(body), 1))
	case format.RLEDictionary, format.PlainDictionary: //nolint:staticcheck // files still have it
		width, _ := body.ReadByte() // a page of nulls may have none
		return errors.Join(err, p.checkRuns(body.Bytes(), int(width)))
	}
	return err
}

// withLength takes bytes that have their length before them.
func withLength(body *bytes.Buffer) []byte {
	if body.Len() < 4 {
		return nil
	}
	return body.Next(int(binary.LittleEndian.Uint32(body.Next(4))))
}

// checkRuns refuses runs of values of so many bits that are longer than their page.
func (p *page) checkRuns(runs []byte, width int) error {
	left := uint64(p.values()) + 1024 // writers pad the last run
	for len(runs) > 0 {
		header, n := binary.Uvarint(runs)
		count, size := header>>1, uint64(width+7)/8
		if header&1 == 1 { // groups of eight, packed
			count, size = 8*min(count, left), min(count, left)*uint64(width)
		}
		if n <= 0 || count > left {
			return errFalseClaim
		}
		left -= count
		runs = runs[min(uint64(n)+size, uint64(len(runs))):]
	}
	return nil
}

// unpack stops as soon as the rest of a page proves larger than size.
func (p *page) unpack(codec format.CompressionCodec, size int) (_ []byte, err error) {
	if p.packed.Len() == 0 {
		return nil, nil
	}
	p.unpacked.Reset()
	var stream io.Reader
	switch codec {
	case format.Gzip:
		stream, err = gzip.NewReader(&p.packed)
	case format.Brotli:
		stream = brotli.NewReader(&p.packed)
	case format.Zstd:
		stream, err = zstd.NewReader(bytes.NewReader(p.packed.Bytes()), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(file.MaxBytes))
	case format.Snappy:
		if claimed, err := snappy.DecodedLen(p.packed.Bytes()); err != nil || claimed != size {
			return nil, errFalseClaim
		}
		fallthrough
	default: // LZ4 grows at most 255 times
		p.unpacked.Grow(max(size, 0))
		return parquet.LookupCompressionCodec(codec).Decode(p.unpacked.AvailableBuffer(), p.packed.Bytes())
	}
	if err != nil {
		return nil, err
	}
	n, err := p.unpacked.ReadFrom(io.LimitReader(stream, int64(size)+1))
	if err == nil && n != int64(size) {
		err = errFalseClaim
	}
	return p.unpacked.Bytes(), err
}
