package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/edagent/ed-agent/assessors/doc"
)

// maxMessage leaves room for the largest input once JSON has escaped it.
const maxMessage = 2 * doc.MaxSize

// drainTime is how long calls may run on after the client has closed its end.
const drainTime = 10 * time.Second

// ServeStream serves one client on a pair of streams until in ends or ctx does.
//
// It has its own framing because the SDK's stops the server at the first
// malformed or oversized line, and drops the replies in flight when input ends.
func (s *Server) ServeStream(ctx context.Context, in io.Reader, out io.Writer) error {
	defer s.close()
	c := &stream{out: out, incoming: make(chan jsonrpc.Message), closed: make(chan struct{}), pending: map[jsonrpc.ID]bool{}, replied: make(chan struct{}, 1)}
	go c.pump(bufio.NewReaderSize(in, 64<<10))
	if err := s.mcp.Run(ctx, c); !errors.Is(err, context.Canceled) && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// A stream is a connection of newline-delimited JSON.
type stream struct {
	incoming  chan jsonrpc.Message
	closed    chan struct{}
	closeOnce sync.Once
	// replied is signalled after each response.
	replied chan struct{}

	mu      sync.Mutex
	out     io.Writer
	pending map[jsonrpc.ID]bool
}

func (c *stream) Connect(context.Context) (mcp.Connection, error) { return c, nil }

func (*stream) SessionID() string { return "" }

func (c *stream) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return nil
}

func (c *stream) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *stream) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := encodeMessage(message)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	_, err = c.out.Write(append(data, '\n'))
	if response, ok := message.(*jsonrpc.Response); ok {
		delete(c.pending, response.ID)
		select {
		case c.replied <- struct{}{}:
		default:
		}
	}
	return err
}

// encodeMessage leaves a result as it is. The SDK has encoded it on one line, and would scan it again.
func encodeMessage(message jsonrpc.Message) ([]byte, error) {
	response, ok := message.(*jsonrpc.Response)
	if !ok || response.Error != nil || len(response.Result) == 0 {
		return jsonrpc.EncodeMessage(message)
	}
	id, err := json.Marshal(response.ID.Raw())
	return slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`), response.Result, []byte("}")), err
}

func (c *stream) pump(in *bufio.Reader) {
	defer c.drain()
	for {
		line, tooLong, err := readLine(in)
		switch line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); {
		case tooLong:
			c.refuse(line, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is too large: an input may be at most %d MiB", doc.MaxSize>>20))
		case len(line) > 0:
			c.deliver(line)
		}
		if err != nil {
			return
		}
	}
}

// readLine keeps only the start of a line that is too long.
func readLine(in *bufio.Reader) (line []byte, tooLong bool, err error) {
	for {
		part, err := in.ReadSlice('\n')
		if tooLong = tooLong || len(line)+len(part) > maxMessage; !tooLong {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, tooLong, err
		}
	}
}

func (c *stream) deliver(line []byte) {
	message, err := decodeMessage(line)
	switch {
	case err != nil && json.Valid(line):
		c.refuse(line, jsonrpc.CodeInvalidRequest, "the message is not one JSON-RPC 2.0 request")
		return
	case err != nil:
		c.refuse(line, jsonrpc.CodeParseError, "the message is not valid JSON: send one object on each line")
		return
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		c.mu.Lock()
		c.pending[request.ID] = true
		c.mu.Unlock()
	}
	select {
	case c.incoming <- message:
	case <-c.closed:
	}
}

// refuse answers a line that could not be delivered.
func (c *stream) refuse(line []byte, code int, message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A broken output shows up on the next reply.
	_, _ = fmt.Fprintf(c.out, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`+"\n", leadingID(line), code, message)
}

// leadingID returns the id of a message that may be cut short or broken after it, or null.
func leadingID(line []byte) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(line[:min(len(line), 4096)]))
	if open, err := decoder.Token(); err == nil && open == json.Delim('{') {
		for {
			var value json.RawMessage
			key, err := decoder.Token()
			if err != nil || decoder.Decode(&value) != nil {
				break
			}
			if key == "id" && value[0] != '{' && value[0] != '[' {
				return value
			}
		}
	}
	return json.RawMessage("null")
}

// drain closes the stream once every call has its reply.
func (c *stream) drain() {
	defer func() { _ = c.Close() }()
	deadline := time.After(drainTime)
	for {
		c.mu.Lock()
		waiting := len(c.pending)
		c.mu.Unlock()
		if waiting == 0 {
			return
		}
		select {
		case <-c.replied:
		case <-deadline:
			return
		}
	}
}
