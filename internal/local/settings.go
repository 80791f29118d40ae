package local

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	mathrand "math/rand/v2"
	"net"
	"os"

	"github.com/go-json-experiment/json"
)

// settings are made once for a folder, and only its owner can read them.
type settings struct {
	NATSPort         int    `json:"nats_port"`
	NATSPassword     string `json:"nats_password"`
	PostgresPort     int    `json:"postgres_port"`
	PostgresPassword string `json:"postgres_password"` // of the role mazeq
	AdminPassword    string `json:"admin_password"`    // of the superuser postgres
}

var errNotSettings = errors.New("not the settings that mazeq writes")

func (s settings) natsURL() string {
	return fmt.Sprintf("nats://mazeq:%s@127.0.0.1:%d", s.NATSPassword, s.NATSPort)
}

func (s settings) databaseURL() string {
	return fmt.Sprintf("postgres://mazeq:%s@127.0.0.1:%d/mazeq?sslmode=disable", s.PostgresPassword, s.PostgresPort)
}

// readSettings takes only a file with every field and no other. Its name is a
// common one, and what passes for the settings may be written over.
func (f folder) readSettings() (s settings, err error) {
	file, err := os.Open(f.path(settingsFile))
	if err != nil {
		return s, err
	}
	defer file.Close()
	if json.UnmarshalRead(file, &s, json.RejectUnknownMembers(true)) != nil || s.NATSPort == 0 || s.PostgresPort == 0 ||
		s.NATSPassword == "" || s.PostgresPassword == "" || s.AdminPassword == "" {
		return s, fmt.Errorf("%s is %w", file.Name(), errNotSettings)
	}
	return s, nil
}

// ensureSettings returns the folder's settings. A port changes only if
// something else has taken it.
func (f folder) ensureSettings(notice func(string)) (settings, error) {
	old, err := f.readSettings()
	s := old
	if errors.Is(err, fs.ErrNotExist) {
		s = settings{NATSPassword: rand.Text(), PostgresPassword: rand.Text(), AdminPassword: rand.Text()}
	} else if err != nil {
		return s, err
	}
	for _, port := range []*int{&s.NATSPort, &s.PostgresPort} {
		if *port != 0 && portIsFree(*port) {
			continue
		}
		taken := *port
		if *port, err = FreePort(); err != nil {
			return s, err
		}
		if taken != 0 {
			notice(fmt.Sprintf("port %d is in use, so a local server moves to %d and its URL changes", taken, *port))
		}
	}
	if s == old {
		return s, nil
	}
	return s, f.writeSettings(s)
}

// writeSettings is all or nothing, even on a power cut: the data cannot be
// opened without the passwords.
func (f folder) writeSettings(s settings) error {
	file, err := os.CreateTemp(string(f), ".settings-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.MarshalWrite(file, s), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), f.path(settingsFile))
}

// FreePort returns a free loopback port from below the range that the system
// hands to outgoing connections, so that it is likely to be free next time too.
func FreePort() (int, error) {
	for range 100 {
		if port := 15000 + mathrand.IntN(17000); portIsFree(port) {
			return port, nil
		}
	}
	return 0, errors.New("cannot listen on 127.0.0.1")
}

func portIsFree(port int) bool {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	return err == nil && listener.Close() == nil
}
