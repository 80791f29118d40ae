package testkit

import (
	"context"
	"slices"
	"testing"
)

// An Owner stands in for a test where there is none, as in an example or a
// benchmark program. It is as much of one as the servers and links need.
type Owner struct {
	testing.TB
	cleanups []func()
}

// Helper does nothing.
func (*Owner) Helper() {}

// Fatal panics.
func (*Owner) Fatal(args ...any) { panic(args) }

// Cleanup adds a call for End to make.
func (o *Owner) Cleanup(do func()) { o.cleanups = append(o.cleanups, do) }

// TempDir returns a folder that End removes.
func (o *Owner) TempDir() string { return Dir(o) }

// End stops whatever was started.
func (o *Owner) End() {
	for _, cleanup := range slices.Backward(o.cleanups) {
		cleanup()
	}
}

// Context never ends, since End stops all that the Owner has.
func (*Owner) Context() context.Context { return context.Background() }
