package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
)

const (
	soakClients = 64
	soakAgents  = 2
	// readings is how many times the footprints are taken.
	readings = 10
	// warmFrom is the shortest soak whose first half is past warming up, so that its memory can be judged.
	warmFrom = time.Minute
)

func init() {
	var length time.Duration
	cmd := &cobra.Command{
		Use:   "soak BINARY",
		Short: "Keep 64 HTTP clients, hooks and the dashboard busy on one home",
		Long: "BINARY is a built ed-agent. It fails on any error, on resident memory that grows in a soak of a minute or more, " +
			"and on a cancelled call that goes on using CPU. Everything listens on loopback.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return inSoak(cmd.Context(), args[0], os.Stdout, func(k *soak) error {
				if err := k.load(length); err != nil {
					return err
				}
				return k.checkCancelling()
			})
		},
	}
	cmd.Flags().DurationVar(&length, "for", 5*time.Minute, "how long to keep it up")
	root.AddCommand(cmd)
}

// A soak is a server and a dashboard on one home.
type soak struct {
	*sandbox
	server, dashboard *service
	pool              *http.Transport
	out               io.Writer

	calls, cancelled, hooks, pages tally
}

func inSoak(ctx context.Context, binary string, out io.Writer, use func(*soak) error) error {
	return inSandbox(ctx, binary, func(s *sandbox) (err error) {
		k := &soak{sandbox: s, out: out, pool: &http.Transport{MaxIdleConnsPerHost: 2 * soakClients}}
		if k.server, err = s.start("mcp", "--http", "127.0.0.1:0", "--rate", "0"); err != nil {
			return err
		}
		if k.dashboard, err = s.start("dashboard", "--port", "0"); err == nil {
			err = use(k)
			k.pool.CloseIdleConnections()
			err = errors.Join(err, k.dashboard.stop())
		}
		return errors.Join(err, k.server.stop())
	})
}

func (k *soak) report(line string) { _, _ = fmt.Fprintln(k.out, line) } // the exit code carries the result

// load keeps every kind of user busy. Each does at least one round.
func (k *soak) load(length time.Duration) error {
	users, ctx := errgroup.WithContext(k.ctx)
	timed, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	busy := func() bool { return timed.Err() == nil }
	for id := range soakClients {
		users.Go(func() error { return k.client(id, busy) })
	}
	for id := range soakAgents {
		users.Go(func() error { return k.agent(id, busy) })
	}
	users.Go(func() error { return k.browser(busy) })
	var server, dashboard []footprint
	for start := time.Now(); len(server) < readings && ctx.Err() == nil; {
		time.Sleep(time.Until(start.Add(length * time.Duration(len(server)+1) / readings)))
		s, d := k.server.footprint(), k.dashboard.footprint()
		server, dashboard = append(server, s), append(dashboard, d)
		k.report(fmt.Sprintf("%5s: the server holds %s, the dashboard %s", time.Since(start).Round(time.Second), s, d))
	}
	err := users.Wait()
	k.report(fmt.Sprintf("calls: %s\ncancelled in flight: %s\nhooks: %s\ndashboard pages: %s", &k.calls, &k.cancelled, &k.hooks, &k.pages))
	if err != nil || length < warmFrom {
		return err
	}
	return errors.Join(checkFlat("the server", server), checkFlat("the dashboard", dashboard))
}

// checkFlat compares the medians of the two halves, since one reading depends on when garbage was last collected.
func checkFlat(name string, all []footprint) error {
	const slack = 1.2
	median := func(half []footprint) float64 {
		mb := times(len(half), func(i int) float64 { return half[i].mb })
		slices.Sort(mb)
		return mb[len(mb)/2]
	}
	if early, late := median(all[:len(all)/2]), median(all[len(all)/2:]); late > slack*early {
		return fmt.Errorf("%s grew from %.0f MB in the first half to %.0f MB in the second", name, early, late)
	}
	return nil
}

// A tally counts one kind of request. It is safe for concurrent use.
type tally struct {
	mu             sync.Mutex
	count          int
	total, slowest time.Duration
}

// since counts a request that began at start.
func (t *tally) since(start time.Time) {
	took := time.Since(start)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.count, t.total, t.slowest = t.count+1, t.total+took, max(t.slowest, took)
}

func (t *tally) String() string {
	mean := t.total / time.Duration(max(t.count, 1))
	return fmt.Sprintf("%d, %s on average and %s at the slowest", t.count, mean.Round(time.Millisecond), t.slowest.Round(time.Millisecond))
}
