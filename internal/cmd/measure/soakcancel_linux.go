package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/edagent/ed-agent/tools"
)

// checkCancelling makes one long call to its end, then cancels the same call
// a third of the way through in each protocol. The server must be otherwise idle.
func (k *soak) checkCancelling() error {
	arguments := jsonOf(tools.DeliberateArgs{Artifact: k.prose(hugeText / 2), BriefArgs: withIntent})
	spend := func(protocol string, call func(*mcp.ClientSession) error) (ms int, err error) {
		session, err := k.connect(protocol)
		if err != nil {
			return 0, err
		}
		before := k.server.cpuOnceIdle()
		err = call(session)
		return k.server.cpuOnceIdle() - before, errors.Join(err, session.Close())
	}
	whole, err := spend(protocols[0], func(session *mcp.ClientSession) error {
		_, err := callTool(k.ctx, session, "deliberate", arguments)
		return err
	})
	if err != nil {
		return err
	}
	var failures []error
	for _, protocol := range protocols {
		spent, err := spend(protocol, func(session *mcp.ClientSession) error {
			ctx, cancel := context.WithCancel(k.ctx)
			defer cancel()
			go k.server.afterSpending(ctx, whole/3, cancel)
			if _, err := callTool(ctx, session, "deliberate", arguments); !errors.Is(err, context.Canceled) {
				return errors.Join(errors.New("the call ended before it was cancelled"), err)
			}
			return nil
		})
		after := spent - whole/3
		k.report(fmt.Sprintf("protocol %s: a call of %d ms CPU, cancelled after a third, used %d ms more", protocol, whole, after))
		// A review stops between its steps, and one step can be a large part of it.
		if err == nil && spent > whole*4/5 {
			err = fmt.Errorf("in protocol %s, a cancelled call goes on using CPU", protocol)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// cpuOnceIdle waits for half a second in which the service does nothing.
func (v *service) cpuOnceIdle() int {
	for {
		before := v.cpu()
		if time.Sleep(500 * time.Millisecond); v.cpu() == before {
			return before
		}
	}
}

// afterSpending calls then once the service has used ms more CPU, or ctx has ended.
func (v *service) afterSpending(ctx context.Context, ms int, then func()) {
	for until := v.cpu() + ms; v.cpu() < until && ctx.Err() == nil; {
		time.Sleep(2 * time.Millisecond)
	}
	then()
}
