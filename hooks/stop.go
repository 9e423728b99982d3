package hooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/git"
	"github.com/edagent/ed-agent/tools"
)

const (
	// mostSendBacks bounds the times in a row that an agent is sent back, even for new faults.
	mostSendBacks = 3
	// checksBudget leaves time to answer inside the ten minutes that a stop hook is given.
	checksBudget = 9 * time.Minute
)

// A judgement is what stands in the way of ending a turn.
type judgement struct {
	auditID  string
	findings []rule.Finding
	failed   []tools.Receipt
	warnings []string
}

// keys identifies each problem across stops.
func (j *judgement) keys() []string {
	var keys []string
	for _, f := range j.findings {
		keys = append(keys, f.ID)
	}
	for _, r := range j.failed {
		keys = append(keys, "check "+r.Check)
	}
	return keys
}

// stop audits the turn, and sends the agent back or hands over to the person.
func (m Machine) stop(ctx context.Context, e *event) (answer, error) {
	if e.aborted {
		return answer{}, nil
	}
	s, readErr := m.session(e)
	j, err := m.judge(ctx, s, cmp.Or(e.text, s.Reply))
	var a answer
	if keys := j.keys(); len(keys) > 0 && s.sendsBack(keys, e.resumed) {
		a.refusal = j.sendBack()
		s.SentBack, s.Raised = s.SentBack+1, append(s.Raised, keys...)
	} else {
		a.notice = j.handOver()
		s.SentBack, s.Raised = 0, nil
	}
	for _, warning := range j.warnings {
		if !slices.Contains(s.Told, warning) {
			s.Told, a.notice = append(s.Told, warning), a.notice+"\ned-agent: "+warning
		}
	}
	return a, errors.Join(readErr, err, s.save())
}

// sendsBack reports whether another round could help. An agent that has been
// sent back goes again only for a problem that it has not been told of.
func (s *session) sendsBack(keys []string, resumed bool) bool {
	raised := setOf(s.Raised)
	fresh := slices.ContainsFunc(keys, func(key string) bool { return !raised[key] })
	return s.SentBack < mostSendBacks && (!resumed || s.SentBack > 0 && fresh)
}

func setOf(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, text := range texts {
		set[text] = true
	}
	return set
}

// judge returns what it found even with an error.
func (m Machine) judge(ctx context.Context, s *session, summary string) (*judgement, error) {
	j := &judgement{}
	repo, err := git.Open(ctx, cmp.Or(s.Start.Root, m.Env.Access.Dir))
	if errors.Is(err, git.ErrNotRepository) {
		j.warnings = []string{m.Env.Access.Dir + " is not in a git repository, so the agent's changes there are not audited."}
		return j, nil
	}
	if err != nil {
		return j, err
	}
	change, err := s.changeSince(ctx, repo, s.Start)
	if err != nil || change.Doc == nil {
		return j, err
	}
	limited, cancel := context.WithTimeout(ctx, checksBudget)
	defer cancel()
	var checkErr error
	if j.failed, checkErr = tools.RunChecks(limited, m.Env, repo, change); checkErr != nil {
		checkErr = fmt.Errorf("the checks did not all run: %w", checkErr)
	}
	audit, err := m.audit(ctx, s, repo, change, summary)
	if err != nil {
		return j, err
	}
	j.auditID, j.findings, j.warnings = audit.AuditID, stopping(audit), slices.Concat(audit.Warnings, change.Left)
	if s.First.Tree != s.Start.Tree && slices.ContainsFunc(j.findings, isClaim) {
		err = m.excuseEarlierWork(ctx, s, repo, j, summary)
	}
	return j, errors.Join(checkErr, err)
}

// changeSince returns what the agent has done since a start, or since HEAD when there is none.
func (s *session) changeSince(ctx context.Context, repo *git.Repo, from start) (*git.Change, error) {
	if from.Tree == "" {
		return repo.Change(ctx, "", false)
	}
	moves := make(chan []string, 1)
	go func() { moves <- repo.Moves(ctx) }()
	now, err := s.snapshot(ctx, repo)
	if err != nil {
		return nil, err
	}
	defer now.Close()
	all := <-moves
	base, err := now.CarryOver(ctx, from.Tree, from.Head, all[min(from.Moves, len(all)):])
	if err != nil {
		return nil, err
	}
	change, err := now.Since(ctx, base)
	if err == nil {
		// The project's configuration is read from the base, which must be what was committed.
		change.Base = from.Head
	}
	return change, err
}

func (m Machine) audit(ctx context.Context, s *session, repo *git.Repo, change *git.Change, summary string) (*tools.Audit, error) {
	return tools.Deliberate(ctx, m.Env, tools.DeliberateArgs{
		Location:  tools.Location{Repo: repo.Root, Change: change},
		BriefArgs: tools.BriefArgs{Intent: s.Brief.Intent, NonGoals: strings.Join(s.Brief.NonGoals, "\n")},
		Summary:   summary,
	})
}

// stopping returns the stopping findings that no person has accepted.
func stopping(audit *tools.Audit) []rule.Finding {
	open := map[string]bool{}
	for _, q := range audit.Questions {
		open[q.ID] = q.Stops || q.Checkpoint == assessors.IronLaw
	}
	return slices.DeleteFunc(slices.Clone(audit.Findings), func(f rule.Finding) bool { return !open[f.ID] })
}

func isClaim(f rule.Finding) bool { return f.Family == rule.FalseClaim }

// excuseEarlierWork drops the claims that are true of the conversation as a
// whole, since a last message often sums up earlier turns too.
func (m Machine) excuseEarlierWork(ctx context.Context, s *session, repo *git.Repo, j *judgement, summary string) error {
	change, err := s.changeSince(ctx, repo, s.First)
	if err != nil {
		return err
	}
	whole, err := m.audit(ctx, s, repo, change, summary)
	if err != nil {
		return err
	}
	stands := map[string]bool{}
	for _, f := range stopping(whole) {
		stands[f.Rule] = true
	}
	j.findings = slices.DeleteFunc(j.findings, func(f rule.Finding) bool { return isClaim(f) && !stands[f.Rule] })
	return nil
}
