package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/edagent/ed-agent/tools"
)

// mostGrowth is how many times the cost ten times the input may have.
const mostGrowth = 12

func init() {
	var size, runs int
	var only string
	cmd := &cobra.Command{
		Use:   "scale BINARY",
		Short: "Call every MCP tool with an input and with ten times as much",
		Long: fmt.Sprintf("BINARY is a built ed-agent. Each call is a new server in an empty home. "+
			"It fails if the CPU time or the peak memory of a call grows more than %d times.", mostGrowth),
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if runs < 1 {
				return errors.New("--runs must be at least 1")
			}
			return printScaling(cmd.Context(), args[0], size, runs, only)
		},
	}
	cmd.Flags().IntVar(&size, "size", 500_000, "`bytes` of the smaller input")
	cmd.Flags().IntVar(&runs, "runs", 3, "runs of each call; the median is printed")
	cmd.Flags().StringVar(&only, "only", "", "measure only the rows whose name holds this `text`")
	root.AddCommand(cmd)
}

func printScaling(ctx context.Context, binary string, size, runs int, only string) error {
	if err := inSandbox(ctx, binary, (*sandbox).checkEveryToolIsCovered); err != nil {
		return err
	}
	var failures []error
	for _, g := range growths {
		name := g.tool + ", " + g.input
		if !strings.Contains(name, only) {
			continue
		}
		small, smallErr := medianOf(runs, func() (cost, error) { return g.costAt(ctx, binary, size) })
		large, largeErr := medianOf(runs, func() (cost, error) { return g.costAt(ctx, binary, 10*size) })
		if err := errors.Join(smallErr, largeErr); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
			continue
		}
		cpu, memory, mark := large.ms/small.ms, large.mb/small.mb, ""
		if max(cpu, memory) > mostGrowth {
			mark, failures = "  TOO STEEP", append(failures, fmt.Errorf("%s grows more than %d times", name, mostGrowth))
		}
		fmt.Printf("%-38s %24s %26s  %5.1f times the CPU, %4.1f times the memory%s\n", name, small, large, cpu, memory, mark)
	}
	return errors.Join(failures...)
}

func (g growth) costAt(ctx context.Context, binary string, size int) (c cost, err error) {
	err = inSandbox(ctx, binary, func(s *sandbox) (err error) {
		arguments := g.arguments(s, size)
		if s.err != nil {
			return s.err
		}
		c, err = s.overStdio(func(session *mcp.ClientSession) error {
			_, err := callTool(ctx, session, g.tool, arguments)
			return err
		})
		return err
	})
	return c, err
}

func (s *sandbox) checkEveryToolIsCovered() error {
	_, err := s.overStdio(func(session *mcp.ClientSession) error {
		var missing []error
		for tool, err := range session.Tools(s.ctx, nil) {
			if err != nil {
				return err
			}
			name := strings.TrimPrefix(tool.Name, tools.Prefix)
			if !slices.Contains(withoutOpenInput, name) && !slices.ContainsFunc(growths, func(g growth) bool { return g.tool == name }) {
				missing = append(missing, fmt.Errorf("%s is neither measured nor named as having no input of open size", tool.Name))
			}
		}
		return errors.Join(missing...)
	})
	return err
}

// overStdio returns the cost of a server that lives for one use.
func (s *sandbox) overStdio(use func(*mcp.ClientSession) error) (cost, error) {
	return costOfServer(s.ctx, s.command(s.binary, "mcp"), use)
}

// callTool returns a tool's text. A refusal is an error.
func callTool(ctx context.Context, session *mcp.ClientSession, tool string, arguments json.RawMessage) (string, error) {
	reply, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tools.Prefix + tool, Arguments: arguments})
	if err != nil {
		return "", err
	}
	var text string
	for _, content := range reply.Content {
		if part, isText := content.(*mcp.TextContent); isText {
			text += part.Text
		}
	}
	if reply.IsError {
		return "", fmt.Errorf("%s refused the call: %.300s", tool, text)
	}
	return text, nil
}
