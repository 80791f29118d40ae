package testkit

import (
	"fmt"
	"strings"
)

// HardMaze returns a maze under the all-keys rules that passes any limit: 26
// keys in dead ends off a hall, which makes a tour with a great many ties. Its
// search takes some 100 MB more each second, so give it a memory limit.
func HardMaze() string {
	const depth = 12
	ends := func(keys string) string { return "#" + strings.Join(strings.Split(keys, ""), "#") + "#\n" }
	shafts := strings.Repeat(ends("............."), depth)
	hall := strings.Repeat(".", 27) + "\n"
	start := hall[:13] + "@" + hall[14:]
	return strings.TrimSpace(ends("abcdefghijklm") + shafts + hall + start + hall + shafts + ends("nopqrstuvwxyz"))
}

// HardJob returns HardMaze as a job in JSON.
func HardJob(id string) string {
	return fmt.Sprintf(`{"id":%q,"rules":"all-keys","maze":%q}`, id, HardMaze())
}
