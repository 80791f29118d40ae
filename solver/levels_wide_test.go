//go:build ci

package solver_test

import "testing"

func TestLargerLevelsForEachPairOfMechanics(t *testing.T) {
	tryEveryLevel(t, 400, shape{5, 1}, shape{2, 3})
}

func TestManyRandomLevels(t *testing.T) { tryRandomLevels(t, 1500) }

func TestManyLevelsOfEachFamily(t *testing.T) { tryFamilies(t, 10) }
