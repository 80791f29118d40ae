package report

import (
	"bytes"
	"io"
)

// A Spool gathers output into large writes. Unlike a bufio.Writer it passes on
// only whole records, so a SafeWriter never gets half of a character.
type Spool struct {
	bytes.Buffer
	to io.Writer
}

// NewSpool returns an empty Spool.
func NewSpool(to io.Writer) *Spool { return &Spool{to: to} }

// FlushIfFull is to be called between records.
func (s *Spool) FlushIfFull() error {
	if s.Len() < 64<<10 {
		return nil
	}
	return s.Flush()
}

// Flush writes all that is held.
func (s *Spool) Flush() error {
	_, err := s.WriteTo(s.to)
	return err
}
