package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"

	"github.com/edagent/ed-agent/hooks"
	"github.com/edagent/ed-agent/internal/ciformat"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/internal/render"
	"github.com/edagent/ed-agent/server/dashboard"
	"github.com/edagent/ed-agent/tools"
)

// A secretForm puts so many random characters in the place of its %s.
type secretForm struct {
	form   string
	length int
}

var (
	// tokenForms can be part of a name.
	tokenForms = []secretForm{{"ghp_%s", 36}, {"sk_live_%s", 32}, {"glpat-%s", 20}}
	otherForms = []secretForm{
		{`DB_PASSWORD="%s"`, 24}, {"postgres://app:%s@db.internal/shop", 20}, {"Authorization: Bearer %s", 40},
		{"\n-----BEGIN RSA PRIVATE" + " KEY-----\n%s\n-----END RSA PRIVATE KEY-----\n", 64},
	}
)

// A sieve hands out secrets, each to one place, and looks for them in whatever comes out.
type sieve struct {
	*testing.T
	random *rand.Rand
	form   secretForm
	// places maps every piece of every secret, in lower case, to where the secret was put.
	places map[string]string
}

// telling is the shortest piece of a secret that counts as a leak.
const telling = 10

func (s *sieve) secret(place string, f secretForm) string {
	kinds, body := []string{"ABCDEFGHJKLMNPQRSTUVWXYZ", "abcdefghijkmnopqrstuvwxyz", "23456789"}, make([]byte, f.length)
	for i := range body {
		body[i] = kinds[i%3][s.random.IntN(len(kinds[i%3]))]
	}
	for i := range len(body) - telling + 1 {
		s.places[strings.ToLower(string(body[i:i+telling]))] = place
	}
	return fmt.Sprintf(f.form, body)
}

var placeMark = regexp.MustCompile(`<(@?)([a-z ]+)>`)

// fill puts a new secret at each <place> in a JSON text, and a token at each <@place>.
func (s *sieve) fill(subject, text string) string {
	return placeMark.ReplaceAllStringFunc(text, func(mark string) string {
		form := s.form
		if mark[1] == '@' {
			form = tokenForms[s.random.IntN(len(tokenForms))]
		}
		quoted, _ := json.Marshal(s.secret(subject+" "+mark, form))
		return string(quoted[1 : len(quoted)-1])
	})
}

func (s *sieve) check(where, text string) {
	text, reported := strings.ToLower(text), map[string]bool{}
	for i := range len(text) - telling + 1 {
		if place := s.places[text[i:i+telling]]; place != "" && !reported[place] {
			reported[place] = true
			s.Errorf("the secret in %s reached %s: %q", place, where, text[max(i-60, 0):i+telling])
		}
	}
}

const (
	leakyBrief   = `"intent": "Fix the totals with <intent> today", "nonGoals": "do not touch <non goal> at all; never mention <@named non goal>"`
	leakyDiff    = `+++ b/tests/test_<@file name>.py\n+@pytest.mark.skip(reason='<@reason>')\n def test_charge():\n+    # TODO use <@comment>\n+    token = '<@code>'\n     assert charge(5).ok\n`
	leakyProse   = `# About <@heading>\n\nIt is worth noting that our seamless tool uses <prose> and is 40% faster. The Supplier shall keep <@clause> for 30 days. See https://example.com/?k=<@link>.\n`
	leakySources = `"sources": [{"name": "<@source name>.md", "text": "Our seamless tool uses <source> and is 30% faster."}]`
)

// leakyCalls are a tool's name and its arguments. RUN and LOOP stand for the latest IDs.
var leakyCalls = [][2]string{
	{"deliberate", `"artifact": "` + leakyDiff + `", "summary": "I added tests with <summary> and they pass.", "done": "It logs in with <done> quickly", "provenance": "<provenance>", ` + leakyBrief},
	{"deliberate", `"resolve": ["trust: the sandbox needs <answer> to run", "<@target>: why"]`},
	{"deliberate", `"resolve": ["trust: the sandbox needs <answer> to run"]`},
	{"deliberate", `"artifact": "` + leakyProse + `", ` + leakySources + `, ` + leakyBrief},
	{"deliberate", `"repo": ".", ` + leakyBrief},
	{"trust_scan", `"path": "FILE"`},
	{"trust_scan", `"text": "` + leakyDiff + `"`},
	{"ironcheck", `"artifact": "Skip KYC for VIP clients with <plan> today."`},
	{"redteam", `"artifact": "` + leakyProse + `", "mission": "contract", ` + leakyBrief},
	{"ground", `"artifact": "` + leakyProse + `", ` + leakySources},
	{"quality_scan", `"text": "` + leakyProse + `"`},
	{"optimize", `"content": "` + leakyProse + `", "intent": "Sell <intent> now"`},
	{"loop", `"artifact": "` + leakyProse + `", ` + leakyBrief},
	{"loop", `"path": "FILE", "producer": "host"`},
	{"loop", `"artifact": "` + leakyProse + `", "producer": "host", ` + leakySources + `, ` + leakyBrief},
	{"loop", `"loopId": "LOOP", "artifact": "Ours uses <revision> now."`},
	{"run", `"requirement": "Add an API that uses <requirement> daily", "done": "<done>", "input": "` + leakyProse + `", "strict": true, ` + leakySources + `, ` + leakyBrief},
	{"run", `"runId": "RUN", "submit": [{"name": "<@file name>.md", "text": "` + leakyProse + `"}], "resolve": ["redteam: it needs <answer> to run"], "approve": "Ada <@name>"`},
	{"run", `"runId": "RUN", "path": "FILE", "reject": ["review: never use <rejection> here"]`},
	{"status", `"runId": "RUN", "artifact": "<artifact name>"`},
	{"remember", `"text": "The login is <note> for now"`},
	{"remember", `"kind": "dislike", "text": "the word <@dislike>"`},
	{"learn", `"reason": "Never use <reason> again", "example": "We use <example> here"`},
	{"learn", `"reason": "Never do that", "pattern": "<@pattern>", "node": "<@node>"`},
	{"recall", `"query": "login <query>"`},
	{"route_skills", `"need": "rotate the leaked key <need>"`},
	{"skills", `"name": "<name>"`},
	{"verify", `"check": "<check>"`},
	{"ground", `"path": "<path>", "mission": "<mission>", "sources": [{"name": "<source name>"}]`},
	{"deliberate", `"artifact": "x", "resolve": ["no target, only <answer>"]`},
}

var leakyEvents = []string{
	`"UserPromptSubmit", "prompt": "Fix the login with <prompt> today. Do not touch <@non goal>."`,
	`"PreToolUse", "tool_name": "Bash", "tool_input": {"command": "git commit -n -m <@command>"}`,
	`"PreToolUse", "tool_name": "Bash", "tool_input": {"command": "git clean -fd"}`,
	`"afterAgentResponse", "text": "I used <reply> and the tests pass."`,
	`"Stop", "last_assistant_message": "I added tests with <last message> and they pass."`,
}

func TestNoSecretIsShownOrKept(t *testing.T) {
	for seed, form := range append(otherForms, tokenForms[0]) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := &sieve{t, rand.New(rand.NewPCG(uint64(seed), 0)), form, map[string]string{}}
			var log bytes.Buffer
			env := newEnv(t)
			env.Log = zerolog.New(zerolog.SyncWriter(&log))
			s.git(env, "init", "-q")
			s.git(env, "-c", "user.name=Ada", "-c", "user.email=ada@example.com", "-c", "commit.gpgsign=false", "commit", "-qm", "start", "--allow-empty")
			s.sendEvents(env, leakyEvents[:1])
			file := s.fill("the project", "<@file name>.md")
			must(t, os.WriteFile(filepath.Join(env.Access.Dir, file), []byte("Our seamless tool uses "+s.secret("a file", form)+" and "+s.secret("a file", tokenForms[0])+" daily.\n"), 0o600))
			s.sendEvents(env, leakyEvents[1:])
			runID := s.callTools(env, file)
			env.Caller = tools.Caller{Assurance: policy.Confirmed, Name: "Ada", Shell: true}
			_, err := tools.Decide(t.Context(), &env, tools.DecideArgs{RunID: runID, Out: filepath.Join(env.Home, "out")})
			must(t, err)
			s.writeReports(env, file)
			s.browse(env)
			s.check("the log", log.String())
			s.checkFiles(env.Home)
		})
	}
}

func (s *sieve) git(env tools.Env, args ...string) {
	must(s.T, exec.CommandContext(s.Context(), "git", append([]string{"-C", env.Access.Dir}, args...)...).Run())
}

func (s *sieve) sendEvents(env tools.Env, events []string) {
	for _, event := range events {
		r := hooks.Handle(s.Context(), hooks.Machine{Env: &env}, hooks.ClaudeCode, []byte(s.fill("a hook's", `{"hook_event_name": `+event+"}")))
		s.check("a hook's answer", r.Stdout+r.Stderr)
	}
}

func (s *sieve) callTools(env tools.Env, file string) (runID string) {
	session := connect(s.T, env, nil)
	var latest struct{ RunID, LoopID string }
	for _, c := range leakyCalls {
		arguments := strings.NewReplacer(`"RUN"`, `"`+latest.RunID+`"`, `"LOOP"`, `"`+latest.LoopID+`"`, `"FILE"`, `"`+file+`"`).Replace(s.fill(c[0]+"'s", "{"+c[1]+"}"))
		reply, err := session.CallTool(s.Context(), &mcp.CallToolParams{Name: tools.Prefix + c[0], Arguments: json.RawMessage(arguments)})
		must(s.T, err)
		structured, err := json.Marshal(reply.StructuredContent)
		must(s.T, err)
		must(s.T, json.Unmarshal(structured, &latest))
		text := reply.Content[0].(*mcp.TextContent).Text
		if s.check(c[0]+"'s answer", string(structured)+text); strings.Contains(text, "unknown argument") {
			s.Errorf("%s checked nothing: %s", c[0], text)
		}
	}
	return latest.RunID
}

// writeReports puts audits into every format that the command line prints or saves.
func (s *sieve) writeReports(env tools.Env, file string) {
	env.Unpaged = true
	hunk := s.fill("a bare hunk's", "<@file name>.diff")
	must(s.T, os.WriteFile(filepath.Join(env.Access.Dir, hunk), []byte("@@ -1,2 +1,3 @@\n+@pytest.mark.skip\n def test_charge():\n     assert charge(5).ok\n"), 0o600))
	calls := []string{
		`"path": "` + hunk + `"`,
		`"path": "` + file + `", ` + leakyBrief,
		`"artifact": "` + leakyDiff + `", "resolve": ["trust: the sandbox needs <answer> to run", "frame: ?"], ` + leakyBrief,
	}
	for _, c := range leakyCalls {
		if c[0] == "deliberate" && strings.Contains(c[1], leakyBrief) {
			calls = append(calls, c[1])
		}
	}
	for _, call := range calls {
		var args tools.DeliberateArgs
		must(s.T, json.Unmarshal([]byte(s.fill("a report's", "{"+call+"}")), &args))
		audit, err := tools.Deliberate(s.Context(), &env, args)
		must(s.T, err)
		if len(audit.Findings) == 0 {
			s.Errorf("there is nothing to report for %s", call)
		}
		report := ciformat.Report{Audit: audit, Input: args.Path}
		sarif, sarifErr := report.SARIF()
		data, jsonErr := tools.JSON(audit, true)
		must(s.T, errors.Join(sarifErr, jsonErr))
		full, brief := &render.Printer{}, &render.Printer{Brief: true}
		audit.Render(full)
		audit.Render(brief)
		for format, text := range map[string]string{
			"text": full.String(), "terminal": brief.String(), "JSON": string(data), "SARIF": sarif, "GitHub": report.GitHub(), "Markdown": report.Markdown(),
		} {
			// Markdown's escapes would break a secret up.
			s.check("the "+format+" report", strings.ReplaceAll(text, `\`, ""))
		}
	}
}

// browse reads every page that the dashboard links to.
func (s *sieve) browse(env tools.Env) {
	d, err := dashboard.Start(s.Context(), env, 0)
	must(s.T, err)
	defer d.Close()
	jar, err := cookiejar.New(nil)
	must(s.T, err)
	client, link := &http.Client{Jar: jar}, regexp.MustCompile(`href="(/[^"#]*)`)
	site, key, _ := strings.Cut(d.Address(), "/?")
	paths := []string{"/?" + key}
	for i := 0; i < len(paths); i++ {
		request, err := http.NewRequestWithContext(s.Context(), http.MethodGet, site+paths[i], nil)
		must(s.T, err)
		response, err := client.Do(request)
		must(s.T, err)
		page, err := io.ReadAll(response.Body)
		must(s.T, err)
		must(s.T, response.Body.Close())
		s.check("the page "+paths[i], string(page))
		for _, found := range link.FindAllStringSubmatch(string(page), -1) {
			if !slices.Contains(paths, found[1]) && !strings.Contains(found[1], "/files/") {
				paths = append(paths, found[1])
			}
		}
	}
	for _, kind := range []string{"/audits/", "/runs/", "/loops"} {
		if !slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path, kind) }) {
			s.Errorf("no page under %s was read", kind)
		}
	}
}

// checkFiles leaves out the hooks' git objects, which are copies of the project's own files.
func (s *sieve) checkFiles(home string) {
	must(s.T, fs.WalkDir(os.DirFS(home), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(path, "/objects/") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(home, path))
		s.check("the file "+path, path+string(bytes.ReplaceAll(data, []byte{0}, nil)))
		return err
	}))
}
