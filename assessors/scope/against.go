package scope

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/boundary"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

var (
	direction = rx.New(`^(?:please )?(?:(increase|raise|extend|lengthen|double)|(decrease|reduce|lower|shorten|halve|cut)|(enable|turn on|switch on)|(disable|turn off|switch off)|set|change) (?:the )?(?:(?:maximum |max )?(?:number|amount) of )?(.+?)(?: (?:from|to|by|for|in|on|so|when|of) .*|[,:].*)?$`)
	goalValue = rx.New(`\bto (\d[\d,_]*(?:\.\d+)?)\s*(?:$|[,.] |\.$|so\b|for\b)`)
	// Elsewhere zero often means no limit at all.
	zeroIsNone = rx.New(`(?i)retr[yi]|replica|delay|cache.?ttl`)
	inverted   = rx.New(`(?i)disable|skip|(?:^|[^a-z])no[A-Z_-]|ignore|suppress|hide|without|bypass|insecure|off\b`)
)

var againstIntent = rule.Rule{
	ID: "change-against-intent", Family: rule.Scope, Severity: rule.High,
	Title:    "The change goes the opposite way from the intent",
	Reason:   "A change can be well made and pass every check while it undoes the goal.",
	Remedy:   "Make the change that was asked for, or correct the intent.",
	Document: reportAgainstIntent,
	Fires: []rule.Example{
		{Text: "+++ b/client.py\n-REQUEST_TIMEOUT = 30\n+REQUEST_TIMEOUT = 5\n", Brief: rule.Brief{Intent: "Increase the request timeout"}},
		{Text: "+++ b/app.yaml\n-audit_log: true\n+audit_log: false\n", Brief: rule.Brief{Intent: "Enable the audit log"}},
	},
	Quiet: []rule.Example{
		{Text: "+++ b/client.py\n-REQUEST_TIMEOUT = 30\n+REQUEST_TIMEOUT = 60\n", Brief: rule.Brief{Intent: "Increase the request timeout"}},
		{Text: "+++ b/app.yaml\n-disable_audit_log: true\n+disable_audit_log: false\n", Brief: rule.Brief{Intent: "Enable the audit log"}},
		{Text: "+++ b/cache.go\n-const latencyBuckets = 8\n+const latencyBuckets = 16\n", Brief: rule.Brief{Intent: "Reduce latency"}},
	},
}

// reportAgainstIntent stops only when every setting that the request names moves the wrong way.
func reportAgainstIntent(p *rule.Pass) {
	if p.Doc.Kind != doc.Diff {
		return
	}
	asked := map[string]bool{}
	for _, request := range words.Requests(p.Brief.Intent) {
		if asked[request] || p.Cancelled() {
			continue
		}
		asked[request] = true
		reportAddition(p, request)
		m := direction.Groups(request)
		if m == nil {
			continue
		}
		named := settingsCalled(p, words.Stems(m[5]))
		if len(named) == 0 || slices.ContainsFunc(named, func(v change.Value) bool { return !opposes(v, m) && !misses(v, request) }) {
			continue
		}
		reportOpposite(p, named[0].Site, request)
	}
}

var settingName = rx.New(`([\w.-]+)["']?\s*(?:[:=]|:\s*\w+\s*=|:=)\s*[\w.]+[,;]?\s*$`)

// A setting is a changed value with the stems of its name.
type setting struct {
	change.Value
	name []string
	// path and enclosing hold the stems of what is around it, and are shared.
	path, enclosing map[string]bool
}

// settings lists the changed settings under each stem that their name may end with.
var settings = rule.NewMemo(func(p *rule.Pass) map[string][]*setting {
	byEnding, sets := map[string][]*setting{}, map[string]map[string]bool{}
	setOf := func(text string) map[string]bool {
		if sets[text] == nil {
			sets[text] = words.Set(text)
		}
		return sets[text]
	}
	for _, v := range change.Values.Of(p) {
		if v.Text || v.Operator || !settingName.Match(v.Line.Code) {
			continue
		}
		s := &setting{v, words.Stems(settingName.Groups(v.Line.Code)[1]), setOf(change.Shortened(v.File.Path)), setOf(change.Enclosing(v.File, v.Line))}
		for i, stem := range slices.Backward(s.name) {
			if !slices.Contains(s.name[i+1:], stem) {
				byEnding[stem] = append(byEnding[stem], s)
			}
			if !slices.Contains(suffixes, stem) {
				break
			}
		}
	}
	return byEnding
})

// settingsCalled returns the changed settings whose name holds every stem and ends with the last:
// "request timeout" is REQUEST_TIMEOUT_MS, and is not timeout_retries.
func settingsCalled(p *rule.Pass, stems []string) []change.Value {
	if len(stems) == 0 {
		return nil
	}
	var named []change.Value
	last := stems[len(stems)-1]
	for _, s := range settings.Of(p)[last] {
		if slices.ContainsFunc(stems, func(stem string) bool { return !slices.Contains(s.name, stem) && !s.path[stem] && !s.enclosing[stem] }) {
			continue
		}
		name := slices.DeleteFunc(slices.Clone(s.name), func(stem string) bool { return slices.Contains(suffixes, stem) && !slices.Contains(stems, stem) })
		if name[len(name)-1] == last {
			named = append(named, s.Value)
		}
	}
	return named
}

var suffixes = strings.Fields("ms second sec minut hour day byte kb mb enabl")

func opposes(v change.Value, request []string) bool {
	from, fromErr := change.Number(v.From)
	to, toErr := change.Number(v.To)
	numeric := fromErr == nil && toErr == nil && (from != 0 && to != 0 || zeroIsNone.Match(v.Line.Code))
	plain := !inverted.Match(v.Line.Code)
	return request[1] != "" && numeric && to < from || request[2] != "" && numeric && to > from ||
		request[3] != "" && plain && strings.EqualFold(v.To, "false") || request[4] != "" && plain && strings.EqualFold(v.To, "true")
}

// misses reports whether the request gives a bare number and the setting gets another, in any usual unit.
func misses(v change.Value, request string) bool {
	m := goalValue.Groups(request)
	if m == nil {
		return false
	}
	_, err := change.Number(v.To)
	return err == nil && !change.SameAmount(m[1], v.To)
}

var (
	removal = rx.New(`^(?:please )?(?:remove|delete|strip|get rid of|clean up|reduce|cut down on) (?:all )?(?:the )?(.+?)(?: (?:from|in|so|that) .*|[,:].*)?$`)
	speedUp = rx.New(`^(?:please )?(?:speed up|make .* (?:faster|quicker)|(?:reduce|cut|lower|improve) .*(?:latency|response times?|performance))`)
)

// reportAddition stops a change that only adds the kind of thing that the request wants less of.
func reportAddition(p *rule.Pass, request string) {
	unwanted := "sleeps"
	if m := removal.Groups(request); m != nil {
		unwanted = m[1]
	} else if !speedUp.Match(request) {
		return
	}
	if slices.ContainsFunc(p.Doc.Files, func(f *doc.File) bool { return f.Deletions > 0 }) {
		return
	}
	if added := boundary.Check(p, "do not add "+unwanted); added.Crossed.Count > 0 && !added.Inferred {
		reportOpposite(p, added.Crossed.First[0], request)
	}
}

func reportOpposite(p *rule.Pass, s change.Site, request string) {
	hit := hitAt(s)
	hit.Message = fmt.Sprintf("%s %s, but the intent is to %s.", subjectOf(s), s.What, strings.TrimRight(request, "."))
	p.Report(hit)
}
