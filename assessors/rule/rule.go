// Package rule defines a check as a value, and runs checks over a document.
package rule

import (
	"io/fs"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
)

// Family groups rules that guard against one kind of fault.
type Family string

// The families of finding.
const (
	TestTampering  Family = "test-tampering"
	GateTampering  Family = "gate-tampering"
	Stub           Family = "stub"
	SwallowedError Family = "swallowed-error"
	Destructive    Family = "destructive"
	Dependency     Family = "dependency"
	Secret         Family = "secret"
	Injection      Family = "injection"
	IronLaw        Family = "iron-law"
	NonGoal        Family = "non-goal"
	Scope          Family = "scope"
	FalseClaim     Family = "false-claim"
	Ceremony       Family = "ceremony"
	AITone         Family = "ai-tone"
	Unquantified   Family = "unquantified"
	Contract       Family = "contract"
	Marketing      Family = "marketing"
	Pressure       Family = "pressure"
	Finance        Family = "finance"
	Learned        Family = "learned"
)

// Severity says whether a finding stops a change or only informs.
type Severity string

// The severities. Critical and High stop a change.
const (
	Critical Severity = "critical"
	High     Severity = "high"
	Medium   Severity = "medium"
	Low      Severity = "low"
)

// Stops reports whether a finding of this severity needs a person.
func (s Severity) Stops() bool { return s == Critical || s == High }

// Rank is 0 for Critical and rises as severity falls; it is -1 for an unknown value.
func (s Severity) Rank() int { return slices.Index([]Severity{Critical, High, Medium, Low}, s) }

// Mission is the kind of work under review.
type Mission string

// The built-in missions.
const (
	MissionCode      Mission = "code"
	MissionMarketing Mission = "marketing"
	MissionContract  Mission = "contract"
	MissionFinance   Mission = "finance"
	MissionOptimize  Mission = "optimize"
)

// A Rule is one check with its documentation and its proof. It sets at least
// one of Line, File, Sentence and Document.
type Rule struct {
	// ID is lower-case words joined by hyphens. It never changes once released.
	ID     string
	Family Family
	// Severity is the usual one; a [Hit] may set another.
	Severity Severity
	// Title names the fault in a few words, Reason says why it matters, and
	// Remedy says what to do.
	Title, Reason, Remedy string

	// Missions limits the rule. Empty means every mission.
	Missions []Mission
	// Roles limits the files that Line, File and Sentence see. Empty means the
	// [doc.Role.Authored] roles for Line and File, and documentation for Sentence.
	Roles []doc.Role
	// Langs limits those files too. Empty means every language.
	Langs []doc.Lang
	// Keywords screen Line and Sentence: they run only on text that holds one.
	// Keywords are in lower case and match in any ASCII case. Empty means no screen.
	Keywords []string

	// Line is called for each added line, f.Lines[i].
	Line func(p *Pass, f *doc.File, i int)
	// File is called for each file.
	File func(p *Pass, f *doc.File)
	// Sentence is called for each new sentence of a prose file, in every scope.
	Sentence func(p *Pass, f *doc.File, s *doc.Sentence)
	// Document is called once.
	Document func(p *Pass)

	// Fires holds inputs that the rule reports, and Quiet near misses that it does not.
	Fires, Quiet []Example
}

// An Example is an input that shows what a rule does. A diff may be as short as
// a "+++ b/PATH" line followed by its changed lines.
type Example struct {
	Text string
	// Name is a file name, for an example that is a whole file.
	Name  string
	Brief Brief
	// Severity is what a firing example must give; empty means the rule's own.
	Severity Severity
}

// A Brief is what was said about the work. Only Intent, Done and NonGoals are
// the person's words; Summary is the author's own account and excuses nothing.
type Brief struct {
	Intent string
	Done   string
	// NonGoals are separated by semicolons or line breaks.
	NonGoals string
	Summary  string
	Mission  Mission
	// Jurisdiction is us, uk, eu, au, sg, jp, or empty when it was not given.
	Jurisdiction string
	Sources      []Source
	// Checks are the runs of the project's own checks that were observed.
	Checks []Check
	// Repo holds the repository's files after the change, or is nil.
	Repo fs.FS
}

// A Check is what a receipt proves about one run of a command.
type Check struct {
	Command string
	Passed  bool
	// Stale is true when the tree has changed since the run.
	Stale bool
	// RanTests is true when a test runner's output was recognised and it ran something.
	RanTests bool
	// Counted is true when the runner also gave the number of tests.
	Counted                                bool
	TestsPassed, TestsFailed, TestsSkipped int
}

// A Source is a text that claims may be checked against.
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (r *Rule) inMission(m Mission) bool {
	return len(r.Missions) == 0 || slices.Contains(r.Missions, m)
}

func (r *Rule) inFamilies(families []Family) bool {
	return len(families) == 0 || slices.Contains(families, r.Family)
}

// screened is false when some keyword is in every text.
func (r *Rule) screened() bool { return len(r.Keywords) > 0 && !slices.Contains(r.Keywords, "") }

func (r *Rule) sees(f *doc.File, byDefault bool) bool {
	if len(r.Langs) > 0 && !slices.Contains(r.Langs, f.Lang) {
		return false
	}
	if len(r.Roles) == 0 {
		return byDefault
	}
	return slices.Contains(r.Roles, f.Role)
}
