package testkit

import (
	"fmt"
	"strings"
)

// HardMaze returns a maze under the all-keys rules that passes any limit: 26
// keys on open ground, which is a travelling salesman's tour.
func HardMaze() string {
	const side = 41
	cells := []byte(strings.Repeat(strings.Repeat(".", side)+"\n", side))
	for i := range 26 {
		cells[(i*i*7+i)%side*(side+1)+(i*11+3)%side] = byte('a' + i)
	}
	cells[side/2*(side+2)] = '@'
	return string(cells[:len(cells)-1])
}

// HardJob returns HardMaze as a job in JSON.
func HardJob(id string) string {
	return fmt.Sprintf(`{"id":%q,"rules":"all-keys","maze":%q}`, id, HardMaze())
}
