//go:build !amd64 || purego

package solver

func sweep(front *half, unvisited, phase, marks plane, color, now, end int) (time int, hits uint32, alive bool) {
	return sweepGo(front, unvisited, phase, marks, color, now, end)
}

func sortRows(rows []sortedRow, grid []byte, stride int, wall, floor byte) {
	sortRowsGo(rows, grid, stride, wall, floor)
}

func (s *asciiSet) holdsAll(text string) bool { return s.holdsAllGo(text) }

func (p plane) add(other plane)    { p.addGo(other) }
func (p plane) remove(other plane) { p.removeGo(other) }
func (p plane) toggle(other plane) { p.toggleGo(other) }
