package search

import "github.com/mazeq/mazeq/internal/maze/play"

// Lost reports whether a level that can be won can also be lost. If so, and if the
// level has [play.PositionNeeds], it returns some position from which no play wins.
func (l Level) Lost() (position *Level, losable bool, err error) {
	if l = l.Unpriced(); l.wonAtOnce() {
		return nil, false, nil
	}
	var lost play.State
	if e := l.first(func(e *engine) bool { return e.trap != nil }); e.lost != nil {
		lost, err = e.lost(l)
	} else {
		var route string
		if route, losable, err = e.trap(l); losable && err == nil {
			lost = l.simple.First()
			for range l.simple.Trace(lost, route) { // which makes the moves in lost
			}
		}
	}
	if lost == nil || !l.Game.Traits.Has(play.PositionNeeds) {
		return nil, losable || lost != nil, err
	}
	there := l.Under(l.simple.Position(lost))
	return &there, true, nil
}
