//go:build !amd64 || purego

package solver

func sweep(front *half, unvisited, phase, marks plane, color, now, end int) (time int, hits uint32, alive bool) {
	return sweepGo(front, unvisited, phase, marks, color, now, end)
}

func differ(cells *[64]byte, wall, floor byte) (notWall, notFloor uint64) {
	return differGo(cells, wall, floor)
}
