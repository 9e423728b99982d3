package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/edagent/ed-agent/tools"
)

func init() {
	var c caps
	var only string
	cmd := &cobra.Command{
		Use:   "stress BINARY",
		Short: "Run hostile inputs under a cap on time and memory",
		Long:  "BINARY is a built ed-agent. Each input must end in a verdict or a refusal, inside the caps.",
		Args:  cobra.ExactArgs(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return c.printStress(cmd.Context(), args[0], only) },
	}
	cmd.Flags().DurationVar(&c.time, "timeout", time.Minute, "the longest that one input may take")
	cmd.Flags().IntVar(&c.mb, "memory", 4000, "the most `MB` that one input may take")
	cmd.Flags().StringVar(&only, "only", "", "run only the inputs whose name holds this `text`")
	root.AddCommand(cmd)
}

// caps are what one process may use.
type caps struct {
	time time.Duration
	mb   int
}

func (c caps) printStress(ctx context.Context, binary, only string) error {
	var failures []error
	for _, o := range ordeals {
		if !strings.Contains(o.name, only) {
			continue
		}
		err := inSandbox(ctx, binary, func(s *sandbox) error {
			call := o.prepare(s)
			if s.err != nil {
				return s.err
			}
			spent, outcome, err := c.attempt(*s, call)
			if err != nil {
				outcome = "FAILED: " + err.Error()
			}
			fmt.Printf("%-42s %24s  %s\n", o.name, spent, outcome)
			return err
		})
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", o.name, err))
		}
	}
	return errors.Join(failures...)
}

// attempt runs the binary under the caps. Its error is any end but a verdict or a refusal.
func (c caps) attempt(s sandbox, call invocation) (spent cost, outcome string, err error) {
	ctx, cancel := context.WithTimeout(s.ctx, c.time)
	defer cancel()
	s.ctx = ctx
	limited := fmt.Sprintf(`ulimit -d %d && exec "$@"`, c.mb*1000)
	cmd := s.command("sh", slices.Concat([]string{"-c", limited, "sh", s.binary}, call.args)...)
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(call.stdin), &stdout, &stderr
	// The time limit ends the binary's own git processes too.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return cost{}, "", err
	}
	stop := watchPeak(cmd.Process.Pid)
	_ = cmd.Wait() // the exit code says more
	spent = cost{cpuOf(cmd), stop()}
	if ctx.Err() != nil {
		return spent, "", fmt.Errorf("it was still running after %s", c.time)
	}
	outcome, err = outcomeOf(tools.Exit(cmd.ProcessState.ExitCode()), stdout.String(), stderr.String())
	return spent, outcome, err
}

func outcomeOf(exit tools.Exit, stdout, stderr string) (string, error) {
	opening := func(text string) string {
		line, _, _ := strings.Cut(text, "\n")
		return fmt.Sprintf("%.90s", line)
	}
	// Go's runtime also exits with 2 when it runs out of memory or stack.
	crashed := exit < 0 || exit > tools.ExitHalt || strings.Contains(stderr, "\ngoroutine ")
	switch {
	case crashed, strings.Contains(stderr, "hit a bug"), strings.Contains(stderr, "internal error"):
		return "", fmt.Errorf("it crashed: %s", opening(stderr))
	case exit == tools.ExitError:
		return "refused: " + opening(stderr), nil
	}
	return fmt.Sprintf("exit %d, %d bytes: %s", exit, len(stdout), opening(stdout)), nil
}
