package solver

import (
	"errors"

	"github.com/mazeq/mazeq/solver/internal/budget"
)

// publicError gives the error of a search as Solve documents it.
func publicError(err error) error {
	if exceeded, ok := errors.AsType[*budget.Exceeded](err); ok {
		return &Error{Code: MemoryLimit, Reason: exceeded.Error()}
	}
	return err
}

// forgo marks some facts as unknown if err is a limit, and returns any other error.
func (r *Result) forgo(facts Facts, err error) error {
	if !budget.IsLimit(err) {
		return err
	}
	r.Unknown |= facts
	return nil
}
