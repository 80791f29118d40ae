//go:build !amd64 || purego

package wave

func sweep(front *half, unvisited, phase, marks Plane, color, now, end int) (time int, hits uint32, alive bool) {
	return sweepGo(front, unvisited, phase, marks, color, now, end)
}

func add(p, other Plane)    { addGo(p, other) }
func remove(p, other Plane) { removeGo(p, other) }
func toggle(p, other Plane) { toggleGo(p, other) }

func (t *tiler) burst(v *Wave, now, end int) (time int, hit bool) { return t.stepPatches(v, now, end) }
