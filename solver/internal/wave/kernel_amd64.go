//go:build !purego

package wave

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2

// Each of these runs assembly if the CPU has AVX2, or else its twin in Go.

func sweep(front *half, unvisited, phase, marks Plane, color, now, end int) (time int, hits uint32, alive bool) {
	if !hasVectors {
		return sweepGo(front, unvisited, phase, marks, color, now, end)
	}
	return sweepAVX2(front, unvisited, phase[:len(unvisited)], marks[:len(unvisited)], color, now, end)
}

func add(p, other Plane) {
	if !hasVectors || len(other) == 0 {
		addGo(p, other)
		return
	}
	addAVX2(&p[:len(other)][0], &other[0], len(other))
}

func remove(p, other Plane) {
	if !hasVectors || len(other) == 0 {
		removeGo(p, other)
		return
	}
	removeAVX2(&p[:len(other)][0], &other[0], len(other))
}

func toggle(p, other Plane) {
	if !hasVectors || len(other) == 0 {
		toggleGo(p, other)
		return
	}
	toggleAVX2(&p[:len(other)][0], &other[0], len(other))
}

//go:noescape
func sweepAVX2(front *half, unvisited, phase, marks Plane, color, now, end int) (time int, hits uint32, alive bool)

//go:noescape
func addAVX2(p, other *uint64, words int)

//go:noescape
func removeAVX2(p, other *uint64, words int)

//go:noescape
func toggleAVX2(p, other *uint64, words int)
