package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/edagent/ed-agent/internal/files"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/internal/render"
	"github.com/edagent/ed-agent/internal/userskills"
	"github.com/edagent/ed-agent/tools"
)

// An app is one invocation: its streams, its global flags and its exit code.
type app struct {
	stdin, stdout, stderr *os.File

	home, mem string
	json      bool
	// engine is the checkout of eds-mcp that --eds names.
	engine string
	// all turns off the shortening of long lists.
	all bool
	// sign and key are set by the commands that carry decisions.
	sign bool
	key  string
	exit tools.Exit
	// metered is true while the meter's line is on the terminal.
	metered bool
}

// agentMarks are set in the shells that coding agents run commands in. They are
// only hints: an agent can unset them.
var agentMarks = []string{"CLAUDECODE", "CODEX_THREAD_ID", "CODEX_SANDBOX", "GEMINI_CLI", "CURSOR_AGENT", "ED_AGENT_RELAYED"}

func isSet(name string) bool { return os.Getenv(name) != "" }

func (a *app) env() (*tools.Env, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working folder: %w", err)
	}
	home := cmp.Or(a.home, os.Getenv("ED_AGENT_HOME"))
	if home == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("cannot find a folder for state (%w): pass --home or set ED_AGENT_HOME", err)
		}
		home = filepath.Join(config, "ed-agent")
	}
	if home, err = filepath.Abs(home); err != nil {
		return nil, err
	}
	person := personName()
	caller := tools.Caller{Assurance: policy.Confirmed, Name: person, Shell: true, Enforcing: true}
	if slices.ContainsFunc(agentMarks, isSet) {
		caller = relayedCaller()
	}
	caller.Signs, caller.Key = a.sign || a.key != "", a.key
	return &tools.Env{
		Home: home, MemoryPath: cmp.Or(a.mem, filepath.Join(home, tools.MemoryName)), HostSkills: userskills.HostFolders(),
		Access: files.Access{Dir: dir, Anywhere: true}, Caller: caller, Person: person, Engine: cmp.Or(a.engine, os.Getenv("ED_AGENT_EDS_MCP")), Unpaged: true,
		Progress: func(message string) { a.status(render.Safe(message) + "\n") },
		Meter:    a.meter(),
		Log:      zerolog.New(a.stderr).Level(zerolog.InfoLevel).With().Timestamp().Logger(),
	}, nil
}

// personName returns the login, worded so that one such as "user" still passes for a name.
func personName() string {
	login := cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), "uid "+strconv.Itoa(os.Getuid()))
	if policy.CheckName(login) != nil {
		return "login " + login
	}
	return login
}

func relayedCaller() tools.Caller {
	return tools.Caller{Assurance: policy.Relayed, Name: "the model", Shell: true, Enforcing: isSet("CI")}
}

// An action is the body of a command that gives a result.
type action func(cmd *cobra.Command, env *tools.Env, args []string) (tools.Result, error)

// run adapts an action to cobra: it prints the result and takes its exit code.
func (a *app) run(do action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		env, err := a.env()
		if err != nil {
			return err
		}
		result, err := do(cmd, env, args)
		if err != nil {
			return err
		}
		return a.print(result)
	}
}

func (a *app) print(result tools.Result) error {
	a.exit = result.Exit()
	if a.json {
		data, err := tools.JSON(result, true)
		if err == nil {
			_, err = a.stdout.Write(append(data, '\n'))
		}
		return err
	}
	const widest = 120
	p := render.Printer{Brief: !a.all}
	if columns, _, err := term.GetSize(int(a.stdout.Fd())); err == nil {
		p.Width, p.Colour = min(columns-1, widest), !isSet("NO_COLOR") && os.Getenv("TERM") != "dumb"
	}
	result.Render(&p)
	_, err := a.stdout.WriteString(p.String())
	return err
}

// meter shows a review's progress on one line of a terminal, and nowhere else.
func (a *app) meter() func(doing string, percent int) {
	shown := term.IsTerminal(int(a.stderr.Fd())) && os.Getenv("TERM") != "dumb"
	return func(doing string, percent int) {
		if shown {
			a.metered = true
			a.status(fmt.Sprintf("\r%s: %d%%", doing, percent))
		}
		if percent == 100 {
			a.clearMeter()
		}
	}
}

func (a *app) clearMeter() {
	if a.metered {
		a.metered = false
		a.status("\r\x1b[K")
	}
}

// status writes to stderr, where a failure has nowhere else to be reported.
func (a *app) status(text string) { _, _ = a.stderr.WriteString(text) }

// readStdin reads standard input, which an interrupt may cut short.
func (a *app) readStdin(cmd *cobra.Command) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = files.ReadAll(a.stdin)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-cmd.Context().Done():
		return nil, cmd.Context().Err()
	}
}
