package system

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestLibpqVariablesCountAsTheirSettingsDo(t *testing.T) {
	t.Parallel()
	db := testkit.Database(t)
	for _, c := range []struct{ variable, setting, refused, harmless string }{
		{"PGREQUIRESSL", "requiressl", "1", "0"},
		{"PGGSSENCMODE", "gssencmode", "require", "prefer"},
		{"PGHOSTADDR", "hostaddr", "127.0.0.1", ""},
		{"PGSSLCRL", "sslcrl", "revoked.pem", ""},
		{"PGSSLCRLDIR", "sslcrldir", "revoked", ""},
		{"PGREQUIREPEER", "requirepeer", "postgres", ""},
		{"PGSSLMINPROTOCOLVERSION", "ssl_min_protocol_version", "TLSv1.3", "TLSv1.2"},
		{"PGSSLMAXPROTOCOLVERSION", "ssl_max_protocol_version", "TLSv1.2", "TLSv1.3"},
	} {
		t.Run(c.variable, func(t *testing.T) {
			query := func(inURL, inVariable string) *testkit.Process {
				return testkit.Env{"DATABASE_URL=" + db + inURL, c.variable + "=" + inVariable}.Start(t, "query", "SELECT 1")
			}
			query("&"+c.setting+"="+c.refused, "").Want(t, 2, c.setting+"="+c.refused+" is not supported")
			query("", c.refused).Want(t, 2, c.variable+"="+c.refused+" is not supported")
			query("", c.harmless).Want(t, 0, "")
			query("&"+c.setting+"="+c.harmless, c.refused).Want(t, 0, "")
		})
	}
}

func TestPGHOSTADDRNamesADatabase(t *testing.T) {
	t.Parallel()
	// With NATS named there is no local mode to fall into, wherever the tests run.
	testkit.Env{"NATS_URL=" + testkit.NATS(t), "PGHOSTADDR=127.0.0.1"}.Start(t, "query", "SELECT 1").Want(t, 2, "PGHOSTADDR=127.0.0.1 is not supported")
}

func TestTheDefaultListOfRevokedCertificatesIsNotPassedOver(t *testing.T) {
	t.Parallel()
	home, plain := t.TempDir(), testkit.Database(t)
	authority, _ := selfSigned(t)
	testkit.WriteFile(t, home, ".postgresql/root.crl", "")
	query := func(url string) *testkit.Process {
		return testkit.Env{"HOME=" + home, "DATABASE_URL=" + url}.Start(t, "query", "SELECT 1")
	}
	checked := strings.Replace(plain, "sslmode=disable", "sslmode=prefer&sslrootcert="+authority, 1)
	query(checked).Want(t, 2, "root.crl is not supported")
	query(checked+"&sslcrl=").Want(t, 0, "")
	query(plain).Want(t, 0, "")
}
