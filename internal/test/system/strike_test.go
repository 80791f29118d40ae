package system

import (
	"context"
	"fmt"
	"time"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// mostRounds is how often a fault may be tried until it meets work.
const mostRounds = 6

// A strike is the moment of a fault. It met work if some job was accepted after
// sendingFrom and before it, and was solved only after it.
type strike struct {
	fault
	sendingFrom, at time.Time
}

// strike is called just before the blow.
func (f *fleet) strike() { f.strikes = append(f.strikes, strike{f.causing, f.sendingFrom, time.Now()}) }

// miss is for a fault that can tell by itself that it came too late.
func (f *fleet) miss() { f.missed = append(f.missed, f.causing) }

// awaitMidway returns a moment after the latest submitter has had a message accepted.
func (f *fleet) awaitMidway() {
	testkit.Eventually(f, "the stream has a new message", func() bool {
		ctx, cancel := context.WithTimeout(f.Context(), time.Second)
		defer cancel()
		stream, err := f.js.Stream(ctx, "MAZEQ")
		return err == nil && stream.CachedInfo().State.LastTime.After(f.sendingFrom)
	})
	time.Sleep(f.upTo(40 * time.Millisecond))
}

// takeMisses returns the faults that have met no work since it was last called. The queue must be drained.
func (f *fleet) takeMisses() []fault {
	const inFlight = "SELECT EXISTS (SELECT FROM mazeq.results WHERE submitted_at BETWEEN '%s' AND '%s' AND finished_at > '%[2]s')"
	missed := f.missed
	for _, s := range f.strikes {
		if testkit.SQL(f, f.db, fmt.Sprintf(inFlight, s.sendingFrom.Format(time.RFC3339Nano), s.at.Format(time.RFC3339Nano))) == "f" {
			missed = append(missed, s.fault)
		}
	}
	f.strikes, f.missed = nil, nil
	return missed
}
