package system

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// A standby may lag, and a gate would then judge old rows.
func TestAStandbyAmongTheHostsIsPassedOver(t *testing.T) {
	t.Parallel()
	primary, standby := testkit.Postgres(t), testkit.StartPostgres(t, "fsync=off")
	testkit.SQL(t, standby.URL("postgres"), "ALTER ROLE postgres PASSWORD '"+primary.Password+"'")
	standby.Stop()
	standby.Password = primary.Password
	testkit.Check(t, os.Chmod(testkit.WriteFile(t, standby.Dir, "standby.signal", ""), 0o666))
	testkit.Check(t, standby.Start(t.Context()))

	both := strings.Replace(primary.URL("postgres"), "@", fmt.Sprintf("@127.0.0.1:%d,", standby.Port), 1)
	for url, want := range map[string]int{
		both: primary.Port, both + "&target_session_attrs=prefer-standby": standby.Port, standby.URL("postgres"): standby.Port,
	} {
		if got := (testkit.Env{"DATABASE_URL=" + url}).Run(t, "query", "--format", "csv", "SHOW port"); got != fmt.Sprintf("port\n%d\n", want) {
			t.Errorf("%s gives %q, want %d", url, got, want)
		}
	}
}
