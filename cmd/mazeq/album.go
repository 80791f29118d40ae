package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// maxStem leaves room in the 255 bytes of a file's name for a number and an ending.
const maxStem = 200

// unsafeInName leaves nothing that leads out of a folder, hides a file or looks like a flag.
var unsafeInName = regexp.MustCompile(`^[.-]|[^\pL\pN._-]`)

// An album is a folder with a file for each maze. It is not safe for concurrent use.
type album struct {
	folder, ending string
	uses           map[string]int // of each stem, in lower case, since some disks tell no cases apart
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return strings.HasSuffix(path, "/") || err == nil && info.IsDir()
}

func newAlbum(folder, ending string) (*album, error) {
	return &album{folder, ending, map[string]int{}}, os.MkdirAll(filepath.Clean(folder), 0o777)
}

// next returns the file for a maze. No two calls return the same.
func (a *album) next(id string) string {
	tail := strings.ToValidUTF8(id[max(0, len(id)-maxStem):], "") // long ids differ at their ends
	stem := cmp.Or(unsafeInName.ReplaceAllString(tail, "_"), "_")
	key := strings.ToLower(stem)
	if a.uses[key]++; a.uses[key] > 1 {
		stem += "~" + strconv.Itoa(a.uses[key])
	}
	return filepath.Join(a.folder, stem+a.ending)
}
