package worker

import (
	"sync/atomic"
	"time"
)

// A worker asks for only as much as it will soon start on. More would keep
// work from other workers; less would leave its pool idle between requests.
const (
	pullAheadTime  = 50 * time.Millisecond
	pullAheadBytes = 8 << 20
	maxPull        = 64

	// quick is the most that a message may take for the next to be pulled ahead.
	quick = 500 * time.Millisecond
)

// A pace is what the pool tells pull, going by the last message that it solved.
type pace struct {
	messages atomic.Int64
	until    atomic.Int64 // when that stops being news, in Unix nanoseconds
}

// observe takes the size of a message, and how long it kept the whole pool busy.
func (p *pace) observe(size int64, elapsed time.Duration) {
	if elapsed > quick {
		p.until.Store(0)
		return
	}
	last, _ := p.want()
	p.messages.Store(min(int64(pullAheadTime/max(1, elapsed)), pullAheadBytes/max(1, size), maxPull, 2*int64(last)))
	p.until.Store(time.Now().Add(quick).UnixNano())
}

// want returns how many messages to ask for, and whether to ask before the pool runs dry.
func (p *pace) want() (messages int, ahead bool) {
	if time.Now().UnixNano() > p.until.Load() {
		return 1, false
	}
	return max(1, int(p.messages.Load())), true
}
