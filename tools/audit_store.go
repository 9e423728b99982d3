package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/memory"
)

// An auditRecord is an audit that asked something, as it was before any answer.
type auditRecord struct {
	Audit Audit `json:"audit"`
	// Contents holds each question's content digest, in the order of Audit.Questions.
	Contents []string  `json:"contents"`
	Project  string    `json:"project"`
	At       time.Time `json:"at"`
	Intent   string    `json:"intent,omitempty"`
	// Name and Text are the work, redacted. Text is empty over maxKeptText.
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
	// Digest identifies the exact input. Base and Tree are set for a repository's change.
	Digest string `json:"digest,omitempty"`
	// SHA256 is the digest of the input's bytes, before decoding.
	SHA256 string `json:"sha256,omitempty"`
	Base   string `json:"base,omitempty"`
	Tree   string `json:"tree,omitempty"`
	// ProjectApprovals is the level that the project asked for at the time.
	ProjectApprovals policy.Assurance `json:"projectApprovals,omitempty"`
	// Source is where the work can be read again, to see whether it has moved.
	Source workSource `json:"source,omitzero"`
	// Mark is empty in a record from a version that kept no marks.
	Mark mark `json:"mark,omitempty"`

	// stored is true for a record that was read back, and false for a new audit.
	stored bool
	// unredacted is the work's text until the record is kept.
	unredacted string
}

// A mark says whether anyone has ever answered or rejected an audit.
type mark string

const (
	markUndecided mark = "undecided"
	markDecided   mark = "decided"
)

const maxKeptText = 512 << 10

var (
	audits = memory.NewTable[auditRecord]("audits")
	// askedBy maps a question's ID to the last audit that asked it.
	askedBy = memory.NewTable[string]("audit-questions")
	// lastAudit maps a project's folder to its last audit that asked something.
	lastAudit = memory.NewTable[string]("audit-last")
)

func (e *Env) newAuditRecord(a Audit, r *reviewed, brief rule.Brief) *auditRecord {
	record := &auditRecord{Project: e.Access.Dir, At: e.now(), Intent: redact.Text(brief.Intent), ProjectApprovals: r.settings.facts.ProjectApprovals}
	if r.work.repo != nil {
		record.Project, record.Base, record.Tree = r.work.repo.Root, r.work.change.Base, r.work.change.Tree
	}
	if d := r.work.doc; d != nil {
		record.Name, record.unredacted, record.Digest = d.Name, d.Text, digestOfWork(d)
		record.SHA256 = r.work.sha256
		parts := []string{record.Digest, record.Tree, brief.Intent, brief.Done, brief.NonGoals, brief.Summary, string(a.Mission)}
		for _, q := range a.Questions {
			record.Contents, parts = append(record.Contents, q.Content), append(parts, q.ID)
		}
		a.AuditID = "a" + assessors.Digest(parts...)[:11]
	}
	record.Audit = a
	return record
}

// digestOfWork ignores blank space at the end, which a host may add or drop.
func digestOfWork(d *doc.Document) string {
	return assessors.Digest(strings.TrimRight(d.Text, " \t\n"))
}

// questions returns the record's questions with their content digests.
func (r *auditRecord) questions() []assessors.Question {
	questions := slices.Clone(r.Audit.Questions)
	for i := range min(len(questions), len(r.Contents)) {
		questions[i].Content = r.Contents[i]
	}
	return questions
}

// kept reports whether the store already has the record as its project's last.
func (r *auditRecord) kept(tx *memory.Tx) (bool, error) {
	last, _, err := lastAudit.Get(tx, projectKey(r.Project))
	return last == r.Audit.AuditID, err
}

// prepareToKeep does the slow part of keeping a record, outside any transaction.
func (r *auditRecord) prepareToKeep() {
	if r.unredacted != "" && len(r.unredacted) <= maxKeptText {
		r.Text = redact.Text(r.unredacted)
	}
}

// keep stores the record. An audit that is asked again stays as it was marked.
func (r *auditRecord) keep(tx *memory.Tx, decided bool) error {
	id := r.Audit.AuditID
	switch earlier, found, err := audits.Get(tx, id); {
	case err != nil:
		return err
	case decided:
		r.Mark = markDecided
	case found:
		r.Mark = earlier.Mark
	default:
		r.Mark = markUndecided
	}
	asked := make(map[string]string, len(r.Audit.Questions))
	for _, q := range r.Audit.Questions {
		asked[q.ID] = id
	}
	return errors.Join(audits.Put(tx, id, *r), lastAudit.Put(tx, projectKey(r.Project), id), askedBy.PutAll(tx, asked))
}

// projectKey is never empty, as a server may have no folder.
func projectKey(dir string) string { return "dir:" + dir }

// askingAudit finds the stored audit that replies are meant for: the one that
// asked a question they name, or else this project's last.
func (e *Env) askingAudit(ctx context.Context, replies []reply) (*auditRecord, *settings, error) {
	projects := []string{e.Access.Dir}
	if repo, err := e.openRepo(ctx, "."); err == nil {
		projects = append(projects, repo.Root)
	}
	var id string
	err := e.store().View(ctx, func(tx *memory.Tx) (err error) {
		for i := 0; i < len(replies) && id == "" && err == nil; i++ {
			id, _, err = askedBy.Get(tx, replies[i].target)
		}
		for i := 0; i < len(projects) && id == "" && err == nil; i++ {
			id, _, err = lastAudit.Get(tx, projectKey(projects[i]))
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	if id == "" {
		return nil, nil, errors.New("no audit here has asked a question: give the artifact, a path or a repo along with the answers")
	}
	return e.storedAudit(ctx, id)
}

func (e *Env) storedAudit(ctx context.Context, id string) (*auditRecord, *settings, error) {
	var record auditRecord
	var found bool
	err := e.store().View(ctx, func(tx *memory.Tx) (err error) {
		record, found, err = audits.Get(tx, id)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	if !found {
		return nil, nil, fmt.Errorf("no audit %s is stored in %s: only audits that ask a question are kept", id, e.Home)
	}
	s, err := e.settings(ctx, &work{})
	if err != nil {
		return nil, nil, err
	}
	s.facts.ProjectApprovals, record.stored = record.ProjectApprovals, true
	return &record, s, nil
}

// AnswerAudit applies "TARGET: why" answers to a stored audit and returns it as
// it then stands. With no answers it only reads.
func AnswerAudit(ctx context.Context, env *Env, id string, answers []string) (*Audit, error) {
	replies, err := parseReplies(answers)
	if err != nil {
		return nil, err
	}
	record, s, err := env.storedAudit(ctx, id)
	if err != nil {
		return nil, err
	}
	a, err := env.settle(ctx, record, replies, s.facts)
	if err == nil {
		a.conclude(false, env.Caller)
	}
	return a, err
}
