// Package buckets is the priority queue of the searches over states.
package buckets

import "slices"

// A Queue hands out entries by rising cost, and of equal ones the newest, which
// tends to be nearest the goal. Few costs are in use at a time and each has a
// stack, so entries are never compared. The zero value works.
type Queue[T any] struct {
	costs  []int64 // from the highest down
	stacks [][]T   // by those; none is empty
	spare  [][]T
}

// Push adds an entry.
func (q *Queue[T]) Push(cost int64, entry T) {
	i := len(q.costs) - 1
	if i < 0 || q.costs[i] != cost {
		i = q.stackFor(cost)
	}
	q.stacks[i] = append(q.stacks[i], entry)
}

func (q *Queue[T]) stackFor(cost int64) int {
	low, high := 0, len(q.costs)
	for low < high {
		if middle := (low + high) / 2; q.costs[middle] > cost {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(q.costs) || q.costs[low] != cost {
		var stack []T
		if last := len(q.spare) - 1; last >= 0 {
			stack, q.spare = q.spare[last], q.spare[:last]
		}
		q.costs, q.stacks = slices.Insert(q.costs, low, cost), slices.Insert(q.stacks, low, stack)
	}
	return low
}

// IsEmpty reports whether there is nothing to pop.
func (q *Queue[T]) IsEmpty() bool { return len(q.costs) == 0 }

// Pop removes an entry of the least cost.
func (q *Queue[T]) Pop() (cost int64, entry T) {
	last := len(q.costs) - 1
	stack := q.stacks[last]
	cost, entry, q.stacks[last] = q.costs[last], stack[len(stack)-1], stack[:len(stack)-1]
	if len(stack) == 1 {
		q.costs, q.stacks, q.spare = q.costs[:last], q.stacks[:last], append(q.spare, stack[:0])
	}
	return cost, entry
}
