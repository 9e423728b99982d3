package pipeline

import (
	"slices"
	"sync"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/rule"
)

// memos hold the digests of a run's long texts, which nearly every method asks
// for. All the states of one run share them.
type memos struct {
	frame, work, intake, plan memo[string]
	sources                   memo[rule.Source]
	submissions               memo[Submission]
}

// A memo keeps the last digest with what it was made from, so it is never stale.
// Comparing costs little, since an unchanged text is at the same address.
type memo[T any] struct {
	mu     sync.Mutex
	input  []T
	digest string
}

func (m *memo[T]) of(input []T, same func(a, b T) bool, digest func([]T) string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(input) == 0 || !slices.EqualFunc(m.input, input, same) {
		m.input, m.digest = slices.Clone(input), digest(input)
	}
	return m.digest
}

func equal[T comparable](a, b T) bool { return a == b }

// digestOfParts is [assessors.Digest] through a memo.
func digestOfParts(m *memo[string], parts ...string) string {
	return m.of(parts, equal, func(parts []string) string { return assessors.Digest(parts...) })
}

// memo returns empty memos for a run that no event has made.
func (r Run) memo() *memos {
	if r.memos == nil {
		return &memos{}
	}
	return r.memos
}

func (r Run) sourcesDigest() string { return r.memo().sources.of(r.Spec.Sources, equal, digestOf) }

func (r Run) submissionsDigest() string {
	return r.memo().submissions.of(r.Submissions, Submission.same, digestOf)
}

func (s Submission) same(other Submission) bool {
	return s.Name == other.Name && s.Text == other.Text && s.By == other.By && slices.Equal(s.Secrets, other.Secrets)
}
