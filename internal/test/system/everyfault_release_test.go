//go:build release

package system

import (
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestEveryFaultInACluster(t *testing.T) { testEveryFault(t, testkit.Binary, 3) }

func TestEveryFaultWithTheRaceDetector(t *testing.T) { testEveryFault(t, testkit.RaceDetecting, 1) }
