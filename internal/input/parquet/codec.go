package parquet

import (
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
)

// codecs take no bytes for no bytes. That is how some writers leave a page of
// version 2 whose values are all null, and the library's own call it damaged.
var codecs = parquet.FileCompressionCodecs(
	emptyOr{&parquet.Snappy}, emptyOr{&parquet.Gzip}, emptyOr{&parquet.Brotli}, emptyOr{&parquet.Zstd}, emptyOr{&parquet.Lz4Raw})

type emptyOr struct{ compress.Codec }

func (c emptyOr) Decode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst[:0], nil
	}
	return c.Codec.Decode(dst, src)
}
