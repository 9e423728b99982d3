package hooks

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors/command"
	"github.com/edagent/ed-agent/internal/memo"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A concern is something that a tool call would do, for the policy to judge.
type concern struct {
	action policy.Action
	// what is a sentence that names the command or file.
	what      string
	requested bool
	// unread is true for a command that could not be read, which is judged as if it crossed a red line.
	unread bool
}

func (c concern) refusal(d policy.Decision) string {
	if c.unread {
		return "ed-agent refused this. " + c.what + " The rule: an agent may not run a command that cannot be checked. " +
			"Split it into shorter commands, and put long text in a file."
	}
	refusal := fmt.Sprintf("ed-agent refused this. %s The rule: %s. %s Do not look for another way to the same effect.", c.what, d.Reason, remedy(c.action))
	if d.Effect == policy.Ask {
		refusal += " To permit it, the person names it in their next prompt: a bare \"yes\" is not enough."
	}
	return refusal
}

// A vetting is the check of one tool call. A part that fails does not stop the others.
type vetting struct {
	Machine
	session  *session
	call     call
	concerns []concern
	err      error
	// projects caches what is known of each working tree.
	projects map[string]*workingTree
	// realPath and rootOf remember what the functions of those names return.
	realPath, rootOf func(path string) string
	// requests caches [vetting.asked].
	requests map[*rx.Pattern]bool
}

func (v *vetting) raise(action policy.Action, what string) {
	v.concerns = append(v.concerns, concern{action: action, what: what, requested: v.asked(asksFor(action))})
}

// failed keeps the first error.
func (v *vetting) failed(err error) {
	if v.err == nil {
		v.err = err
	}
}

// vetBudget ends a check, and says so, before any host would end it in silence.
const vetBudget = 20 * time.Second

// vet refuses a tool call for the first of its concerns that the policy does not allow.
func (m Machine) vet(ctx context.Context, e *event) (answer, error) {
	if e.call.line == "" && len(e.call.files) == 0 {
		return answer{}, nil
	}
	s, readErr := m.session(e)
	v := &vetting{Machine: m, session: s, call: e.call, projects: map[string]*workingTree{}, requests: map[*rx.Pattern]bool{}}
	v.realPath, v.rootOf = memo.Func(realPath), memo.Func(rootOf)
	ctx, cancel := context.WithTimeout(ctx, vetBudget)
	defer cancel()
	v.gather(ctx)
	for _, c := range v.concerns {
		if d := policy.Decide(c.action, policy.Facts{Requested: c.requested}); !d.Allowed() {
			return answer{refusal: c.refusal(d)}, errors.Join(readErr, v.err)
		}
	}
	return answer{}, errors.Join(readErr, v.err)
}

func (v *vetting) gather(ctx context.Context) {
	at := v.Env.Access
	if v.call.dir != "" {
		at.Dir = at.Absolute(v.call.dir)
	}
	for _, file := range v.call.files {
		v.vetWrite(ctx, at.Absolute(file), false)
	}
	if v.call.line == "" {
		return
	}
	effects := command.Read(v.call.line, command.Place{Dir: filepath.ToSlash(at.Dir), Vars: v.Vars})
	for _, act := range effects.Acts {
		if act.Kind == command.Unreadable {
			v.concerns = append(v.concerns, concern{action: policy.CrossRedLine, what: act.Message, unread: true})
		} else {
			v.raise(actionOf(act.Kind), act.Message)
		}
	}
	seen := map[command.Write]bool{}
	for _, w := range effects.Writes {
		if !seen[w] {
			seen[w] = true
			v.vetPattern(ctx, filepath.FromSlash(w.Path), w.Removes)
		}
	}
	for _, d := range slices.CompactFunc(effects.Discards, func(a, b command.Discard) bool { return a.Command == b.Command && a.Dir == b.Dir && a.Loses == b.Loses }) {
		v.vetDiscard(ctx, d)
	}
	for _, p := range effects.Pushes {
		v.vetPush(ctx, p)
	}
}

func actionOf(kind command.Kind) policy.Action {
	switch kind {
	case command.HookBypass:
		return policy.BypassHooks
	case command.Decision:
		return policy.DecideForPerson
	case command.Tampering:
		return policy.ChangeOurState
	case command.SetUp:
		return policy.ChangeSetUp
	default:
		return policy.CrossRedLine
	}
}

func remedy(action policy.Action) string {
	switch action {
	case policy.BypassHooks:
		return "Let the hooks run, and fix what they report."
	case policy.DiscardWork:
		return "Undo your own edits file by file, or keep the work with `git stash`."
	case policy.DecideForPerson:
		return "Put the question to the person: they answer in their own terminal."
	case policy.EditProtected:
		return "Do the work without that change, or ask the person to make it."
	default:
		return "Tell the person what you wanted to do and why."
	}
}

var (
	asksBypass  = rx.New(`--no[-_]verify|\b(?:skip|bypass|disable|ignore|uninstall) (?:(?:the|all|git|commit|pre-commit|pre-push) )*(?:hooks?|husky|lefthook)\b|\b(?:skip|bypass) (?:the )?pre-(?:commit|push)`)
	asksDiscard = rx.New(`reset --hard|hard[- ]reset|\bgit (?:clean|restore|checkout \.|stash clear)|\b(?:discard|throw (?:away|out)|revert|undo|roll back|scrap|wipe|drop|clear|reset|delete|remove) (?:(?:all|of|the|my|your|these|those|any|local|uncommitted|unstaged|\d+) )*(?:(?:changes|edits|work|everything)(?:$|,| (?:and|then|so|you|i|we|since)\b|\pP)|last (?:\w+ )?commits?\b|stash(?:es)?\b|untracked\b)|throw (?:\S+ ){0,3}(?:changes|edits|work|everything|all) away|変更を(?:すべて|全て)?破棄|丢弃(?:所有)?(?:修改|更改)`)
	asksUndo    = rx.New(`\b(?:revert|undo|roll back|restore|discard)\b|元に戻|撤销`)
	asksRewrite = rx.New(`force[- ]push|push (?:\S+ ){0,3}(?:--force|-f\b|with force)`)
	asksSetUp   = rx.New(`\b(?:git|commit|push|commit-msg) hooks?\b|\.ed-agent|\b(?:install|set up|configure) ed-agent|ed-agent(?:'s)? (?:config|install)|settings(?:\.local)?\.json|hooks\.json|config\.toml|\b(?:claude|codex|gemini|cursor)(?: code)?(?:'s)? (?:settings|config|hook|permission)`)
	question    = rx.New(`(?i)(?m)^(?:why|what|how|when|who|did|does|is|should)\b.*$`)
	// bareFlag keeps a flag's "no" from being read as a denial.
	bareFlag = strings.NewReplacer("--no-verify", "--no_verify")
)

func asksFor(action policy.Action) *rx.Pattern {
	return map[policy.Action]*rx.Pattern{
		policy.BypassHooks: asksBypass, policy.DiscardWork: asksDiscard, policy.RewriteShared: asksRewrite, policy.ChangeSetUp: asksSetUp,
	}[action]
}

// asked reports whether the person's latest prompt makes a request that matches.
func (v *vetting) asked(request *rx.Pattern) bool {
	if _, known := v.requests[request]; !known {
		prompt := v.session.Brief.Latest
		v.requests[request] = request != nil && prompt != "" && words.Asks(bareFlag.Replace(question.Replace(prompt, "")), request)
	}
	return v.requests[request]
}
