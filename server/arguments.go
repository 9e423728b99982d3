package server

import (
	"encoding/json"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/edagent/ed-agent/internal/quickjson"
)

// liftedArguments names the header that carries a call's arguments past the SDK.
// No HTTP client can send it, since a header's name holds no space.
const liftedArguments = "lifted arguments"

// decodeMessage keeps a tool call's arguments out of the SDK's sight, because it
// would copy and scan them six times without using them.
func decodeMessage(line []byte) (jsonrpc.Message, error) {
	var call struct {
		Method string `json:"method"`
		Params struct {
			Arguments json.RawMessage `json:"arguments"`
		} `json:"params"`
	}
	if !quickjson.Part(line, &call) || call.Method != "tools/call" || len(call.Params.Arguments) == 0 {
		return jsonrpc.DecodeMessage(line)
	}
	arguments := call.Params.Arguments
	at := cap(line) - cap(arguments)
	if at < 0 || at >= len(line) || &line[at] != &arguments[0] {
		return jsonrpc.DecodeMessage(line)
	}
	message, err := jsonrpc.DecodeMessage(slices.Concat(line[:at], []byte("{}"), line[at+len(arguments):]))
	if request, ok := message.(*jsonrpc.Request); ok {
		request.Extra = &mcp.RequestExtra{Header: http.Header{liftedArguments: {string(arguments)}}}
	}
	return message, err
}

func argumentsOf(req *mcp.CallToolRequest) json.RawMessage {
	if req.Extra != nil && len(req.Extra.Header[liftedArguments]) > 0 {
		return json.RawMessage(req.Extra.Header[liftedArguments][0])
	}
	return req.Params.Arguments
}
