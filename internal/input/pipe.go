package input

import (
	"io"
	"io/fs"
)

// watch makes the reads of a pipe known on CaughtUp. A decoder reads on only once
// it has emitted every job that it is sure of.
func (r Reader) watch(raw io.Reader) io.Reader {
	if r.CaughtUp == nil {
		return raw
	}
	if file, ok := raw.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return raw
		}
	}
	return watched{raw, r.CaughtUp}
}

type watched struct {
	pipe     io.Reader
	caughtUp chan<- struct{}
}

func (w watched) Read(out []byte) (int, error) {
	select {
	case w.caughtUp <- struct{}{}:
	default: // the last signal still stands
	}
	return w.pipe.Read(out)
}
