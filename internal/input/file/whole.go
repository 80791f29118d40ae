package file

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

// MaxBytes limits whatever has to be held whole. It fits the largest maze as
// an array of arrays of cells.
const MaxBytes = 8 * solver.MaxCells

// ReadAll reads to the end, but refuses to hold more than MaxBytes.
func ReadAll(in io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, TooLarge("it is past the limit of %d bytes", MaxBytes)
	}
	return data, err
}

// ReadText returns the whole of a file, decoded as that of a maze would be.
func ReadText(path string) ([]byte, error) {
	raw, err := os.Open(path)
	if err != nil {
		return nil, PathError(err)
	}
	defer raw.Close()
	content, err := open(raw, "")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text, err := ReadAll(content.Text())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// ReadNamed returns the path and the text of a file that the one at from names.
// It must be a regular file, since a device or a pipe might never end.
func ReadNamed(from, name string) (path string, text []byte, err error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.Contains(name, "://") || strings.HasPrefix(name, "//") {
		return "", nil, fmt.Errorf("%.200q is not on the local disk", name)
	}
	path = filepath.FromSlash(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from), path)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", nil, fmt.Errorf("%s is not a regular file", path)
	}
	text, err = ReadText(path)
	return path, text, err
}

// PathError words an error of the file system for the user.
func PathError(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", e.Path, e.Err)
	}
	return err
}

// Ending returns the ending of a path in lower case, under any ".gz".
func Ending(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}
