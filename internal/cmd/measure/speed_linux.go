package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

func init() {
	var b bench
	cmd := &cobra.Command{
		Use:   "speed BINARY LOG PROSE",
		Short: "Measure CPU time and memory, beside gzip -6 and gitleaks",
		Long:  "BINARY is a built ed-agent, LOG the output of git log -p, and PROSE a text file. See docs/performance.md.",
		Args:  cobra.ExactArgs(3),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if b.runs < 1 {
				return errors.New("--runs must be at least 1")
			}
			if b.scratch, err = os.MkdirTemp("", "ed-agent-speed"); err != nil {
				return err
			}
			defer func() { _ = os.RemoveAll(b.scratch) }()
			b.binary = args[0]
			return b.printAll(cmd.Context(), args[1], args[2])
		},
	}
	cmd.Flags().IntVar(&b.runs, "runs", 3, "runs of each piece of work; the median is printed")
	root.AddCommand(cmd)
}

// speedIntent is given to every audit, so that the rules about scope run too.
const speedIntent = "Fix the parser bug"

func (b bench) printAll(ctx context.Context, logPath, prosePath string) error {
	log, logErr := os.ReadFile(logPath)
	prose, proseErr := os.ReadFile(prosePath)
	if err := errors.Join(logErr, proseErr); err != nil {
		return err
	}
	if err := b.printServer(ctx, string(log)); err != nil {
		return err
	}
	if err := b.printAudit(ctx, "log.diff", log); err != nil {
		return err
	}
	if err := b.printGitleaks(ctx, log); err != nil {
		return err
	}
	return b.printAudit(ctx, "prose.md", prose)
}

// printServer takes a warm call to cost the difference between two sessions.
func (b bench) printServer(ctx context.Context, log string) error {
	diffs := commitsNear10KB(log)
	if len(diffs) == 0 {
		return errors.New("the log has no commit of 8 to 12 KB: give a longer git log -p")
	}
	session := func(diffs []string, rounds int) (cost, error) {
		return b.median(func(home string) (cost, error) { return b.serve(ctx, home, diffs, rounds) })
	}
	start, startErr := session(nil, 0)
	first, firstErr := session(diffs[:1], 1)
	short, shortErr := session(diffs, 2)
	long, longErr := session(diffs, 4)
	if err := errors.Join(startErr, firstErr, shortErr, longErr); err != nil {
		return err
	}
	fmt.Printf("start to tools/list: %s\n", start)
	fmt.Printf("10 KB diff through MCP: first %.1f ms, warm %.2f ms (%d commits)\n", first.ms-start.ms, (long.ms-short.ms)/float64(2*len(diffs)), len(diffs))
	return nil
}

func commitsNear10KB(log string) []string {
	const most = 40
	var commits []string
	for text := range strings.SplitSeq("\n"+log, "\ncommit ") {
		if len(text) >= 8000 && len(text) <= 12000 && len(commits) < most {
			commits = append(commits, "commit "+text)
		}
	}
	return commits
}

func (b bench) printAudit(ctx context.Context, name string, data []byte) error {
	whole, wholeErr := b.audit(ctx, name, data)
	tenth, tenthErr := b.audit(ctx, name, data[:bytes.LastIndexByte(data[:len(data)/10], '\n')+1])
	gzip, gzipErr := b.median(func(string) (cost, error) { return costOf(exec.CommandContext(ctx, "gzip", "-6"), data) })
	if err := errors.Join(wholeErr, tenthErr, gzipErr); err != nil {
		return err
	}
	fmt.Printf("%s, %.1f MB: %s; %.2f times gzip -6 (%.0f ms)\n", name, float64(len(data))/1e6, whole, whole.ms/gzip.ms, gzip.ms)
	fmt.Printf("  against its first tenth: %.1f times the CPU, %.1f times the memory\n", whole.ms/tenth.ms, whole.mb/tenth.mb)
	return nil
}

func (b bench) audit(ctx context.Context, name string, data []byte) (cost, error) {
	path := filepath.Join(b.scratch, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return cost{}, err
	}
	return b.median(func(home string) (cost, error) {
		return costOf(exec.CommandContext(ctx, b.binary, "--home", home, "audit", "--json", "--intent", speedIntent, path), nil)
	})
}

func (b bench) printGitleaks(ctx context.Context, log []byte) error {
	c, err := b.median(func(string) (cost, error) {
		return costOf(exec.CommandContext(ctx, "gitleaks", "stdin", "--no-banner", "--exit-code", "0"), log)
	})
	switch {
	case errors.Is(err, exec.ErrNotFound):
		fmt.Println("  gitleaks is not installed")
	case err != nil:
		return err
	default:
		fmt.Printf("  gitleaks on the same bytes: %s\n", c)
	}
	return nil
}
