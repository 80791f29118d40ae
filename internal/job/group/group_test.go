package group

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mazeq/mazeq/internal/job"
)

func TestGroupsKeepOrderAndLimits(t *testing.T) {
	var want, got []string
	broken := errors.New("broken")
	err := Split(t.Context(), func(emit func(job.Job) error) error {
		for i := range 2000 {
			want = append(want, fmt.Sprint(i))
			if err := emit(job.Job{ID: fmt.Sprint(i), Maze: strings.Repeat(".", i%500/499*minGroupBytes)}); err != nil {
				return err
			}
		}
		return broken
	}, func(group []job.Job) error {
		size := 0
		for _, j := range group {
			got, size = append(got, j.ID), size+j.Size()
		}
		if len(group) > 256 || len(group) > 1 && size > minGroupBytes {
			t.Errorf("a group of %d jobs and %d bytes", len(group), size)
		}
		return nil
	})
	if !errors.Is(err, broken) || !slices.Equal(got, want) {
		t.Errorf("got %d jobs and %v; want all 2000 in order, and then the source's error", len(got), err)
	}
}

func TestGroupsGrowWithTheInputUpToALimit(t *testing.T) {
	sent, largest := 0, 0
	err := Split(t.Context(), func(emit func(job.Job) error) error {
		for range 200_000 {
			if err := emit(job.Job{}); err != nil {
				return err
			}
		}
		return nil
	}, func(group []job.Job) error {
		if sent += len(group); len(group) > max(256, sent/64) {
			t.Errorf("a group of %d of the first %d jobs is too large a share", len(group), sent)
		}
		largest = max(largest, len(group))
		return nil
	})
	if err != nil || largest != 1024 {
		t.Errorf("the largest group has %d jobs (%v); want 1024", largest, err)
	}
}

func TestGroupsDoNotWaitForASlowSource(t *testing.T) {
	delivered := make(chan struct{})
	err := Split(t.Context(), func(emit func(job.Job) error) error {
		err := emit(job.Job{})
		<-delivered // for ever, if the lone job waits for a full group
		return err
	}, func([]job.Job) error { close(delivered); return nil })
	if err != nil {
		t.Error(err)
	}
}

func TestASignalEndsAGroupAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock moves only when all wait for it
		start, signal, delivered := time.Now(), make(chan struct{}, 1), make(chan int)
		err := SplitAt(t.Context(), func(emit func(job.Job) error) error {
			for _, want := range []int{1, 3, 2} {
				for range want {
					_ = emit(job.Job{})
				}
				signal <- struct{}{}
				if got := <-delivered; got != want {
					t.Errorf("a group of %d jobs; want %d", got, want)
				}
			}
			return nil
		}, signal, func(group []job.Job) error { delivered <- len(group); return nil })
		if waited := time.Since(start); err != nil || waited > 0 {
			t.Errorf("the groups waited for %v (%v)", waited, err)
		}
	})
}
