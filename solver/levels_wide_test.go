//go:build ci

package solver_test

import "testing"

func TestEveryLargerLevelForEachPairOfMechanics(t *testing.T) {
	tryEveryLevel(t, shape{5, 1}, shape{2, 3})
}

func TestManyRandomLevels(t *testing.T) { tryRandomLevels(t, 3000) }

func TestManyLevelsOfEachFamily(t *testing.T) { tryFamilies(t, 10) }
