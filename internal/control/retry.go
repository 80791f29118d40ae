package control

import (
	"context"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

// FailedJobs is the source of a retry: the failed jobs of a batch's newest versions.
// lost is told the id of each that cannot be made again from its row.
func FailedJobs(ctx context.Context, database *db.DB, batch string, lost func(id string)) job.Source {
	return func(emit func(job.Job) error) error {
		for r, err := range database.Failed(ctx, batch) {
			if err != nil {
				return err
			}
			if j, ok := r.Redo(); !ok {
				lost(r.ID)
			} else if err := emit(j); err != nil {
				return err
			}
		}
		return nil
	}
}
