package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func (b *bench) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// run runs a command to its end, and returns the CPU time of its whole process.
func run(cmd *exec.Cmd) time.Duration {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		check(fmt.Errorf("%v: %w\n%.2000s", cmd.Args, err, &stderr))
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// startWorker returns once a worker has said that it started.
func startWorker(cmd *exec.Cmd) *exec.Cmd {
	log := bufio.NewScanner(must(cmd.StderrPipe()))
	check(cmd.Start())
	for log.Scan() && !strings.Contains(log.Text(), "started") {
		fmt.Fprintln(os.Stderr, log.Text())
	}
	go func() {
		for log.Scan() {
			if !strings.Contains(log.Text(), "stopped") {
				fmt.Fprintln(os.Stderr, log.Text())
			}
		}
	}()
	return cmd
}

func stop(cmd *exec.Cmd) {
	check(cmd.Process.Signal(os.Interrupt))
	check(cmd.Wait())
}

// generate writes mazes to a file, and returns its path.
func (b *bench) generate(family string, side, count int) string {
	return b.generateSized(family, strconv.Itoa(side), count)
}

// generateSized is generate for any size that gen takes.
func (b *bench) generateSized(family, size string, count int) string {
	path := filepath.Join(b.dir, fmt.Sprintf("%s-%s-%d.txt", family, size, count))
	if _, err := os.Stat(path); err != nil {
		file := must(os.Create(path))
		defer file.Close()
		cmd := b.command(b.mazeq, "gen", "--family", family, "--size", size, "--count", strconv.Itoa(count))
		cmd.Stdout = file
		run(cmd)
	}
	return path
}

// stat returns the fields of /proc/PID/stat from the state on, or nil if the process is gone.
func stat(pid string) []string {
	text, _ := os.ReadFile("/proc/" + pid + "/stat")
	return strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
}

// cpuOf returns the CPU time of a running process and, if asked, of its
// children, living or ended.
func cpuOf(pid int, children bool) (total time.Duration) {
	const parent, user, childrenSystem, tick = 1, 11, 14, 10 * time.Millisecond
	for _, entry := range must(os.ReadDir("/proc")) {
		fields := stat(entry.Name())
		if len(fields) <= childrenSystem || entry.Name() != strconv.Itoa(pid) && (!children || fields[parent] != strconv.Itoa(pid)) {
			continue
		}
		times := fields[user : childrenSystem+1]
		if !children {
			times = times[:2]
		}
		for _, ticks := range times {
			total += time.Duration(must(strconv.Atoi(ticks))) * tick
		}
	}
	return total
}

// peakOf returns the most memory, in MiB, that a running process has had, or 0 once it has ended.
func peakOf(pid int) float64 {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, line, _ := strings.Cut(string(text), "VmHWM:")
	var kibibytes float64
	_, _ = fmt.Sscan(line, &kibibytes)
	return kibibytes / 1024
}

// runWatched is run that also returns the peak memory. The figure that wait
// gives is no use: it starts from the size of this process.
func runWatched(cmd *exec.Cmd) (cpu time.Duration, peak float64) {
	check(cmd.Start())
	peak = watchPeak(cmd.Process.Pid)
	check(cmd.Wait())
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak
}

// watchPeak returns once a process has ended.
func watchPeak(pid int) (peak float64) {
	for now := peakOf(pid); now > 0; now = peakOf(pid) {
		peak = now
		time.Sleep(2 * time.Millisecond)
	}
	return peak
}
