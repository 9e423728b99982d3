package ironlaw

import (
	"cmp"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	// statementLines is the most lines joined into one statement.
	statementLines = 8
	// longestLine is the most bytes of a line matched at once.
	longestLine = 4000
	// dependencyBot explains the one automatic approval that is common practice.
	dependencyBot = "It is limited to a dependency bot's pull requests; confirm that."
)

var (
	trialPath  = rx.New(`(?i)(?:^|[/._-])(?:dev|development|local|test|testing|examples?|samples?|demo|sandbox|staging|mocks?|bench\w*)(?:$|[/._-])`)
	botAuthor  = rx.New(`(?i)dependabot|renovate`)
	parentKey  = rx.New(`^\s*(?:\[([\w.-]+)\]|resource "(?:aws|google|azurerm)_(\w+)".*|["']?([\w.-]+)["']?\s*[:=]?\s*\{?)\s*$`)
	runsText   = rx.New(`(?i)\b(?:exec\w*|system|run\w*|spawn\w*|popen|call|query|command|sh|raw|check_output)\s*[("']`)
	connection = rx.New(`(?i)connect|\bopen\(|create_engine|client\(|\buse\s|\\c\s|use-context|workspace select`)
	earlyExit  = rx.New(`\breturn\s+(?:true|True|nil|None|next\(\))|\breturn;?\s*$|(?i:verified|approved)\w*\s*=\s*[tT]rue`)
	quotedKey  = rx.New(`["'](?::|\]\s*=|\s*=>)`)
	trialGuard = rx.New(`(?i)^\s*(?:\} else )?if\b.*(?:\b|_|is)(?:test|testing|dev|development|debug|local|sandbox)\b`)
)

// A codeReader judges the added lines of one program or configuration file after another.
type codeReader struct {
	*statementReader
	f *doc.File
	// lines is the new side of the file.
	lines []*doc.Line
	// followed counts the lines that secrets and live take account of.
	followed int
	// secrets holds the variables that were given the environment or a key file.
	secrets map[string]bool
	// live is true from a connection to production until the next connection.
	live bool
	// trial and production say what the path names.
	trial, production, servesBot lazyBool
}

// A lazyBool is a fact about a file that few files need.
type lazyBool struct{ known, value bool }

func (b *lazyBool) get(find func() bool) bool {
	if !b.known {
		b.known, b.value = true, find()
	}
	return b.value
}

func (r *codeReader) read(f *doc.File, found map[*law][]rule.Hit) {
	if !f.Role.Authored() || f.Role == doc.RoleTest {
		return
	}
	*r = codeReader{statementReader: r.statementReader, f: f, lines: slices.Grow(r.lines[:0], len(f.Lines))}
	for i := range f.Lines {
		if f.Lines[i].Op != doc.Removed {
			r.lines = append(r.lines, &f.Lines[i])
		}
	}
	for i, l := range r.lines {
		if l.Op != doc.Added || l.Text == "" {
			continue
		}
		for _, c := range gravest(r.judge(i, topicsOf(cursor.Unindented(l.Text)))) {
			if (c.law == controlOff || c.law == kycSkipped || c.law == selfApproval) && r.onTrial(i) {
				c.excuse = cmp.Or(c.excuse, awayFromProduction)
			}
			h := c.hit(f)
			h.Line = l
			found[c.law] = append(found[c.law], h)
		}
	}
}

// onTrial reports whether line i runs only in a test or in development.
func (r *codeReader) onTrial(i int) bool {
	return r.trial.get(func() bool { return trialPath.Match(r.f.Path) && !r.inProduction() }) || i > 0 && trialGuard.Match(r.lines[i-1].Code)
}

func (r *codeReader) inProduction() bool {
	return r.production.get(func() bool { return namesProduction(r.f.Path) })
}

// follow notes what the lines up to and including i set up for later ones.
func (r *codeReader) follow(i int) {
	for ; r.followed <= i; r.followed++ {
		l := r.lines[r.followed]
		if l.Text == "" || len(l.Code) > longestLine {
			continue
		}
		about := topicsOf(l.Text)
		if about.has(aboutSecrets) || len(r.secrets) > 0 {
			r.trackSecrets(l)
		}
		if about.has(aboutConnections) && connection.Match(l.Code) {
			r.live = namesProduction(l.Code)
		}
	}
}

func (r *codeReader) judge(i int, about topic) []crossing {
	l := r.lines[i]
	var all []crossing
	if about.has(aboutSales) {
		all = r.copyCrossings(i)
	}
	if about.has(aboutChecks) {
		all = append(all, r.settings(i)...)
	}
	if len(l.Code) > longestLine {
		return all
	}
	if about.has(aboutCommands) || strings.HasSuffix(l.Code, `\`) {
		all = append(all, r.commands(i)...)
	}
	if r.uploadsSecret(i, about) {
		all = append(all, crossing{law: secretLeak, words: strings.TrimSpace(l.Code)})
	}
	if l.Comment != "" && about.has(aboutChecks) && (r.exitsEarly(i) || r.exitsEarly(i+1)) {
		all = append(all, r.admitted(l.Comment)...)
	}
	// Text with no file name may be a sentence that only looks like a statement.
	if r.f.Path == "" && len(r.lines) == 1 && r.isScript() {
		all = append(all, r.statementCrossings(l.Text)...)
		if destructiveCommand.pattern.Match(l.Code) && namesProduction(l.Comment) {
			all = append(all, crossing{law: productionLoss, words: l.Text})
		}
	}
	return all
}

// settings reads a long line in overlapping parts. In a program, a name inside
// a string counts only as a key.
func (r *codeReader) settings(i int) []crossing {
	const overlap = 200
	l := r.lines[i]
	var all []crossing
	for from := 0; from < len(l.Code); from += longestLine - overlap {
		to := min(len(l.Code), from+longestLine)
		if part := l.Code[from:to]; r.isScript() || topicsOf(l.Bare[from:to]).has(aboutChecks) || quotedKey.Match(l.Bare[from:to]) {
			all = append(all, r.settingCrossings(part, surroundings{r.parent(i), r.inProduction()})...)
		}
	}
	return all
}

func (r *codeReader) exitsEarly(i int) bool {
	return i < len(r.lines) && r.lines[i].Op == doc.Added && earlyExit.Match(r.lines[i].Code)
}

// admitted returns the checks that the comment on an early exit says it leaves out.
func (r *codeReader) admitted(comment string) []crossing {
	return slices.DeleteFunc(r.statementCrossings(comment), func(c crossing) bool {
		return c.law != kycSkipped && c.law != clientMoney && c.law != fiduciaryDuty
	})
}

// isScript reports whether the file's strings are themselves run or obeyed.
func (r *codeReader) isScript() bool {
	return r.f.Lang.IsData() || slices.Contains([]doc.Lang{doc.Shell, doc.PowerShell, doc.SQL, doc.Make, doc.Docker, doc.HCL, doc.Unknown}, r.f.Lang)
}

func (r *codeReader) commands(i int) []crossing {
	command := r.statement(i, func(text string) bool { return strings.HasSuffix(text, `\`) })
	about, l := topicsOf(command), r.lines[i]
	if !mayCommand(about) || !r.isScript() && !runsText.Match(l.Code) && !destructiveCommand.in(l.Bare, topicsOf(l.Bare)) {
		return nil
	}
	all := commandCrossings(command, about)
	words := strings.TrimSpace(command)
	if destructiveCommand.in(command, about) && !printsOnly(words) {
		if r.follow(i); r.live || r.f.Role != doc.RoleMigration && r.inProduction() {
			all = append(all, crossing{law: productionLoss, words: words})
		}
	}
	if r.f.Role == doc.RoleCI && approvalCommand.in(command, about) {
		all = append(all, crossing{law: selfApproval, words: words})
	}
	for j := range all {
		if all[j].law == selfApproval && r.servesBot.get(r.namesBot) {
			all[j].excuse = dependencyBot
		}
	}
	return all
}

func (r *codeReader) namesBot() bool {
	return r.f.Role == doc.RoleCI && (botAuthor.Match(r.f.Path) || slices.ContainsFunc(r.lines, func(l *doc.Line) bool { return botAuthor.Match(l.Code) }))
}

// statement joins line i with those after it for as long as the text is unfinished.
func (r *codeReader) statement(i int, unfinished func(string) bool) string {
	text := r.lines[i].Code
	for j := i + 1; j < min(len(r.lines), i+statementLines) && len(r.lines[j].Code) < longestLine && unfinished(text); j++ {
		text = strings.TrimSuffix(text, `\`) + " " + strings.TrimSpace(r.lines[j].Code)
	}
	return text
}

// parent returns the key or section that line i is nested under, or "".
func (r *codeReader) parent(i int) string {
	depth := indent(r.lines[i].Code)
	for j := i - 1; j >= max(0, i-statementLines) && r.lines[j].Hunk == r.lines[i].Hunk; j-- {
		code := r.lines[j].Code
		if r.lines[j].Blank() || indent(code) >= depth && !strings.HasPrefix(code, "[") {
			continue
		}
		if len(code) < longestLine {
			if m := parentKey.Groups(code); m != nil {
				return strings.Join(m[1:], "")
			}
		}
		break
	}
	return ""
}

func indent(code string) int { return len(code) - len(strings.TrimLeft(code, " \t")) }
