//go:build !purego

package solver

import "golang.org/x/sys/cpu"

// Each of these runs assembly if the CPU has AVX2, or else its twin in Go.

func sweep(front *half, unvisited, phase, marks plane, color, now, end int) (time int, hits uint32, alive bool) {
	if !cpu.X86.HasAVX2 {
		return sweepGo(front, unvisited, phase, marks, color, now, end)
	}
	return sweepAVX2(front, unvisited, phase[:len(unvisited)], marks[:len(unvisited)], color, now, end)
}

func sortRows(rows []sortedRow, grid []byte, stride int, wall, floor byte) {
	if !cpu.X86.HasAVX2 {
		sortRowsGo(rows, grid, stride, wall, floor)
		return
	}
	sortRowsAVX2(rows, &grid[:(len(rows)-1)*stride+64][0], stride, wall, floor)
}

func (s *asciiSet) holdsAll(text string) bool {
	if !cpu.X86.HasAVX2 || len(text) < 32 {
		return s.holdsAllGo(text)
	}
	return holdsAllAVX2(s, text)
}

func (p plane) add(other plane) {
	if !cpu.X86.HasAVX2 || len(other) == 0 {
		p.addGo(other)
		return
	}
	addAVX2(&p[:len(other)][0], &other[0], len(other))
}

func (p plane) remove(other plane) {
	if !cpu.X86.HasAVX2 || len(other) == 0 {
		p.removeGo(other)
		return
	}
	removeAVX2(&p[:len(other)][0], &other[0], len(other))
}

func (p plane) toggle(other plane) {
	if !cpu.X86.HasAVX2 || len(other) == 0 {
		p.toggleGo(other)
		return
	}
	toggleAVX2(&p[:len(other)][0], &other[0], len(other))
}

//go:noescape
func sweepAVX2(front *half, unvisited, phase, marks plane, color, now, end int) (time int, hits uint32, alive bool)

//go:noescape
func sortRowsAVX2(rows []sortedRow, grid *byte, stride int, wall, floor byte)

//go:noescape
func holdsAllAVX2(set *asciiSet, text string) bool

//go:noescape
func addAVX2(p, other *uint64, words int)

//go:noescape
func removeAVX2(p, other *uint64, words int)

//go:noescape
func toggleAVX2(p, other *uint64, words int)
