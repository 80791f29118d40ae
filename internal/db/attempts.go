package db

import (
	"context"
	"crypto/rand"

	"github.com/mazeq/mazeq/internal/job"
)

// An Attempt is one try at solving a job with nothing else running. It is
// written down beforehand and struck out afterwards, so one that stays is a
// death that no other job can be blamed for.
type Attempt struct {
	batch, id string
	digest    [16]byte
	name      string
}

// NewAttempt returns an attempt at a job.
func NewAttempt(j *job.Job) Attempt {
	return Attempt{j.Batch, j.ID, j.Digest(), rand.Text()}
}

const byJob = " FROM mazeq.attempts WHERE (batch, id, digest) = ($1, $2, $3)"

// BeginAttempt writes an attempt down, and returns how many others never finished.
func (d *DB) BeginAttempt(ctx context.Context, a Attempt) (deaths int, err error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	err = d.pool.QueryRow(ctx, `
		WITH begun AS (INSERT INTO mazeq.attempts VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING)
		SELECT count(*)`+byJob+" AND attempt <> $4", a.batch, a.id, a.digest, a.name).Scan(&deaths)
	return deaths, wrap("record an attempt", err)
}

// WithdrawAttempt strikes out one attempt.
func (d *DB) WithdrawAttempt(ctx context.Context, a Attempt) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := d.pool.Exec(ctx, "DELETE"+byJob+" AND attempt = $4", a.batch, a.id, a.digest, a.name)
	return wrap("withdraw an attempt", err)
}

// ClearAttempts strikes out every attempt at the same job.
func (d *DB) ClearAttempts(ctx context.Context, a Attempt) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := d.pool.Exec(ctx, "DELETE"+byJob, a.batch, a.id, a.digest)
	return wrap("clear attempts", err)
}
