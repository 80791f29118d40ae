package system

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// Each sample is named for its subject, whose label is a stored format too.
func publishSamples(t *testing.T, js jetstream.JetStream, folder string) {
	for _, path := range must(filepath.Glob(folder + "/messages/*")) {
		_, subject, _ := strings.Cut(filepath.Base(path), "_")
		must(js.Publish(t.Context(), subject, must(os.ReadFile(path))))
	}
}

func TestMessagesOfTheSecondFrameOpen(t *testing.T) {
	t.Parallel()
	env, js, db := newServers(t)
	publishSamples(t, js, "testdata/formats/2")
	if got := env.Run(t, "status", "queued"); !strings.Contains(got, "about 6 jobs queued") {
		t.Errorf("status prints:\n%s", got)
	}
	env.Start(t, "worker")
	env.Run(t, "wait", "queued")
	testkit.WantSQL(t, db, "SELECT id, steps, trap_route, left(answer, 9), verdict, meta->>'model' FROM mazeq.results ORDER BY 1, 6",
		"floor|3|NULL|NULL|NULL|NULL", "graded|2|NULL|RRRL|overshoot|one", `graded|2|NULL|["R","R"]|optimal|two`,
		"in parts|2000|NULL|RRRRRRRRR|optimal|NULL", "places|2|NULL|NULL|NULL|NULL", "trap|3|RLL|NULL|NULL|NULL")
}
