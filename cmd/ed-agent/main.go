// Command ed-agent checks a diff or document against a person's intent, from
// the command line or as an MCP server.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/internal/heap"
	"github.com/edagent/ed-agent/internal/render"
	"github.com/edagent/ed-agent/tools"
)

// version is set by the release build.
var version string

func main() {
	heap.Pace()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(int(execute(ctx, os.Args[1:])))
}

func execute(ctx context.Context, args []string) tools.Exit {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	root := a.rootCommand()
	args, err := respell(root, args)
	if err == nil {
		root.SetArgs(args)
		err = root.ExecuteContext(ctx)
	}
	if err == nil {
		return a.exit
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	a.clearMeter()
	var p render.Printer
	p.Block(0, "ed-agent: "+redact.Text(err.Error()))
	a.status(p.String())
	return tools.ExitError
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "ed-agent",
		Short: "Should I trust this? Check AI-written work against your intent",
		Long: "ed-agent checks a diff or document against your intent, finds the shortcuts agents take,\n" +
			"holds claims to evidence, and keeps the decisions with you. Its checks call no model.\n\n" +
			"Exit codes: 0 clear or shippable, 1 could not do the job, 2 needs a person,\n3 red line crossed or check failed.",
		Example:       `  ed-agent audit --intent "Fix the leap-year bug" --not "do not change prices"`,
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	flags := root.PersistentFlags()
	flags.StringVar(&a.home, "home", "", "`folder` for state (default $ED_AGENT_HOME, or ed-agent in your config folder)")
	flags.StringVar(&a.mem, "mem", "", "memory `file` (default Ed_agents_Claude.md in the home folder)")
	flags.BoolVar(&a.json, "json", false, "print the result as JSON")
	root.SetFlagErrorFunc(suggestFlag)
	for _, group := range a.commandGroups() {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	a.addCompletions(root)
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}
