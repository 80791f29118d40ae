package postgres

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// pgx sends the settings of libpq that it does not know to the server, which
// refuses the connection. Hosts hand out URLs that have them.

// needless are those that only tune what mazeq does in its own way.
var needless = []string{"fallback_application_name", "gssdelegation", "gsslib", "load_balance_hosts", "sslcompression", "tcp_user_timeout"}

// unsupported are those that choose or vouch for the server. pgx does not read
// their variables either.
var unsupported = []struct {
	name, variable string
	harmless       []string // the values that ask for nothing more than pgx does
	instead        string
}{
	{"gssencmode", "PGGSSENCMODE", []string{"disable", "prefer"}, "sslmode=verify-full"},
	{"hostaddr", "PGHOSTADDR", nil, "host"},
	{"requirepeer", "PGREQUIREPEER", nil, ""},
	{"requiressl", "PGREQUIRESSL", []string{"0"}, "sslmode=require"},
	{"ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", []string{"TLSv1.3"}, ""},
	{"ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", []string{"TLSv1", "TLSv1.1", "TLSv1.2"}, ""},
	{"sslcrl", "PGSSLCRL", nil, ""},
	{"sslcrldir", "PGSSLCRLDIR", nil, ""},
}

// refuseUnsupported lets a URL or a service outrank a variable, as libpq does.
func refuseUnsupported(params map[string]string) error {
	for _, setting := range unsupported {
		source, remedy := setting.name, "take it out"
		value, given := params[setting.name]
		if !given {
			source, value, remedy = setting.variable, os.Getenv(setting.variable), "unset it"
		}
		if value != "" && !slices.Contains(setting.harmless, value) {
			if setting.instead != "" {
				remedy += ", and use " + setting.instead
			}
			return fmt.Errorf("the database setting %s=%s is not supported; %s", source, value, remedy)
		}
		delete(params, setting.name)
	}
	return nil
}

// refuseRevocations is for the list that libpq reads unasked, wherever it checks a certificate.
func refuseRevocations(config *pgconn.Config) error {
	verifies := func(c *tls.Config) bool { return c != nil && c.RootCAs != nil }
	_, waived := config.RuntimeParams["sslcrl"]
	if waived || !verifies(config.TLSConfig) && !slices.ContainsFunc(config.Fallbacks, func(f *pgconn.FallbackConfig) bool { return verifies(f.TLSConfig) }) {
		return nil
	}
	home, _ := os.UserHomeDir() // without one there is no list
	list := filepath.Join(home, ".postgresql", "root.crl")
	if _, err := os.Stat(list); err == nil && home != "" {
		return fmt.Errorf("the list of revoked certificates in %s is not supported; to connect without it, put an empty sslcrl= in the database URL", list)
	}
	return nil
}

func applyLibpqSettings(config *pgconn.Config) error {
	params := config.RuntimeParams
	for _, name := range needless {
		delete(params, name)
	}
	if err := refuseRevocations(config); err != nil {
		return err
	}
	if err := refuseUnsupported(params); err != nil {
		return err
	}

	numbers := map[string]int{"keepalives": 1}
	for _, name := range []string{"keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"} {
		n, err := strconv.Atoi(cmp.Or(params[name], strconv.Itoa(numbers[name])))
		if err != nil {
			return fmt.Errorf("the database setting %s must be a whole number", name)
		}
		numbers[name] = n
		delete(params, name)
	}
	dialer := &net.Dialer{Timeout: config.ConnectTimeout, KeepAlive: -1, KeepAliveConfig: net.KeepAliveConfig{
		Enable:   numbers["keepalives"] != 0,
		Idle:     time.Duration(numbers["keepalives_idle"]) * time.Second,
		Interval: time.Duration(numbers["keepalives_interval"]) * time.Second,
		Count:    numbers["keepalives_count"],
	}}
	config.DialFunc = dialer.DialContext
	return nil
}
