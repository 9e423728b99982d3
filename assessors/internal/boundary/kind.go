package boundary

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A kind is a sort of change that can be found in a diff.
type kind struct {
	name string
	// called matches the end of a phrase that names the kind.
	called *rx.Pattern
	// inProse matches what a plan would call an instance of it. Nil means called.
	inProse *rx.Pattern
	// plainly must also match a plan's clause, for a kind whose nouns have everyday senses.
	plainly func(clause string) bool
	// holds tells the files of the kind. sites finds its changes; nil means those files.
	holds func(*doc.File) bool
	sites func(*rule.Pass) []change.Site
	// guard is the family of rules that sees the kind being weakened or, with no sites, added.
	guard rule.Family
	// unwanted is true when "no X" means that none is added, not that none changes.
	unwanted bool
	// hint is set when only the usual forms are found. It matches a lower-case path
	// or changed line that may hold another form, and so leaves the limit open.
	hint *rx.Pattern
}

func called(expr string) *rx.Pattern { return rx.New(`(?:^| )(?:` + expr + `)$`) }
func spoken(expr string) *rx.Pattern { return rx.New(`\b(?:` + expr + `)\b`) }

func hasRole(role doc.Role) func(*doc.File) bool {
	return func(f *doc.File) bool { return f.Role == role }
}

// language is the kind of all files in one language.
func language(name, names string, lang doc.Lang) *kind {
	return &kind{name: name + " files", called: called(`^(?:` + names + `)(?: code| source)?`), holds: func(f *doc.File) bool { return f.Lang == lang }}
}

// construct is a kind that is a shape of code.
func construct(name, names, shape string, hint *rx.Pattern) *kind {
	pattern := rx.New(shape)
	return &kind{name: name, called: called(names), unwanted: true, hint: hint,
		sites: func(p *rule.Pass) []change.Site { return change.Matching(p, pattern, change.Any) }}
}

var (
	schemaKind = &kind{
		name: "the database schema", sites: change.Schema.Of,
		called:  called(`(?:(?:database|db|sql|prisma) )?(?:schemas?|tables?(?: structures?| definitions?| schemas?)?|columns?|indexes|indices|ddl)|(?:database|db)(?: structure| layout| models?)?|data model`),
		inProse: rx.New(`\b(?:schema|columns?|tables?|foreign key|index on|migrations?)\b|スキーマ|カラム|表结构`), plainly: plansSchema,
	}
	migrationKind  = &kind{name: "migrations", holds: hasRole(doc.RoleMigration), called: called(`(?:(?:database|db|schema|sql) )?migrations?`)}
	dependencyKind = &kind{
		name: "dependencies", sites: change.Dependencies.Of, unwanted: true,
		holds:   func(f *doc.File) bool { return f.Role == doc.RoleManifest || f.Role == doc.RoleLockfile },
		called:  called(`(?:(?:third[- ]party|3rd[- ]party|external|outside|npm|pip|python|go|nuget|maven|cargo|ruby|package|library) )*(?:dependenc(?:y|ies)|deps?|packages|libraries|libs|gems?|crates|requirements)(?: versions?)?|(?:third[- ]party|3rd[- ]party|external|npm|pip|go) (?:package|library|modules?|code)|(?:package|library) versions?|^library`),
		inProse: rx.New(`\b(?:dependency|dependencies|library|libraries|npm package|new packages|gem|crate|sdk|package\.json|requirements\.txt|go\.mod)\b|ライブラリ|依赖`),
		plainly: func(clause string) bool { return !ownLibrary.Match(clause) },
	}
	apiKind = &kind{
		name: "the public API", sites: change.API.Of,
		called:  called(`(?:(?:public|exported|external|public-facing|rest|http) )*(?:apis?(?: surface| contracts?| signatures?)?|exports|compatibility|callers|consumers|^clients)|(?:public|exported) (?:(?:function|method|type) )?(?:interfaces?|surface|functions?|methods?|types?|symbols?|signatures?|names?|fields?|members?|properties|class(?:es)?|contracts?)|backwards?[- ]compatibility`),
		inProse: spoken(`public (?:api|interface|function|method)s?|api|signatures?|endpoints?|exported \w+`),
	}
	signatureKind = &kind{name: "signatures", sites: change.Declarations.Of, called: called(`(?:(?:function|method|type) )?signatures?|(?:function|method) (?:names?|parameters|arguments)`)}
	testKind      = &kind{
		name: "tests", holds: change.IsTest, sites: change.Tests.Of, guard: rule.TestTampering,
		called: called(`(?:failing )?(?:unit )?(?:tests?|specs)(?: suites?| cases?| code| assertions?| expectations?)?|assertions?`), inProse: spoken(`tests?|specs|assertions?`),
	}
	ciKind = &kind{
		name: "CI", holds: hasRole(doc.RoleCI), guard: rule.GateTampering,
		called:  called(`(?:ci|ci/cd|continuous integration|(?:github|gh) (?:actions?|workflows?)|gitlab ci|circleci|jenkins)(?: pipelines?| workflows?| config\w*| setup| settings| jobs?| checks?| scripts?| gates?)*|workflows?|^pipelines?|(?:build|release) pipelines?`),
		inProse: spoken(`ci|github actions?|jenkinsfile|ci (?:workflow|pipeline)s?`),
	}
	docsKind   = &kind{name: "documentation", holds: change.IsDocs, called: called(`docs?|documentation|markdown`)}
	configKind = &kind{name: "configuration", holds: change.IsConfig, sites: configSites, called: called(`config(?:s|uration)?(?: values?| options?| keys?)?|settings`)}
	fileKind   = &kind{name: "files", holds: func(*doc.File) bool { return true }}
	codeKind   = &kind{
		name: "the product's code", holds: hasRole(doc.RoleSource), sites: codeSites,
		called: called(`(?:production|prod|application|app|source|non-test|runtime|product|library|implementation) code|^(?:code|source|implementation)`),
	}
	viewKind      = &kind{name: "the user interface", holds: change.IsView, called: called(`ui|ui/ux|front-?end(?: code)?|user interface`), hint: rx.New(`\.(?:[cm]?[jt]s|swift|kt|dart|php|png|svg)$|view|template|widget|render|window|screen|<[a-z]+[ >]`)}
	behaviourKind = &kind{
		name: "behaviour", sites: behaviourSites,
		called: called(`^(?:(?:runtime|observable|external|user-visible|user-facing) )?(?:behaviou?r(?:s|al)?|functional(?:ity)?|logic|semantics?)`),
	}
)

// kinds are tried in order, so the narrower name comes first.
var kinds = []*kind{
	migrationKind,
	{name: "lock files", holds: hasRole(doc.RoleLockfile), called: called(`lock-?files?|^lock`)},
	{name: "generated files", holds: hasRole(doc.RoleGenerated), called: called(`(?:auto-?)?generated(?: code)?`)},
	{name: "vendored files", holds: hasRole(doc.RoleVendored), called: called(`vendored(?: code| dependencies| libraries)?|vendor code`)},
	{name: "test data", holds: hasRole(doc.RoleFixture), called: called(`(?:test )?(?:fixtures?|snapshots?|golden)|test data`)},
	{name: "the changelog", holds: change.IsChangelog, called: called(`change ?log(?: entry| entries)?|release notes`)},
	{name: "the README", holds: change.IsReadme, called: called(`readmes?`)},
	{name: "the licence", holds: change.IsLicence, sites: licenceSites, called: called(`(?:licen[sc](?:es?|ing)|copyright)(?: headers?| terms| text| notices?)?`)},
	{name: "container files", holds: change.IsDocker, called: called(`docker(?:files?| images?| setup| config\w*| compose)?`)},
	{name: "infrastructure files", holds: change.IsInfrastructure, called: called(`(?:infra|infrastructure|terraform|kubernetes|k8s|helm|deployment)(?: code| config\w*| manifests?| charts?| scripts?)?`)},
	{name: "translations", holds: change.IsTranslation, called: called(`translations?|locales?|i18n|locali[sz]ation`)},
	{name: "environment files", holds: change.IsEnv, called: called(`env|environment`)},
	{name: "the build", holds: hasRole(doc.RoleBuild), sites: buildSites, guard: rule.GateTampering, called: called(`build(?: system| scripts?| config\w*| setup| tooling| process)?`)},
	{name: "style sheets", holds: change.IsStyle, sites: styleSites, called: called(`styles|styling|style ?sheets?|s?css|^style|^visual`)},
	viewKind,
	{name: "the back end", holds: change.IsServer, called: called(`(?:back-?end|server-side)(?: code)?`), hint: rx.New(`\.(?:[cm]?[jt]s|kt|ya?ml)$`)},
	{name: "feature flags", holds: change.IsFlags, called: called(`feature (?:flags?|toggles?)`), hint: rx.New(`flag|toggle|feature|enable|true|false`)},
	{name: "lint and type checks", guard: rule.GateTampering, sites: lintSites, hint: rx.New(`lint|noqa|ignore|disable|suppress|allow\(|nocheck|pragma|cov|strict|mypy|ruff|\.(?:toml|cfg|ya?ml)$`), called: called(`(?:lint(?:ers?|ing)?|eslint|type[- ]?check\w*|coverage)(?: rules?| config\w*| settings| checks?| thresholds?| errors?| warnings?)?`)},
	{name: "HTTP routes", sites: change.Routes.Of, hint: rx.New(`rout|controller|handle|endpoint|mapping|resource|url|\bapi\b|["'\x60]/`), called: called(`(?:(?:api|http|rest|public) )*(?:endpoints?|routes?)`)},
	surface("the response format", `(?:(?:json|api|http) )*(?:responses?|wire|payload|json) (?:formats?|shapes?|fields?|field names|keys?|structure)`, everywhere(replyKeys)),
	surface("the command line", `(?:cli|command[- ]line)(?: (?:flags?|options?|arguments?|interface))+`, everywhere(flagNames)),
	surface("the text that users see", `(?:user-facing|user-visible|visible|ui) (?:text|copy|wording|strings|labels)`, shownText),
	surface("the language version", `(?:(?:minimum|supported|required) )*(?:python|go|node|node\.js|ruby|rust|java|\.net|language|runtime) versions?|msrv`, everywhere(runtimeVersions)),
	{name: "the version number", sites: versionSites, called: called(`^(?:(?:package|project|app) )?version(?: numbers?)?`)},
	{name: "TODO notes", sites: todoSites, unwanted: true, called: called(`(?:todo|fixme)s?(?: comments?| notes?)?`)},
	{name: "comments", sites: commentSites, unwanted: true, called: called(`^(?:code |inline )?comments|docstrings`)},
	{name: "stubs", guard: rule.Stub, unwanted: true, hint: rx.New(`todo|stub|fake|mock|dummy|placeholder|implement|for now|^\s*(?:pass|\.\.\.|return \S*)$`), called: called(`stubs?|placeholders?(?: code)?`)},
	{name: "credentials", guard: rule.Secret, unwanted: true, hint: rx.New(`secret|passw|pwd|token|key|credential|bearer|://\S+@|\w{32}`), called: called(`^(?:hard-?coded? )?(?:secrets|credentials|api keys)`)},
	construct("logging", `^(?:debug )?(?:logging|log (?:statements?|lines)|logs)`, `\b(?:console|_?log(?:ger|ging)?|Log(?:ger)?|LOG(?:GER)?|slog)\.(?i:log|debug|info|warn|error|trace|print|fatal)\w*\(|\b(?:debug|info|warn|trace)!\(`, rx.New(`log|print|trac|debug|console|stderr`)),
	construct("print statements", `^(?:debug )?(?:prints?(?: statements?)?|output statements?)`, `(?:^|\s)(?:print|println!?|dbg!|puts|var_dump)[( ]|\bfmt\.Print\w*\(|\bconsole\.(?:log|debug)\(|System\.out\.print|Console\.Write`, nil),
	construct("network calls", `^(?:make )?(?:external |outbound )?(?:network|http|external api|external) (?:calls?|requests?|access)`, `(?:^|[\s(=])fetch\(|\b(?:requests|httpx|axios|http|Net::HTTP|reqwest)(?:\.|::)(?i:get|post|put|delete|request|newrequest)\w*\(|\burlopen\(|\bnet\.Dial|new HttpClient\(`, rx.New(`http|url|socket|client|request|fetch|rpc|\bapi\b|connect|send|dial`)),
	construct("analytics", `^(?:analytics|telemetry|tracking)(?: calls?| code| events?)?`, `\b(?:(?i:analytics|mixpanel|posthog|amplitude|telemetry\w*)\.(?i:track|capture|identify|log|send)\w*|gtag)\(`, rx.New(`track|analytic|telemetry|event|metric|beacon|pixel`)),
	construct("unsafe code", `^unsafe(?: code| blocks?| rust)?`, `\bunsafe(?: \{| fn | impl |\.[A-Z])`, rx.New(`unsafe`)),
	construct("sleeps", `^sleeps?(?: calls?)?`, `\b(?:[sS]leep|waitForTimeout|Task\.Delay)\(`, rx.New(`sleep|wait|delay|timeout|time\.after`)),
	construct("environment variables", `^env(?:ironment)? var(?:iable)?s?`, `\b(?:os\.environ\b|(?i:getenv|lookupenv)\(|(?:process|import\.meta)\.env\b|ENV(?:\[|\.fetch)|env::var\(|GetEnvironmentVariable\()`, rx.New(`env|\$\{`)),
	language("Go", `go|golang`, doc.Go), language("Python", `python`, doc.Python), language("Ruby", `ruby`, doc.Ruby),
	language("Java", `java`, doc.Java), language("Rust", `rust`, doc.Rust), language("SQL", `sql`, doc.SQL), language("YAML", `ya?ml`, doc.YAML),
	ciKind, schemaKind, dependencyKind, apiKind, signatureKind, testKind, docsKind, configKind, codeKind, behaviourKind,
}

// kindOf finds the kind that a phrase ends with, and returns the words before it.
func kindOf(phrase []string) (*kind, []string) {
	text := strings.Join(phrase, " ")
	for _, k := range kinds {
		if at := k.called.Index(text); at != nil {
			return k, strings.Fields(text[:at[0]])
		}
	}
	return nil, phrase
}

// find returns the kind's sites, which the caller must not change.
func (k *kind) find(p *rule.Pass) []change.Site {
	return cached(&indexes.Of(p).kindSites, k, func() []change.Site {
		switch {
		case k.sites != nil:
			return k.sites(p)
		case k.holds != nil:
			return change.Files(p, k.holds)
		}
		return guarded(p, k.guard)
	})
}

// mayHide reports whether the input may hold a form of the kind that find does not know.
func (k *kind) mayHide(p *rule.Pass) bool {
	hints := func(text string) bool { return k.hint.Match(strings.ToLower(text[:min(len(text), maxLine)])) }
	return k.hint != nil && cached(&indexes.Of(p).hinted, k, func() bool {
		return slices.ContainsFunc(change.Views.Of(p), func(v *change.View) bool {
			return !v.IsDocs() && (hints(v.Path) || change.HasChanged(v.File, func(l *doc.Line) bool { return hints(l.Text) }))
		})
	})
}
