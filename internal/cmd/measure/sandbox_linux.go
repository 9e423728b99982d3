package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/edagent/ed-agent/tools"
)

// A sandbox is a throw-away home and project, in which the binary sees none of
// the user's settings. It keeps the first error of setting it up.
type sandbox struct {
	generator
	ctx                   context.Context
	binary, home, project string
	err                   error
}

// inSandbox calls use with a new sandbox, and removes it afterwards.
func inSandbox(ctx context.Context, binary string, use func(*sandbox) error) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	root, err := os.MkdirTemp("", "ed-agent-measure")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(root) }()
	s := &sandbox{generator: newGenerator(1), ctx: ctx, binary: binary, home: filepath.Join(root, "home"), project: filepath.Join(root, "project")}
	if err := errors.Join(os.Mkdir(s.home, 0o700), os.Mkdir(s.project, 0o700)); err != nil {
		return err
	}
	return use(s)
}

func (s *sandbox) note(err error) { s.err = cmp.Or(s.err, err) }

func (s *sandbox) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.ctx, name, args...)
	cmd.Dir, cmd.Env = s.project, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "ED_AGENT_HOME=" + s.home, "TMPDIR=" + filepath.Dir(s.home), "USER=ada",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + filepath.Dir(s.home),
	}
	return cmd
}

// run returns the output of a command that must end well or with a verdict.
func (s *sandbox) run(stdin []byte, name string, args ...string) []byte {
	var out bytes.Buffer
	cmd := s.command(name, args...)
	cmd.Stdout = &out
	_, err := costOf(cmd, stdin)
	s.note(err)
	return out.Bytes()
}

// write puts a file in the project and returns its name.
func (s *sandbox) write(name, text string) string {
	path := filepath.Join(s.project, name)
	s.note(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
	return name
}

// remember replaces the memory file.
func (s *sandbox) remember(text string) {
	s.note(os.WriteFile(filepath.Join(s.home, tools.MemoryName), []byte(text), 0o600))
}

// commit commits the project as it is, making it a repository if need be.
func (s *sandbox) commit() {
	s.run(nil, "git", "init", "-q")
	s.run(nil, "git", "add", "-A")
	s.run(nil, "git", "-c", "user.name=Ada", "-c", "user.email=ada@example.com", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
		"commit", "-qm", "change", "--allow-empty")
}

// writeModules gives the project so many small source files, or new text in each.
func (s *sandbox) writeModules(count int) {
	for i := range count {
		s.write(fmt.Sprintf("part%d/module%d.py", i/100, i), s.expand("def N(count):\n    return count * #\n"))
	}
}

// A hookEvent is what Claude Code sends to a hook.
type hookEvent struct {
	Name    string            `json:"hook_event_name"`
	Session string            `json:"session_id"`
	Prompt  string            `json:"prompt,omitempty"`
	Tool    string            `json:"tool_name,omitempty"`
	Input   map[string]string `json:"tool_input,omitempty"`
	Reply   string            `json:"last_assistant_message,omitempty"`
}

var hookArgs = []string{"hook", "claude-code"}

func jsonOf[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value) // plain data always encodes
	return data
}
