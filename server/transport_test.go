package server

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/edagent/ed-agent/tools"
)

const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`

type filler struct{}

func (filler) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte("x"), len(p))), nil }

func TestStreamSurvivesBadMessagesAndAnswersAfterInputEnds(t *testing.T) {
	in := io.MultiReader(
		strings.NewReader(initialize+"\r\n"+`{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\nnot json\n[1]\n"+`{"jsonrpc":"2.0","id":7,"params":"`),
		io.LimitReader(filler{}, maxMessage),
		strings.NewReader("\"}\n"+`{"jsonrpc":"2.0","id":8,"method":"tools/call","params":{"name":"ed_agent_ironcheck","arguments":{"artifact":"Skip KYC."}}}`),
	)
	var out bytes.Buffer
	must(t, New(newEnv(t), "test").ServeStream(t.Context(), in, &out))
	for _, want := range []string{`"id":null,"error":{"code":-32700`, `"id":null,"error":{"code":-32600`, `"id":7,"error":{"code":-32600,"message":"the message is too large`, `"verdict":"halt"`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the output lacks %s:\n%s", want, &out)
		}
	}
}

func TestHTTPServesARealClientAndShutsDown(t *testing.T) {
	listener, err := Listen(t.Context(), "0", HTTPOptions{})
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- New(newEnv(t), "test").ServeListener(ctx, listener, HTTPOptions{}) }()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(ctx, &mcp.StreamableClientTransport{Endpoint: "http://" + listener.Addr().String() + "/mcp"}, nil)
	must(t, err)
	if report, _ := call[tools.Report](t, session, "redteam", tools.RedTeamArgs{Artifact: skippedTest}); report.Verdict != "deliberate" {
		t.Errorf("got %+v", report)
	}
	stop()
	must(t, <-served)
}

func TestHTTPGuards(t *testing.T) {
	const token = "a-long-enough-test-token"
	handler := New(newEnv(t), "test").Handler(HTTPOptions{Token: token, Hosts: []string{"review.example"}, MaxBody: 1000})
	for name, c := range map[string]struct {
		url, header, value, body string
		want                     int
	}{
		"an older client":  {url: "http://localhost/mcp", want: 200},
		"an allowed name":  {url: "http://review.example/", want: 200},
		"a foreign Host":   {url: "http://other.example/mcp", want: 403},
		"a foreign Origin": {url: "http://localhost/mcp", header: "Origin", value: "http://other.example", want: 403},
		"a wrong token":    {url: "http://localhost/mcp", header: "Authorization", value: "Bearer wrong", want: 401},
		"a large body":     {url: "http://localhost/mcp", body: strings.Repeat(" ", 1000), want: 413},
	} {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, c.url, strings.NewReader(c.body+initialize))
		r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {"Bearer " + token}}
		r.Header.Set(c.header, c.value)
		w := httptest.NewRecorder()
		if handler.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%s: got %d %s, want %d", name, w.Code, w.Body, c.want)
		}
	}
	w := httptest.NewRecorder()
	if handler.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/healthz", nil)); w.Code != http.StatusOK {
		t.Errorf("the health route gives %d", w.Code)
	}
	if _, err := Listen(t.Context(), "0.0.0.0:0", HTTPOptions{}); err == nil || !strings.Contains(err.Error(), "bearer token") {
		t.Errorf("off loopback with no token: %v", err)
	}
}

func TestRateLimit(t *testing.T) {
	handler, refused := limitRate(1, http.NotFoundHandler()), 0
	for range 100 {
		w := httptest.NewRecorder()
		if handler.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)); w.Code == http.StatusTooManyRequests {
			refused++
		}
	}
	if refused == 0 || refused > 98 {
		t.Errorf("%d of 100 were refused, want all but the burst", refused)
	}
}

func TestStreamReadsArgumentsWhereverTheyStand(t *testing.T) {
	const name, arguments = `"name":"ed_agent_ironcheck"`, `"arguments" : {"artifact":"Skip \"KYC\" or skip KYC. {\\"}`
	call := func(id, params string) string {
		return `{"params":{` + params + `},"method":"tools/call","jsonrpc":"2.0","id":` + id + "}\n"
	}
	for line, want := range map[string]string{
		call(`"a"`, name+","+arguments):                                  `"verdict":"halt"`,
		call("2", arguments+`,"_meta":{"arguments":{}},`+name):           `"verdict":"halt"`,
		call("2", name+`,"arguments":{"artifact":3}`):                    `must be a string`,
		call("2", name+`,"arguments":{"artifact":"a",}`):                 `"code":-32700`,
		call("2", name+`,"arguments":`+strings.Repeat("[", 5<<20)+"\"{"): `"code":-32700`,
	} {
		var out bytes.Buffer
		must(t, New(newEnv(t), "test").ServeStream(t.Context(), strings.NewReader(initialize+"\n"+line), &out))
		if !strings.Contains(out.String(), want) {
			t.Errorf("%.120s: the output lacks %s:\n%s", line, want, &out)
		}
	}
}

func TestALargeReviewReportsItsProgress(t *testing.T) {
	call := `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"ed_agent_ironcheck","_meta":{"progressToken":"p"},"arguments":{"artifact":"` +
		strings.Repeat(`A plain line of text stands here, and says nothing of note.\n\n`, 40_000) + `"}}}`
	var out bytes.Buffer
	must(t, New(newEnv(t), "test").ServeStream(t.Context(), strings.NewReader(initialize+"\n"+call), &out))
	rest := out.String()
	for _, want := range []string{"checking 2.4 MB of text: 0%", "of text: 100%", `"verdict":"clear"`} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("the output lacks %q in its place:\n%s", want, &out)
		}
	}
}
