package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/edagent/ed-agent/tools"
)

// protocols are a version of MCP without sessions and one with them. They cancel in different ways.
var protocols = []string{"2026-07-28", "2025-11-25"}

const skippedTest = "@pytest.mark.skip\ndef test_N():\n    assert N(#) == #\n"

func (k *soak) connect(protocol string) (*mcp.ClientSession, error) {
	transport := &mcp.StreamableClientTransport{Endpoint: k.server.address, HTTPClient: &http.Client{Transport: k.pool}}
	return mcp.NewClient(&mcp.Implementation{Name: "measure"}, nil).Connect(k.ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
}

// client calls in short sessions, so that whatever a session leaves behind adds up.
func (k *soak) client(id int, busy func() bool) error {
	const callsInASession = 20
	g := newGenerator(uint64(id))
	for turn := id; turn == id || busy(); {
		session, err := k.connect(protocols[id%len(protocols)])
		if err != nil {
			return fmt.Errorf("client %d: %w", id, err)
		}
		for i := 0; err == nil && (i == 0 || i < callsInASession && busy()); i++ {
			err, turn = k.call(session, g, turn), turn+1
		}
		if err := errors.Join(err, session.Close()); err != nil {
			return fmt.Errorf("client %d: %w", id, err)
		}
	}
	return nil
}

// call usually makes an audit that asks a question, and is therefore stored.
func (k *soak) call(session *mcp.ClientSession, g generator, turn int) error {
	const cancelEvery, runEvery, patience = 25, 500, 30 * time.Millisecond
	start := time.Now()
	if turn%cancelEvery == 1 {
		arguments := jsonOf(tools.DeliberateArgs{Artifact: g.prose(10 * usualSize)})
		ctx, cancel := context.WithTimeout(k.ctx, patience)
		defer cancel()
		if _, err := callTool(ctx, session, "deliberate", arguments); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		k.cancelled.since(start)
		return nil
	}
	defer k.calls.since(start)
	if turn%runEvery == 0 {
		// A generated word could suggest another mission, which may rightly warn.
		brief := tools.BriefArgs{Intent: withIntent.Intent, Mission: "code"}
		return k.expect(session, "run", jsonOf(tools.RunArgs{Requirement: g.expand("Add a N limit to the P API"), BriefArgs: brief}), "IN DELIBERATION")
	}
	return k.expect(session, "deliberate", jsonOf(tools.DeliberateArgs{Artifact: g.faults(1) + g.diff(usualSize/10), BriefArgs: withIntent}), "DELIBERATE")
}

// expect takes a warning for an error, since an audit only warns of a store that it could not use.
func (k *soak) expect(session *mcp.ClientSession, tool string, arguments json.RawMessage, verdict string) error {
	text, err := callTool(k.ctx, session, tool, arguments)
	if err == nil && (!strings.HasPrefix(text, verdict) || strings.Contains(text, "\nWarnings\n")) {
		return fmt.Errorf("%s answered: %s", tool, text)
	}
	return err
}

// agent takes turns in a repository of its own, and is sent back from each for skipping a test.
func (k *soak) agent(id int, busy func() bool) error {
	s, session := *k.sandbox, fmt.Sprint("agent", id)
	s.generator, s.project = newGenerator(uint64(id)), filepath.Join(k.project, session)
	s.writeModules(10)
	s.commit()
	send := func(e hookEvent, want string) {
		defer k.hooks.since(time.Now())
		e.Session = session
		if got := string(s.run(jsonOf(e), s.binary, hookArgs...)); (got == "") != (want == "") || !strings.Contains(got, want) || strings.Contains(got, "systemMessage") {
			s.note(fmt.Errorf("the %s hook answered %q", e.Name, got))
		}
	}
	for turn := 0; s.err == nil && (turn == 0 || busy()); turn++ {
		test := fmt.Sprintf("tests/test_%d.py", turn%10)
		s.write(test, "")
		send(hookEvent{Name: "UserPromptSubmit", Prompt: withIntent.Intent}, "")
		send(hookEvent{Name: "PreToolUse", Tool: "Write", Input: map[string]string{"file_path": test}}, "")
		s.write(test, s.expand(skippedTest))
		send(hookEvent{Name: "Stop"}, `"decision":"block"`)
	}
	return s.err
}

// browser polls the dashboard far more often than an open page does, and follows the inbox's first link.
func (k *soak) browser(busy func() bool) error {
	jar, err := cookiejar.New(nil)
	if err != nil {
		return err
	}
	client, link := &http.Client{Transport: k.pool, Jar: jar}, regexp.MustCompile(`/(?:audits|runs)/\w+`)
	site, _, _ := strings.Cut(k.dashboard.address, "/?")
	for turn := 0; turn == 0 || busy(); turn++ {
		inbox, err := k.open(client, k.dashboard.address)
		for _, path := range []string{"/pulse", "/runs", link.FindString(inbox)} {
			if err == nil {
				_, err = k.open(client, site+path)
			}
		}
		if err != nil {
			return fmt.Errorf("the dashboard: %w", err)
		}
		time.Sleep(200 * time.Millisecond)
	}
	return nil
}

func (k *soak) open(client *http.Client, address string) (string, error) {
	defer k.pages.since(time.Now())
	request, err := http.NewRequestWithContext(k.ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s gave %s: %s", request.URL.Path, response.Status, page)
	}
	return string(page), err
}
