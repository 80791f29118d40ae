package reach

// A nodeSet is a set of nodes that empties in time proportional to its size.
type nodeSet struct {
	member []bool
	list   []node
	visits int // how many nodes it has ever had, as a measure of effort

	inner, outer []node // for rings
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
	s.visits, s.list = s.visits+len(s.list), s.list[:0]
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

// rings is a flood that visits nodes by how many that cost something lie on the
// way to them, the fewest first, for as long as visit returns true.
func (s *nodeSet) rings(edges *adjacency, first []node, costs func(node) bool, visit func(n node, ring int) bool) {
	s.clear()
	s.inner, s.outer = append(s.inner[:0], first...), s.outer[:0]
	for _, n := range first {
		s.add(n)
	}
	for ring := 0; len(s.inner) > 0; ring++ {
		for i := 0; i < len(s.inner); i++ {
			if !visit(s.inner[i], ring) {
				return
			}
			for _, to := range edges.of(s.inner[i]) {
				switch {
				case s.has(to):
				case costs(to):
					s.outer = append(s.outer, to)
				default:
					s.inner = append(s.inner, to)
				}
				s.add(to)
			}
		}
		s.inner, s.outer = s.outer, s.inner[:0]
	}
}
