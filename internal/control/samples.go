package control

import (
	"hash/maphash"

	"github.com/mazeq/mazeq/internal/job"
)

// numbered gives the identical answers of a source their samples, in order, so
// that each gets a row and the same source gets the same rows again. A job that
// names its sample keeps it. Each different answer takes some 50 bytes until the end.
func numbered(source job.Source) job.Source {
	return func(emit func(job.Job) error) error {
		seeds := [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
		last := map[[2]uint64]int32{}
		return source(func(j job.Job) error {
			if j.Graded() {
				identity := j.Identity()
				key := [2]uint64{maphash.Comparable(seeds[0], identity), maphash.Comparable(seeds[1], identity)}
				if j.Sample == 0 {
					j.Sample = min(int(last[key])+1, job.MaxSample)
				}
				last[key] = max(last[key], int32(j.Sample))
			}
			return emit(j)
		})
	}
}
