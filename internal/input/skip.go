package input

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
)

// skipReason says what something in a folder is, if it is not meant to hold a maze.
func (r Reader) skipReason(path string, info fs.FileInfo, parents []fs.FileInfo) string {
	name := strings.ToLower(filepath.Base(path))
	switch {
	case name[0] == '.' || name == "__macosx" || name == "thumbs.db" || name == "desktop.ini":
		return "hidden"
	case info == nil:
		return ""
	case info.IsDir():
		if slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
			return "a link to a folder above it"
		}
	case !info.Mode().IsRegular():
		return "not a regular file"
	case os.SameFile(info, r.RulesFile):
		return "the rules"
	case os.SameFile(info, r.TilesFile):
		return "the tiles"
	case isNamed(path, "README"):
		return "a README"
	case isNamed(path, "LICENSE", "LICENCE", "COPYING"):
		return "a licence"
	case file.Ending(name) == ".png" && r.Cell == 0:
		return "a picture, which a folder gives only under --cell"
	case slices.Contains([]string{".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp"}, filepath.Ext(name)):
		return "a picture"
	}
	return ""
}

// isNamed reports whether a word is all of a file's name before its first dot,
// or starts or ends that name in capitals. A level may be called copying-room.
func isNamed(path string, words ...string) bool {
	name := filepath.Base(path)
	stem, _, _ := strings.Cut(name, ".")
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".-_ ", r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.EqualFold(stem, word) || len(parts) > 0 && (parts[0] == word || parts[len(parts)-1] == word)
	})
}
