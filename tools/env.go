package tools

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"github.com/edagent/ed-agent/internal/files"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/memory"
)

// MemoryName is the memory file's name in the home folder.
const MemoryName = "Ed_agents_Claude.md"

// An Env is the world a call runs in. The adapter fills it in; no argument can change it.
type Env struct {
	// Home is the folder that holds the store.
	Home string
	// MemoryPath is the editable memory file. It defaults to [MemoryName] in Home.
	MemoryPath string
	// HostSkills are the folders where the user's other agents keep skills.
	HostSkills []string
	// Engine is the checkout of eds-mcp that the user named, if any.
	Engine string
	Access files.Access
	Caller Caller
	// Person is the name of the user whose machine this is.
	Person string
	// CanAsk is true when the adapter can put a decision to that person.
	CanAsk bool
	// ShowPage, when set, opens that person's browser at a run or an audit, or with no ID at the inbox.
	ShowPage func(ctx context.Context, id string) error
	// Unpaged returns whole results, however long.
	Unpaged bool
	// Progress, when set, is told about slow work.
	Progress func(message string)
	// Meter, when set, is told in place of Progress how far the review of a large input has come.
	Meter func(doing string, percent int)
	// Jobs, when set, lets a check outlive the call that started it.
	Jobs *Jobs
	Log  zerolog.Logger
	// Clock defaults to the system's.
	Clock func() time.Time
}

// A Caller is what the adapter knows about who is calling.
type Caller struct {
	// Assurance is the level of any decision that the call carries.
	Assurance policy.Assurance
	// Name goes on those decisions when the call gives none.
	Name string
	// Shell is true on the command line.
	Shell bool
	// Enforcing is true where the result gates an agent, so that the agent's
	// own answer to a stopping finding does not count.
	Enforcing bool
	// Signs asks for each decision to be signed, with Key or the default SSH key.
	Signs bool
	Key   string
}

// assurance is the level that the caller's decisions will have once any signature holds.
func (c Caller) assurance() policy.Assurance {
	if c.Signs {
		return policy.Signed
	}
	return c.Assurance
}

func (e *Env) store() *memory.Store { return memory.NewStore(e.Home) }

func (e *Env) now() time.Time {
	if e.Clock != nil {
		return e.Clock().UTC()
	}
	return time.Now().UTC().Truncate(time.Millisecond)
}
