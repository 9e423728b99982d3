package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/edagent/ed-agent/tools"
)

// A cost is one process's CPU time, user and system, and its peak resident memory.
type cost struct{ ms, mb float64 }

func (c cost) String() string { return fmt.Sprintf("%.0f ms CPU, %.1f MB", c.ms, c.mb) }

// A bench runs one binary, each time with an empty home under scratch.
type bench struct {
	binary, scratch string
	runs            int
}

// median gives each run a home of its own.
func (b bench) median(run func(home string) (cost, error)) (cost, error) {
	return medianOf(b.runs, func() (cost, error) {
		home, err := os.MkdirTemp(b.scratch, "home")
		if err != nil {
			return cost{}, err
		}
		return run(home)
	})
}

// medianOf returns the run with the median CPU time.
func medianOf(runs int, run func() (cost, error)) (_ cost, err error) {
	costs := make([]cost, runs)
	for i := range costs {
		if costs[i], err = run(); err != nil {
			return cost{}, err
		}
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.ms, b.ms) })
	return costs[len(costs)/2], nil
}

// costOf runs a command to its end. The exit codes of a verdict are not failures.
func costOf(cmd *exec.Cmd, stdin []byte) (cost, error) {
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	stop := watchPeak(cmd.Process.Pid)
	err := cmd.Wait()
	peak := stop()
	if exit := tools.Exit(cmd.ProcessState.ExitCode()); err != nil && exit != tools.ExitNeedsPerson && exit != tools.ExitHalt {
		return cost{}, fmt.Errorf("%s: %w: %s", cmd.Path, err, stderr.String())
	}
	return cost{cpuOf(cmd), peak}, nil
}

// serve lists the tools over stdio, then audits each diff once in every round.
func (b bench) serve(ctx context.Context, home string, diffs []string, rounds int) (cost, error) {
	return costOfServer(ctx, exec.CommandContext(ctx, b.binary, "--home", home, "mcp"), func(session *mcp.ClientSession) error {
		_, err := session.ListTools(ctx, nil)
		for i := 0; i < rounds*len(diffs) && err == nil; i++ {
			// A new intent makes each call a new audit for the store.
			err = deliberateOn(ctx, session, diffs[i%len(diffs)], fmt.Sprint(speedIntent, " ", i))
		}
		return err
	})
}

// costOfServer starts a server on stdio, and ends it after one use.
func costOfServer(ctx context.Context, cmd *exec.Cmd, use func(*mcp.ClientSession) error) (cost, error) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "measure"}, nil).Connect(ctx, &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		return cost{}, err
	}
	err = use(session)
	peak := peakOf(cmd.Process.Pid)
	if err := errors.Join(err, session.Close()); err != nil {
		return cost{}, err
	}
	return cost{cpuOf(cmd), peak}, nil
}

func deliberateOn(ctx context.Context, session *mcp.ClientSession, diff, intent string) error {
	reply, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tools.Prefix + "deliberate", Arguments: map[string]string{"artifact": diff, "intent": intent}})
	if err == nil && reply.IsError {
		return fmt.Errorf("the server refused the commit that starts %.20q", diff)
	}
	return err
}

func cpuOf(cmd *exec.Cmd) float64 {
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds() * 1000
}

// peakOf returns a live process's peak resident memory in MB, or 0 once it has
// ended. The figure that wait reports is no use: it starts from the parent's.
func peakOf(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, _ = fmt.Sscan(rest, &kib)
	return kib * 1024 / 1e6
}

// watchPeak follows a process's peak memory until stop is called.
func watchPeak(pid int) (stop func() float64) {
	result := make(chan float64)
	go func() {
		ticks := time.Tick(5 * time.Millisecond)
		for peak := 0.0; ; {
			select {
			case result <- peak:
				return
			case <-ticks:
				peak = max(peak, peakOf(pid))
			}
		}
	}()
	return func() float64 { return <-result }
}
