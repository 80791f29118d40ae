package reach

// A nodeSet is a set of nodes that empties in time proportional to its size.
type nodeSet struct {
	member []bool
	list   []node
}

func (m *Map) newSet() nodeSet { return nodeSet{member: make([]bool, len(m.cells))} }

func (s *nodeSet) has(n node) bool { return s.member[n] }

func (s *nodeSet) add(n node) {
	if !s.member[n] {
		s.member[n], s.list = true, append(s.list, n)
	}
}

func (s *nodeSet) clear() {
	for _, n := range s.list {
		s.member[n] = false
	}
	s.list = s.list[:0]
}

// flood makes s the nodes that some edges lead to from first, first included.
func (s *nodeSet) flood(edges *adjacency, first node, passes func(from, to node) bool) {
	s.clear()
	s.add(first)
	for i := 0; i < len(s.list); i++ {
		from := s.list[i]
		for _, to := range edges.of(from) {
			if !s.member[to] && passes(from, to) {
				s.add(to)
			}
		}
	}
}
