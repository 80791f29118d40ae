package solver

// analyze fills in the fields of Options.Analyze.
func (w *workspace) analyze(result *Result) error {
	if result.Solved {
		result.NeededKeys = spell(w.keys, w.neededKeys())
	}
	if result.Code == NoExit || result.Code == WalledOff {
		result.OpenSteps = -1
		return nil
	}
	route, err := w.search(w.reduce(doorsOpen))
	result.OpenSteps = len(route)
	return err
}

func (w *workspace) neededKeys() (needed keySet) {
	if w.allKeys {
		return w.keysPresent
	}
	before := w.checkpoint()
	for kind := range (w.keysPresent & (w.doorsPresent | w.exitNeeds)).kinds() {
		if !w.explore(1 << kind).won {
			needed |= 1 << kind
		}
		w.rewind(before)
	}
	return needed
}
