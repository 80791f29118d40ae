package job

import "github.com/mazeq/mazeq/solver"

// Identify fills in the digest.
func (r *Result) Identify() {
	if r.Status.Answered() || r.Digest == [16]byte{} {
		r.Digest = r.faultlessDigest()
	}
}

// faultlessDigest is that of a result's job, unless the job came with a fault that is not in its maze's rows.
func (r *Result) faultlessDigest() [16]byte {
	j := Job{Rules: r.rules(), Meta: r.Meta, Missing: r.Missing, Grading: r.gradingToDigest(), Sample: r.Sample}
	if r.HasAnswer {
		j.Answer = &r.Answer
	}
	return j.DigestWith(r.MazeHash)
}

func (r *Result) rules() (rules *Rules) {
	if r.Rules != "" {
		rules, _ = ParseRules(r.Rules) // they were checked
	}
	return rules
}

func (r *Result) gradingToDigest() *Grading {
	if r.Grading == "" {
		return nil
	}
	return &Grading{JSON: r.Grading}
}

// Version is the digest of a result's level and grading, whatever its answer and its sample.
// A job that is at fault in another field, such as its meta, is still an answer to
// that level. One whose level could not be read is not, even if its rows could.
func (r *Result) Version() [16]byte {
	if !r.Graded() && r.Sample <= 1 {
		return r.Digest
	}
	level := Job{Rules: r.rules(), Grading: r.gradingToDigest()}
	inAnotherField := r.Code == BadJob || r.Code == solver.TooLarge && r.MazeHash != ""
	if r.Status == Invalid && !inAnotherField && r.Digest != r.faultlessDigest() {
		level.Fault = &Fault{Evidence: string(r.Code)}
	}
	return level.DigestWith(r.MazeHash)
}
