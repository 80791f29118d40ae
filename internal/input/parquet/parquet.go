// Package parquet reads Parquet files that have a job in each row. It holds one
// page of each column at a time.
package parquet

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/record"
	"github.com/mazeq/mazeq/internal/job"
)

// Is reports whether a file starts as Parquet does. The magic number alone
// could be a row of doors, so the first byte of a page or a footer counts too.
func Is(f *file.File) bool { return f.HasMagic("PAR1\x15") || f.HasMagic("PARE\x15") }

// Read reads a table.
func Read(f *file.File) (err error) {
	defer file.Recover(&err)
	data, err := wholeOf(f)
	if err != nil {
		return err
	}
	table, err := parquet.OpenFile(data, data.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), codecs)
	if err != nil {
		return fmt.Errorf("it is cut short or damaged: %w", err)
	}
	r := reader{file: f, records: record.NewReader(f), root: newNode(table.Root())}
	if len(r.root.children) == 0 {
		return errors.New("it has no columns")
	}
	if err := findTensors(table, r.root); err != nil {
		return err
	}
	for i, group := range table.RowGroups() {
		for j, chunk := range table.Metadata().RowGroups[i].Columns {
			if err := checkPages(data, &chunk.MetaData, r.root.leaves[j].column); err != nil {
				return err
			}
		}
		if err := r.readGroup(group); err != nil {
			return err
		}
	}
	return nil
}

// wholeOf gives access to all of a file, since its layout is told at its end.
func wholeOf(f *file.File) (*io.SectionReader, error) {
	if f.Disk == nil {
		data, err := file.ReadAll(f.Bytes)
		if err != nil {
			return nil, fmt.Errorf("from a pipe or from gzip, %w", err)
		}
		return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), nil
	}
	size, err := f.Disk.Seek(0, io.SeekEnd)
	return io.NewSectionReader(f.Disk, 0, size), err
}

type reader struct {
	file    *file.File
	records *record.Reader
	root    *node
	rows    int // so far, in all groups
	row     record.Record
	json    []byte // of the row's values
}

func (r *reader) readGroup(group parquet.RowGroup) error {
	for i, chunk := range group.ColumnChunks() {
		r.root.leaves[i].open(chunk)
		defer r.root.leaves[i].close()
	}
	for range group.NumRows() {
		r.rows++
		if err := r.readRow(); err != nil {
			return fmt.Errorf("at row %d, %w", r.rows, err)
		}
		if r.rows == 1 {
			if err := record.CheckMaze(r.file, r.row); err != nil {
				return err
			}
		}
		if err := r.records.Read(r.row, nil, r.locate); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) locate(fault *job.Fault) {
	fault.Reason = fmt.Sprintf("%s, record %d: %s", r.file.Name, r.rows, fault.Reason)
}

func (r *reader) readRow() (err error) {
	r.row, r.json = r.row[:0], r.json[:0]
	for _, column := range r.root.children {
		value := record.Value{Text: column.takeText()}
		if value.Text == "" {
			start := len(r.json)
			if r.json, err = column.appendField(r.json); err != nil {
				return err
			}
			value.JSON = r.json[start:len(r.json):len(r.json)]
		}
		r.row = append(r.row, record.Column{Name: column.name, Value: value})
	}
	return nil
}
