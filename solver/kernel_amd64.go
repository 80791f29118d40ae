//go:build !purego

package solver

import "golang.org/x/sys/cpu"

func sweep(front *half, unvisited, phase, marks plane, color, now, end int) (time int, hits uint32, alive bool) {
	if !cpu.X86.HasAVX2 {
		return sweepGo(front, unvisited, phase, marks, color, now, end)
	}
	return sweepAVX2(front, (*foldedPlane)(unvisited), (*foldedPlane)(phase), (*foldedPlane)(marks), color, now, end)
}

func differ(cells *[64]byte, wall, floor byte) (notWall, notFloor uint64) {
	if !cpu.X86.HasAVX2 {
		return differGo(cells, wall, floor)
	}
	return differAVX2(cells, wall, floor)
}

//go:noescape
func sweepAVX2(front *half, unvisited, phase, marks *foldedPlane, color, now, end int) (time int, hits uint32, alive bool)

//go:noescape
func differAVX2(cells *[64]byte, wall, floor byte) (notWall, notFloor uint64)
