//go:build !linux

package pgserver

import (
	"os/exec"
	"strconv"
	"syscall"
)

// dieWithParent has no counterpart here, so the next Start stops the orphan.
func dieWithParent(*syscall.SysProcAttr) {}

func commandLine(pid int) string {
	text, _ := exec.Command("ps", "-ww", "-o", "command=", "-p", strconv.Itoa(pid)).Output() // fails if there is no such process
	return string(text)
}
