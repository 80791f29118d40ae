package kept

import (
	"math"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A state is standing on a landmark with a key set.
type state struct {
	at   int32
	held grid.KeySet
}

// A node is the best known way to a state.
type node struct {
	state
	steps       int32
	parent, leg int32
	settled     bool
}

// nodeBytes covers a node, its entries in the index and the queue, and the
// copies made as those grow.
const nodeBytes = 160

// states holds the nodes of a search of landmarks.
type states struct {
	nodes []node
	index map[state]int32
	queue queue
}

func (s *states) reset() {
	s.nodes, s.index, s.queue = s.nodes[:0], make(map[state]int32), s.queue[:0]
}

func (s *states) improves(n node) bool {
	i, known := s.index[n.state]
	return !known || n.steps < s.nodes[i].steps
}

// offer records a node that improves on its state, and queues it with a lower
// bound on the moves that remain.
func (s *states) offer(n node, remaining int32) {
	i, known := s.index[n.state]
	if known {
		s.nodes[i] = n
	} else {
		i = int32(len(s.nodes))
		s.nodes, s.index[n.state] = append(s.nodes, n), i
	}
	s.queue.push(n.steps+remaining, i)
}

// A queue is a binary heap of nodes, least cost first and then the newest,
// which tends to be nearest the goal. container/heap would allocate per entry.
type queue []uint64

func (q *queue) push(cost, node int32) {
	entry := uint64(cost)<<32 | uint64(math.MaxInt32-node)
	heap := append(*q, entry)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2] > entry; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *q = entry, heap
}

func (q *queue) pop() (node int32) {
	heap := *q
	n := len(heap) - 1
	top, last, i := heap[0], heap[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if heap[child+1] < heap[child] { // at worst last, which then stays put
			child++
		}
		if heap[child] >= last {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], *q = last, heap[:n]
	return math.MaxInt32 - int32(uint32(top))
}
