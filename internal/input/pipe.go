package input

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// watch tells CaughtUp of each read of a pipe that has to wait. A decoder reads
// on only once it has emitted every job that it is sure of.
func (r Reader) watch(raw io.Reader) io.Reader {
	if r.CaughtUp == nil {
		return raw
	}
	descriptor := -1 // which never has anything waiting
	if file, ok := raw.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return raw
		}
		descriptor = int(file.Fd())
	}
	return watched{raw, int32(descriptor), r.CaughtUp}
}

type watched struct {
	pipe       io.Reader
	descriptor int32
	caughtUp   chan<- struct{}
}

func (w watched) Read(out []byte) (int, error) {
	asked := []unix.PollFd{{Fd: w.descriptor, Events: unix.POLLIN}}
	if _, err := unix.Poll(asked, 0); err != nil || asked[0].Revents&unix.POLLIN == 0 {
		select {
		case w.caughtUp <- struct{}{}:
		default: // the last signal still stands
		}
	}
	return w.pipe.Read(out)
}
