package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// A service is the binary, running until it is stopped.
type service struct {
	cmd *exec.Cmd
	// address is the one that it printed, and rest yields what it printed afterwards.
	address string
	rest    chan string
}

// start runs a command of the binary that prints a loopback address.
func (s *sandbox) start(args ...string) (*service, error) {
	v := &service{cmd: s.command(s.binary, args...), rest: make(chan string, 1)}
	pipe, err := v.cmd.StdoutPipe()
	if v.cmd.Stderr = v.cmd.Stdout; err == nil {
		err = v.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	output := bufio.NewReader(pipe)
	first, _ := output.ReadString('\n') // a failure shows as a missing address
	go func() {
		rest, _ := io.ReadAll(output) // what was read is enough to explain a bad exit
		v.rest <- string(rest)
	}()
	if v.address = regexp.MustCompile(`http://127\.0\.0\.1:[^\s"]+`).FindString(first); v.address == "" {
		return nil, errors.Join(fmt.Errorf("%s printed no address: %s", args[0], first), v.stop())
	}
	return v, nil
}

// stop interrupts the service, which must then end well.
func (v *service) stop() error {
	_ = v.cmd.Process.Signal(os.Interrupt) // Wait reports one that has died already
	rest := <-v.rest
	if err := v.cmd.Wait(); err != nil {
		return fmt.Errorf("%s: %w: %.2000s", v.cmd, err, rest)
	}
	return nil
}

func (v *service) proc(name string) string {
	return fmt.Sprintf("/proc/%d/%s", v.cmd.Process.Pid, name)
}

// A footprint is what a process holds at one moment.
type footprint struct {
	mb    float64
	files int
}

func (f footprint) String() string { return fmt.Sprintf("%.0f MB and %d open files", f.mb, f.files) }

func (v *service) footprint() footprint {
	statm, _ := os.ReadFile(v.proc("statm")) // one that has died is reported by stop
	files, _ := os.ReadDir(v.proc("fd"))
	var size, resident int
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	return footprint{float64(resident*os.Getpagesize()) / 1e6, len(files)}
}

// cpu returns the milliseconds used so far, to the nearest ten.
func (v *service) cpu() int {
	const userField, msPerTick = 11, 10
	stat, _ := os.ReadFile(v.proc("stat")) // one that has died is reported by stop
	fields := strings.Fields(string(stat)[strings.LastIndexByte(string(stat), ')')+1:])
	var user, system int
	_, _ = fmt.Sscan(strings.Join(fields[min(userField, len(fields)):], " "), &user, &system)
	return (user + system) * msPerTick
}
