package grid

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func FuzzParseCosts(f *testing.F) {
	for _, text := range []string{"~=5,^=3", " =2, ,=3,==4", "é = 1000000", "a=0", "a=1b=2", ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		costs, fault := ParseCosts(text)
		if fault != nil {
			return
		}
		var list []string
		for symbol, cost := range costs {
			if list = append(list, fmt.Sprintf("%c=%d", symbol, cost)); cost < 1 || cost > MaxCost {
				t.Fatalf("%q gives %q the cost %d", text, symbol, cost)
			}
		}
		if again, fault := ParseCosts(strings.Join(list, ",")); fault != nil || !maps.Equal(again, costs) {
			t.Fatalf("%q gives %v, whose list %q gives %v, %v", text, costs, list, again, fault)
		}
	})
}
