package local

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// A natsServer is the NATS that runs inside the host.
type natsServer struct {
	folder   folder
	settings settings

	running    *server.Server
	lackedRoom bool // since it started
}

func (n *natsServer) start() error {
	store, log := n.folder.path(natsDir), n.folder.path(natsLog)
	if err := errors.Join(os.MkdirAll(store, 0o700), os.WriteFile(log, nil, 0o600)); err != nil {
		return err
	}
	started, err := server.NewServer(&server.Options{
		ServerName: "mazeq-local", Host: "127.0.0.1", Port: n.settings.NATSPort, Username: "mazeq", Password: n.settings.NATSPassword,
		JetStream: true, StoreDir: store, SyncAlways: true, // the default loses two minutes to a power cut
		NoSigs: true, LogFile: log, Logtime: true,
	})
	if err != nil {
		return err
	}
	n.running, n.lackedRoom = started, n.folder.isFull()
	started.ConfigureLogger()
	started.Start()
	if !started.ReadyForConnections(time.Minute) {
		n.stop()
		return fmt.Errorf("the local NATS did not start; see %s", log)
	}
	return nil
}

func (n *natsServer) stop() { n.running.Shutdown() }

// recoverFromFullDisk restarts NATS once the disk has room again. After one
// failed write NATS refuses all others, and it sizes its store only as it starts.
func (n *natsServer) recoverFromFullDisk() error {
	full := n.folder.isFull()
	writeFailed := strings.Contains(n.running.Healthz(nil).Error, "write error") // it may have been full between two checks
	n.lackedRoom = n.lackedRoom || full || writeFailed
	if full || !n.lackedRoom {
		return nil
	}
	n.stop()
	return n.start()
}
