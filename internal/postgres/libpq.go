package postgres

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// pgx sends the settings of libpq that it does not know to the server, which
// refuses the connection. Hosts hand out URLs that have them.

// needless are those that only tune what mazeq does in its own way.
var needless = []string{"fallback_application_name", "gssdelegation", "gsslib", "load_balance_hosts", "sslcompression", "tcp_user_timeout"}

// unsupported are those that choose or vouch for the server, each with the
// values that ask for nothing more than pgx does.
var unsupported = map[string][]string{
	"gssencmode":               {"disable", "prefer"},
	"hostaddr":                 nil,
	"requirepeer":              nil,
	"requiressl":               {"0"},
	"ssl_max_protocol_version": {"TLSv1.3"},
	"ssl_min_protocol_version": {"TLSv1", "TLSv1.1", "TLSv1.2"},
	"sslcrl":                   nil,
	"sslcrldir":                nil,
}

func applyLibpqSettings(config *pgconn.Config) error {
	params := config.RuntimeParams
	for _, name := range needless {
		delete(params, name)
	}
	for name, harmless := range unsupported {
		if value := params[name]; value != "" && !slices.Contains(harmless, value) {
			return fmt.Errorf("the database setting %s=%s is not supported; take it out", name, value)
		}
		delete(params, name)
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
