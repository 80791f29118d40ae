package tally

// Sum adds up some counts.
func Sum(all []Counts) (total Counts) {
	for _, c := range all {
		total = total.Plus(c)
	}
	return total
}
