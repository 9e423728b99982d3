package server

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/tools"
)

func BenchmarkStartToToolsList(b *testing.B) {
	const session = initialize + "\n" + `{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":"tools/list"}` + "\n"
	b.ReportAllocs()
	for b.Loop() {
		if err := New(tools.Env{}, "test").ServeStream(b.Context(), strings.NewReader(session), io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkWarmAudit sends commits of 8 to 12 KB from the log named by
// ED_AGENT_BENCH_INPUT, or else the bundled example, each with a new intent.
func BenchmarkWarmAudit(b *testing.B) {
	log, err := os.ReadFile(cmp.Or(os.Getenv("ED_AGENT_BENCH_INPUT"), "../examples/skipped-test.diff"))
	if err != nil {
		b.Fatal(err)
	}
	var diffs [][]byte
	for commit := range strings.SplitSeq(string(log), "\ncommit ") {
		if len(commit) == len(log) || len(commit) >= 8000 && len(commit) <= 12000 {
			quoted, err := json.Marshal("commit " + commit)
			if err != nil {
				b.Fatal(err)
			}
			diffs = append(diffs, quoted)
		}
	}
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- New(tools.Env{Home: b.TempDir()}, "test").ServeStream(b.Context(), in, out) }()
	replies := bufio.NewReaderSize(fromServer, 1<<20)
	ask := func(message string) {
		_, err := io.WriteString(toServer, message+"\n")
		reply, readErr := replies.ReadSlice('\n')
		if err := errors.Join(err, readErr); err != nil || bytes.Contains(reply, []byte(`"isError":true`)) {
			b.Fatal(err, string(reply))
		}
	}
	ask(initialize)
	calls := 0
	audit := func() {
		calls++
		ask(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"ed_agent_deliberate","arguments":{"intent":"Fix parser bug %d","artifact":%s}}}`,
			calls+1, calls, diffs[calls%len(diffs)]))
	}
	for range diffs {
		audit()
	}
	b.ReportAllocs()
	for b.Loop() {
		audit()
	}
	if err := errors.Join(toServer.Close(), <-ended); err != nil {
		b.Fatal(err)
	}
}
