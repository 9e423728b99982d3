package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/render"
	"github.com/edagent/ed-agent/memory"
)

// A Pruning says what was removed from the store.
type Pruning struct {
	Pruned int `json:"pruned"`
	// Decided counts the old audits that were kept because someone decided on them.
	Decided int  `json:"decided"`
	DryRun  bool `json:"dryRun,omitempty"`
}

// pruneBatch is how many audits go in one transaction, so that other callers are not kept waiting.
const pruneBatch = 500

// Prune removes audits older than age on which nobody has decided anything.
// Runs, answers and rejections are never pruned.
func Prune(ctx context.Context, env *Env, age time.Duration, dryRun bool) (*Pruning, error) {
	var ids []string
	err := env.store().View(ctx, func(tx *memory.Tx) (err error) {
		ids, err = audits.Keys(tx)
		return err
	})
	result, before := &Pruning{DryRun: dryRun}, env.now().Add(-age)
	transact := env.store().Update
	if dryRun {
		transact = env.store().View
	}
	for batch := range slices.Chunk(ids, pruneBatch) {
		if err != nil {
			break
		}
		err = transact(ctx, func(tx *memory.Tx) (err error) {
			for i := 0; i < len(batch) && err == nil; i++ {
				err = result.consider(tx, batch[i], before)
			}
			return err
		})
	}
	return result, err
}

func (p *Pruning) consider(tx *memory.Tx, id string, before time.Time) error {
	record, found, err := audits.Get(tx, id)
	if !found || record.At.After(before) {
		return err
	}
	latest, _, err := standings.Get(tx, record.subject())
	// A standing names only its last decision, so any unmarked audit of a decided subject may have been rejected.
	// An earlier version that shares the store rejects without marking.
	decided := record.Mark == markDecided || latest.Decided == id || record.Mark == "" && (latest.Decided != "" || latest.Rejection.Text != "")
	for _, q := range record.questions() {
		_, answered, getErr := answers.Get(tx, answerKey(q))
		decided, err = decided || answered, errors.Join(err, getErr)
	}
	if decided || err != nil {
		p.Decided++
		return err
	}
	if p.Pruned++; p.DryRun {
		return nil
	}
	switch {
	case latest.AuditID != id:
	case latest.Decided == "":
		err = standings.Delete(tx, record.subject())
	default:
		err = standings.Put(tx, record.subject(), standing{Decided: latest.Decided})
	}
	for _, q := range record.Audit.Questions {
		err = errors.Join(err, deleteIfIs(tx, askedBy, q.ID, id))
	}
	return errors.Join(err, deleteIfIs(tx, lastAudit, projectKey(record.Project), id), waiting.Delete(tx, id), audits.Delete(tx, id))
}

// deleteIfIs removes an index entry that points at id.
func deleteIfIs(tx *memory.Tx, index memory.Table[string], key, id string) error {
	if held, _, err := index.Get(tx, key); err != nil || held != id {
		return err
	}
	return index.Delete(tx, key)
}

// Exit is always success.
func (*Pruning) Exit() Exit { return ExitOK }

// Render prints the counts.
func (p *Pruning) Render(out *render.Printer) {
	verb := "Pruned"
	if p.DryRun {
		verb = "Would prune"
	}
	out.Text(0, fmt.Sprintf("%s %s. Kept for their decisions: %d.", verb, english.Count(p.Pruned, "undecided audit"), p.Decided))
}
