package tools

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/redact"
)

// A reply is one "TARGET: why" entry. Its target is a checkpoint or a question's ID.
type reply struct{ target, text string }

func parseReplies(entries []string) ([]reply, error) {
	replies := make([]reply, 0, len(entries))
	separators := strings.NewReplacer("-", "", " ", "", "_", "")
	for _, entry := range entries {
		if strings.TrimSpace(entry) == "" {
			continue
		}
		target, text, _ := strings.Cut(strings.Replace(entry, "：", ":", 1), ":")
		target = separators.Replace(strings.ToLower(target))
		if target == "" || len(target) > 16 {
			return nil, fmt.Errorf("the answer %q must read \"ID: why\" or \"CHECKPOINT: why\", where CHECKPOINT is frame, trust, redteam or ironlaw", entry)
		}
		replies = append(replies, reply{target, redact.Text(strings.TrimSpace(text))})
	}
	return replies, nil
}

// targetsOf returns the names by which a reply reaches q. An audit asks about the
// red team's findings at the trust checkpoint, so either name reaches them.
func targetsOf(q assessors.Question) []string {
	if q.Checkpoint == assessors.Trust && q.Stops {
		return []string{q.ID, string(q.Checkpoint), string(assessors.RedTeam)}
	}
	return []string{q.ID, string(q.Checkpoint)}
}
