// Package tools defines each of ed-agent's tools once: its arguments, result,
// effects and text. The MCP server, the command line, hooks and the dashboard
// are adapters over it.
package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/render"
)

// Prefix starts every tool's MCP name.
const Prefix = "ed_agent_"

// Exit is a command's exit code.
type Exit int

// The exit codes.
const (
	ExitOK          Exit = 0
	ExitError       Exit = 1
	ExitNeedsPerson Exit = 2
	ExitHalt        Exit = 3
)

// A Result is a tool's answer. Its JSON and its text are each complete, because
// some hosts show a model only one of them.
type Result interface {
	Render(p *render.Printer)
	Exit() Exit
}

// A Tool is one operation that any adapter can offer.
type Tool struct {
	// Name lacks the [Prefix].
	Name, Title, Description string
	// ReadOnly is true when the tool changes nothing of the user's. It may
	// still note its own open questions in the store.
	ReadOnly bool
	// RunsCommands is true when the tool starts a program that the user configured.
	RunsCommands bool

	InputSchema, OutputSchema func() json.RawMessage

	call func(context.Context, *Env, json.RawMessage) (Result, error)
}

// define completes a tool from its typed handler.
func define[Args any, R Result](t Tool, handle func(context.Context, *Env, Args) (R, error)) *Tool {
	t.InputSchema, t.OutputSchema = schemaOf[Args](true), schemaOf[R](false)
	t.call = func(ctx context.Context, env *Env, raw json.RawMessage) (Result, error) {
		args, err := decodeArguments[Args](raw, t.InputSchema)
		if err != nil {
			return nil, err
		}
		return handle(ctx, env, args)
	}
	return &t
}

// Call runs the tool on JSON arguments. A panic fails this call only.
func (t *Tool) Call(ctx context.Context, env *Env, arguments json.RawMessage) (result Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			env.Log.Error().Str("tool", t.Name).Bytes("stack", debug.Stack()).Msg("panic")
			result, err = nil, fmt.Errorf("%s%s hit a bug and checked nothing (%v): please report it with the input", Prefix, t.Name, cause)
		}
		if err != nil {
			err = &shownError{err, arguments}
		}
	}()
	if result, err = t.call(ctx, env, arguments); err != nil {
		return nil, err
	}
	return result, nil
}

// A shownError is fit to show, though its cause may quote an argument of any kind and length.
type shownError struct {
	cause     error
	arguments json.RawMessage
}

func (e *shownError) Unwrap() error { return e.cause }

// Error keeps both ends of a long message, since the remedy comes last.
func (e *shownError) Error() string {
	const half = 1000
	known := secrets{}
	known.noteArguments(e.arguments)
	text := known.hide(redact.Text(e.cause.Error()))
	if len(text) <= 2*half {
		return text
	}
	return strings.ToValidUTF8(text[:half]+" … "+text[len(text)-half:], "")
}

// Find returns the tool with the given name, with or without its [Prefix].
func Find(name string) (*Tool, error) {
	short, all := strings.TrimPrefix(name, Prefix), All()
	if i := slices.IndexFunc(all, func(t *Tool) bool { return t.Name == short }); i >= 0 {
		return all[i], nil
	}
	names := make([]string, len(all))
	for i, t := range all {
		names[i] = t.Name
	}
	return nil, english.Unknown("tool", short, names)
}
