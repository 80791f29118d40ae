package pgserver

import (
	"fmt"
	"os"
	"syscall"
)

// dieWithParent has Postgres shut down if the thread that started it is killed.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGINT }

// commandLine is empty for a process that has ended, even one not yet reaped.
func commandLine(pid int) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return string(text)
}
