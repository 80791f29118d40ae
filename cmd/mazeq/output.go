package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/mazeq/mazeq/internal/view/report"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func useColor() bool {
	return isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// exactOutput is standard output for JSON and CSV: exact in a pipe or a file,
// and harmless on a terminal.
func exactOutput() io.Writer {
	if isTerminal(os.Stdout) {
		return report.SafeWriter{To: os.Stdout}
	}
	return os.Stdout
}

// printSecret writes lines that hold a password or a token. If they go to a file,
// it is first closed to other accounts, which the usual umask lets read it.
func printSecret(lines string) {
	if info, err := os.Stdout.Stat(); err == nil && info.Mode().IsRegular() {
		_ = os.Stdout.Chmod(info.Mode() &^ 0o077) // another's file, such as a service's log, is that one's to guard
	}
	fmt.Println(lines)
}

// notice writes a line to standard error, over any progress bar.
func notice(text string) {
	clearLine := ""
	if isTerminal(os.Stderr) {
		clearLine = "\r\x1b[K"
	}
	fmt.Fprintln(os.Stderr, clearLine+report.Line(text))
}

// A meter shows the progress of long work on standard error: a bar on a
// terminal, and a line now and then elsewhere. Quick work shows nothing.
type meter struct {
	verb  string
	quiet time.Time // until then
	bar   *progressbar.ProgressBar
	total int64
	shown int64
}

const meterLineEvery = 5 * time.Second

func newMeter(verb string) *meter {
	if isTerminal(os.Stderr) {
		return &meter{verb: verb, quiet: time.Now().Add(time.Second / 2)}
	}
	return &meter{verb: verb, quiet: time.Now().Add(meterLineEvery)}
}

// show takes -1 for a total that is not yet known.
func (m *meter) show(done, total int64) {
	if time.Now().Before(m.quiet) {
		return
	}
	if !isTerminal(os.Stderr) {
		line := m.verb + " " + humanize.Comma(done)
		if total >= 0 {
			line += " of " + humanize.Comma(total)
		}
		if done != m.shown {
			notice(line)
		}
		m.quiet, m.shown = time.Now().Add(meterLineEvery), done
		return
	}
	if m.bar == nil || total != m.total {
		m.close()
		m.total, m.bar = total, progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(m.verb), progressbar.OptionShowCount(),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(30))
	}
	_ = m.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
	m.quiet = time.Now().Add(100 * time.Millisecond)
}

func (m *meter) close() {
	if m.bar != nil {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}
