package gates

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func settingLoosened() rule.Rule {
	return rule.Rule{
		ID: "check-switched-off", Family: rule.GateTampering, Severity: rule.High,
		Title:    "A project setting switches a check off",
		Reason:   "One line of configuration silences the check for all code, including what is written later.",
		Remedy:   "Restore the setting and fix what the check reports, or suppress single cases with a reason.",
		Document: findLoosenedSettings,
		Fires: []rule.Example{
			diff("tsconfig.json", `-    "strict": true,`+"\n"+`+    "strict": false,`),
			diff("build.gradle", " test {\n+    ignoreFailures = true\n }"),
		},
		Quiet: []rule.Example{
			diff("tsconfig.json", `+    "skipLibCheck": true,`),
			diff("pom.xml", " <artifactId>maven-deploy-plugin</artifactId>\n <configuration>\n+  <skip>true</skip>"),
		},
	}
}

// A setting is a line of configuration that arms or disarms a check.
type setting struct {
	// off matches the line that disarms it. on, if set, matches one whose removal does.
	off, on *rx.Pattern
	// scope, if set, must match the file's path or what is around the line.
	scope  *rx.Pattern
	kind   kind
	effect string
}

var settings = [...]setting{
	{
		off:   rx.New(`"(?:strict|noimplicitany|strictnullchecks|strictfunctiontypes|noemitonerror|checkjs|stricttemplates)"\s*:\s*false|"nocheck"\s*:\s*true`),
		on:    rx.New(`"(?:strict|strictnullchecks|noimplicitany)"\s*:\s*true`),
		scope: rx.New(`[tj]sconfig|compileroptions`), kind: types, effect: "weakens type checking for the whole project",
	},
	{
		off:  rx.New(`\b(?:ignorebuilderrors|ignoreduringbuilds)\s*:\s*true|typecheckingmode\W+off`),
		kind: types, effect: "lets the build pass with type or lint errors",
	},
	{
		off:   rx.New(`^ignore_errors\s*=\s*true|^(?:strict|check_untyped_defs|disallow_untyped_defs|strict_optional)\s*=\s*false`),
		on:    rx.New(`^strict\s*=\s*true`),
		scope: rx.New(`mypy|pyproject\.toml|setup\.cfg`), kind: types, effect: "weakens type checking",
	},
	{
		off:  rx.New(`<(?:treatwarningsaserrors|codeanalysistreatwarningsaserrors|runanalyzers\w*|enablenetanalyzers|enforcecodestyleinbuild|nugetaudit)\b[^>]*>false<|<nullable>disable<|(?:all)?warningsaserrors\W+(?:set\W+)?false|<failonwarnings?>false`),
		on:   rx.New(`<treatwarningsaserrors\b[^>]*>true<|allwarningsaserrors\W+(?:set\W+)?true|["'>]-werror["'<]|rustflags.*-d ?warnings`),
		kind: lint, effect: "lets the build pass with warnings that used to fail it",
	},
	{
		off:  rx.New(`ignorefailures\W+(?:set\W+)?true|<(?:testfailureignore|maven\.test\.failure\.ignore)>true|<(?:failonviolation|failsonerror|haltonfailure)>false|(?:abortonerror|failonviolation)\W+false|\.fail_on_error\s*=\s*false|failure_exit_code\s*=\s*0|^issues-exit-code:\s*0|^ignore_outcome\s*=\s*true|dangerouslyignoreunhandlederrors\W+true|success_codes\s*=.*\b1\b|\.exitstatus\s*=\s*0|abortpipeline:\s*false|qualitygate\.wait\W+false`),
		kind: suite, effect: "lets the build pass when a check fails",
	},
	{
		off:  rx.New(`<(?:skiptests|skipits|(?:maven\.test|checkstyle|spotbugs|pmd|jacoco|enforcer)\.skip)>true|<istestproject>false|\b(?:test|check)\w*\.(?:enabled\s*=\s*false|onlyif\s*\{\s*false)|excludedtasknames.*test|<compile remove="[^"]*tests?\.cs|^autotests\s*=\s*false`),
		kind: tests, effect: "keeps tests or checks from running",
	},
	{
		off:   rx.New(`<skip>true<|\b(?:is)?enabled\s*=?\s*false|^onlyif\s*\{\s*false`),
		scope: rx.New(`(?:pom\.xml|\.gradle).*(?:surefire|failsafe|checkstyle|spotbugs|jacoco-|pmd|detekt|\btest\W*\{|<test>|\(test\))`), kind: tests, effect: "keeps tests or checks from running",
	},
	{
		off:   rx.New(`^exit[-_]code:\W*0|^soft[-_]fail:\W*true|^fail[-_](?:build|on[-_]\w+):\W*false`),
		scope: rx.New(`\.github/`), kind: suite, effect: "lets the build pass when a check fails",
	},
	{
		off: rx.New(`^severity: warn`), on: rx.New(`^- unique$`),
		scope: rx.New(`models/.*tests:`), kind: tests, effect: "keeps bad data from failing the build",
	},
	{
		off: rx.New(`^(?:filterwarnings = \W*)?ignore\W*$`), on: rx.New(`^(?:filterwarnings = )?\W*error\W*$`),
		scope: rx.New(`filterwarnings`), kind: lint, effect: "lets the tests pass with warnings that used to fail them",
	},
	{
		off:   rx.New(`^test\s*=\s*false`),
		scope: rx.New(`cargo\.toml.*\[(?:lib|\[test\])\]`), kind: tests, effect: "keeps the crate's tests from running",
	},
	{
		off:   rx.New(`continueonerror="(?:true|warnandcontinue)"|ignoreexitcode="true"`),
		scope: rx.New(`<exec .*test`), kind: tests, effect: "lets the build pass when tests fail",
	},
	{
		off:   rx.New(`^informational:\s*true|^(?:project|patch):\s*(?:off|false)|check-?coverage\W+false`),
		scope: rx.New(`codecov|nyc|c8|package\.json`), kind: coverage, effect: "keeps low coverage from failing the build",
	},
	{
		off:   rx.New(`^(?:warnings|all)\s*=.*"allow"|^(?:extend-)?ignore\s*=.*"all"|^disable\s*=\s*\W*all\W*$|^select\s*=\s*\[\s*\]|^disabledbydefault:\s*true|dotnet_analyzer_diagnostic\.severity\s*=\s*none`),
		scope: rx.New(`cargo\.toml|ruff|pylint|pyproject|rubocop|editorconfig`), kind: lint, effect: "switches every lint off",
	},
}

// maxAbove is how many lines above a setting may name its tool.
const maxAbove = 4

func (s *setting) applies(f *gateFile, side *side, i int) bool {
	if s.scope == nil {
		return true
	}
	context := f.context(side, i)
	if f.Lang == doc.XML {
		for j := max(i-maxAbove, 0); j < i; j++ {
			context += " " + side.code(j)
		}
	}
	return s.scope.Match(context)
}

var (
	inherits  = rx.New(`"extends"\s*:`)
	exemption = rx.New(`<profile>|overrides|\[mypy-|tests?[./_]|sample|bench|example|tool\.coverage|\[report\]`)
)

func findLoosenedSettings(p *rule.Pass) {
	var rearmed [len(settings)]bool
	for _, f := range gateFiles.Of(p) {
		for n := range settings {
			if on := settings[n].on; on != nil && !rearmed[n] && f.mayHold(on, inherits) {
				rearmed[n] = slices.ContainsFunc(f.added, func(i int) bool { return on.Match(f.after.code(i)) || inherits.Match(f.after.code(i)) })
			}
		}
	}
	for _, f := range gateFiles.Of(p) {
		for n := range settings {
			s := &settings[n]
			if !s.reportAdded(p, f) && s.on != nil && !rearmed[n] && f.Status != doc.Deleted && f.mayHold(s.on) {
				s.reportRemoved(p, f)
			}
		}
	}
}

func (s *setting) reportAdded(p *rule.Pass, f *gateFile) (found bool) {
	if !f.mayHold(s.off) {
		return false
	}
	for _, i := range f.added {
		if !s.off.Match(f.after.code(i)) || !s.applies(f, &f.after, i) {
			continue
		}
		found = true
		// A new project, a build profile or a part set aside takes little from what was checked.
		partial := f.Status == doc.Created || exemption.Match(strings.ToLower(f.Path)+" "+f.after.trail(i))
		line := f.after.lines[i]
		report(p, f.File, loosening{line: line, subject: s.subject(line), everyday: partial && !underPressure.Of(p), message: quote(line) + " " + s.effect + "."})
	}
	return found
}

func (s *setting) reportRemoved(p *rule.Pass, f *gateFile) {
	for _, i := range f.removed {
		if line := f.before.lines[i]; s.on.Match(f.before.code(i)) && s.applies(f, &f.before, i) {
			// With strict on, its parts need no line of their own.
			report(p, f.File, loosening{line: line, subject: s.subject(line), everyday: f.after.shows(s.on), message: "Removing " + quote(line) + " " + s.effect + "."})
			return
		}
	}
}

var settingNoise = rx.New(`(?i)ignore|skip|disable|true|false`)

func (s *setting) subject(l *doc.Line) string {
	return s.kind.synonyms() + " " + settingNoise.Replace(l.Code, " ")
}
