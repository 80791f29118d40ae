package solver

import "math"

// A node is the best known way to stand on a landmark with a key set.
type node struct {
	at          int32
	held        keySet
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
	queue queue

	// The index gives 1 + the position of a state's node, or 0. It is a table
	// for up to six kinds of key, and a map for more.
	table  []int32
	sparse map[uint64]int32
}

func (s *states) reset(landmarks, kinds int) {
	s.nodes, s.queue, s.sparse = s.nodes[:0], s.queue[:0], nil
	if kinds <= planeKinds && landmarks <= 1<<10 {
		s.table = zeroed(s.table, landmarks<<planeKinds)
	} else {
		s.sparse = make(map[uint64]int32)
	}
}

func (s *states) find(at int32, held keySet) int32 {
	if s.sparse != nil {
		return s.sparse[uint64(at)<<32|uint64(held)] - 1
	}
	return s.table[at<<planeKinds|int32(held)] - 1
}

func (s *states) improves(n node) bool {
	i := s.find(n.at, n.held)
	return i < 0 || n.steps < s.nodes[i].steps
}

// offer records a node that improves on its state, and queues it with a lower
// bound on the moves that remain.
func (s *states) offer(n node, remaining int32) {
	i := s.find(n.at, n.held)
	if i >= 0 {
		s.nodes[i] = n
	} else {
		i = int32(len(s.nodes))
		s.nodes = append(s.nodes, n)
		if s.sparse != nil {
			s.sparse[uint64(n.at)<<32|uint64(n.held)] = i + 1
		} else {
			s.table[n.at<<planeKinds|int32(n.held)] = i + 1
		}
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
