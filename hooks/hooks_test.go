package hooks

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/command"
)

func TestEachHostsForm(t *testing.T) {
	const bypass = `"git commit -n"`
	for _, c := range []struct {
		host        Host
		event, want string
	}{
		{ClaudeCode, `"PreToolUse","tool_name":"Bash","tool_input":{"command":` + bypass + `}`, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"`},
		{Codex, `"PreToolUse","tool_name":"shell","tool_input":{"command":["bash","-lc",` + bypass + `]}`, `"permissionDecision":"deny"`},
		{Gemini, `"BeforeTool","tool_name":"run_shell_command","tool_input":{"command":` + bypass + `}`, `{"decision":"deny","reason":`},
		{Cursor, `"beforeShellExecution","command":` + bypass, `{"permission":"deny","user_message":`},
		{Cursor, `"preToolUse","tool_name":"Shell","tool_input":{"command":` + bypass + `}`, `{"permission":"deny"`},
		{ClaudeCode, `"Stop","last_assistant_message":null`, `{"decision":"block","reason":`},
		{Gemini, `"AfterAgent"`, `{"decision":"deny","reason":`},
		{Cursor, `"stop","status":"completed","loop_count":0`, `{"followup_message":`},
		{Cursor, `"stop","status":"completed","loop_count":4`, ``},
		{Cursor, `"preToolUse","tool_name":"Shell","tool_input":{"command":"ls"}`, ``},
		{ClaudeCode, `"PreToolUse","tool_name":"mcp__x__y","tool_input":{"command":7}`, ``},
		{ClaudeCode, `"SessionStart","status":{}`, ``},
	} {
		w := newWorld(t)
		w.write("tests/test_shop.py", skippedTest)
		r := Handle(t.Context(), w.Machine, c.host, []byte("\ufeff"+`{"hook_event_name":`+c.event+"}\r\n"))
		if w.expect(c.event, r.Stdout, c.want); r.Failed {
			t.Errorf("%s failed: %s", c.event, r.Stderr)
		}
	}
}

func TestOurOwnErrorsAreShownAndBlockNothing(t *testing.T) {
	w := newWorld(t)
	for _, input := range []string{"", "{", "[]", "{}", `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":7}`} {
		if r := Handle(t.Context(), w.Machine, Codex, []byte(input)); !r.Failed || !strings.Contains(r.Stderr, "checked nothing") {
			t.Errorf("%q: got %+v", input, r)
		}
	}
	w.must(os.MkdirAll(filepath.Dir(w.Env.Home), 0o700))
	w.must(os.WriteFile(w.Env.Home, nil, 0o600))
	r := Handle(t.Context(), w.Machine, ClaudeCode, w.encode(wireEvent{Name: "UserPromptSubmit", Prompt: "Fix it"}))
	w.expect("an unusable home", r.Stdout, `{"systemMessage":"ed-agent did not record the start`)
	r = Handle(t.Context(), w.Machine, ClaudeCode, w.encode(wireEvent{Name: "PreToolUse", Command: "git commit -n"}))
	w.expect("a veto that needs no state", r.Stdout, `"deny"`)
	r = Handle(t.Context(), Machine{}, ClaudeCode, w.encode(wireEvent{Name: "Stop"}))
	w.expect("a panic", r.Stdout, `{"systemMessage":"ed-agent did not fully audit this turn: internal error`)
}

func FuzzEvents(f *testing.F) {
	f.Add([]byte(`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"A=x; cd $A && find -delete; chmod 0 > y; git -C . push -f"}}`))
	f.Add([]byte(`{"hook_event_name":"PreToolUse","tool_name":"shell","tool_input":{"command":["sh","-c","go run ed-agent --verify x | mv -t"]}}`))
	f.Add([]byte(`{"hook_event_name":"BeforeAgent","prompt":"Fix it, but don't touch \"x\"\nNon-goals:\n- y"}`))
	f.Add([]byte(`{"hook_event_name":"stop","loop_count":1,"workspace_roots":["/c:/x"]}`))
	f.Fuzz(func(t *testing.T, input []byte) {
		e, err := parseEvent(input)
		if err != nil {
			return
		}
		// Only what reads no files is run, since the input may name any path.
		b := brief{}.after(e.text).after(e.text)
		if utf8.RuneCountInString(b.Intent) > longestIntent || utf8.RuneCountInString(b.Latest) > longestIntent || len(b.NonGoals) > mostNonGoals {
			t.Errorf("the brief is over its limits: %+v", b)
		}
		if same := b.after("yes, go ahead"); !reflect.DeepEqual(same, b) {
			t.Errorf("assent changed %+v to %+v", b, same)
		}
		if marked, err := parseEvent(append([]byte("\ufeff"), bytes.TrimPrefix(input, []byte("\ufeff"))...)); err != nil || !reflect.DeepEqual(marked, e) {
			t.Errorf("a byte order mark changed %+v to %+v (%v)", e, marked, err)
		}
		effects := command.Read(e.call.line, command.Place{Dir: "/repo"})
		for _, name := range HostNames() {
			r := Host(name).respond(e.moment, answer{refusal: fmt.Sprint(b, effects)}, nil)
			var a wireAnswer
			if err := json.Unmarshal([]byte(r.Stdout), &a); err != nil || a.Decision == "allow" || a.Permission == "allow" || r.Failed {
				t.Fatalf("%s: got %+v (%v)", name, r, err)
			}
			if a == (wireAnswer{}) || strings.Count(r.Stdout, "\n") != 1 {
				t.Errorf("%s: the refusal is not one line that the host reads: %q", name, r.Stdout)
			}
		}
	})
}
