package gates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A kind is what a check verifies.
type kind string

const (
	noCheck  kind = ""
	tests    kind = "test"
	lint     kind = "lint"
	types    kind = "type"
	coverage kind = "coverage"
	security kind = "security"
	// suite is a task such as "make check" that may run checks of any kind.
	suite kind = "suite"
)

// synonyms returns the words that an intent may use for checks of this kind.
func (k kind) synonyms() string {
	switch k {
	case tests:
		return "test spec テスト 测试"
	case lint:
		return "lint linter format formatter style"
	case types:
		return "type typecheck"
	case security:
		return "security audit scan vulnerability"
	case coverage:
		return "coverage カバレッジ 覆盖率"
	default:
		return "check"
	}
}

var (
	runner = rx.New(`^(?:npx|bunx|pnpx|uvx|(?:pnpm|yarn|npm|bundle|composer) (?:exec|dlx)|(?:poetry|uv|pipenv|pdm|hatch|rye|pipx|conda|coverage) run|(?:python[\d.]*|py|\$\{?PYTHON\}?)(?: -[IWXBbu]\S*)* -I?m|go tool|docker(?:[ -]compose)? (?:run|exec)(?: -\S+)* \S+|c8|nyc|dotenv)(?: (?:--(?:with|group|extra|python|source|project)[ =]\S+|-\S*))* (\S.*)`)
	// launcher matches the name of every program that runner does.
	launcher = rx.New(`^(?:npx|bunx|pnpx|uv|pnpm|yarn|npm|bundle|composer|poetry|pipenv|pdm|hatch|rye|pipx|conda|coverage|py|\$|go|docker|c8|nyc|dotenv)`)
	// taskRunner matches programs whose arguments name what they do.
	taskRunner = rx.New(`^(?:npm|yarn|pnpm|bun|deno|g?make|\$\{?MAKE\}?|just|task|rake|rails|gradlew?|mvnw?|sbt|ant|mix|composer|tox|nox|turbo|nx|lerna|poe|hatch|pdm|invoke|mage|bazel(?:isk)?|run-[sp]|npm-run-all|ng|swift|flutter|dart|manage\.py|artisan)$`)
	notRunning = rx.New(`^(?:install|i|add|ci$|remove|uninstall|publish|version|config|cache|--version|--help|init|autoupdate|merge|combine|erase)\b`)
	benchmark  = rx.New(`codspeed|--benchmark-only| -bench[ =]|-e bench`)
	script     = rx.New(`\.(?:sh|bash|ps1|py|js|mjs|rb|cmd|bat)$`)
)

var tools = [...]struct {
	kind    kind
	command *rx.Pattern
}{
	{tests, rx.New(`^(?:pytest|py\.test|unittest|nosetests|nose2|jest|vitest|mocha|ava|tap|jasmine|karma|rspec|cucumber|phpunit|pest|ctest|bats|gotestsum|ginkgo|vstest\.console|(?:go|\$\{?GO\}?|dotnet|playwright|(?:cargo|cross|\$\{?\w*CARGO\}?)(?: \+\S+)?(?: miri)?) (?:test|nextest)|cypress run|node (?:\S+ )*--test|react-scripts test)(?: |$)`)},
	{types, rx.New(`^(?:mypy|pyright|basedpyright|pyre|pytype|ty check|tsc|vue-tsc|tsd|flow check|srb tc|steep check|phpstan|psalm|svelte-check|cargo(?: \+\S+)? check)(?: |$)`)},
	{lint, rx.New(`^(?:\w*lint|lint-staged|golangci-lint|staticcheck|revive|(?:go|\$\{?GO\}?) vet|xo|standard|standardrb|rubocop|flake8|ruff|pycodestyle|shellcheck|detekt|phpcs|(?:pre-commit|prek) run|biome (?:check|ci|lint)|cargo(?: \+\S+)? clippy|(?:prettier|black|isort|cargo(?: \+\S+)? fmt|rustfmt|terraform fmt|dotnet format) (?:.* )?--?(?:check|verify)\S*|terraform validate)(?: |$)`)},
	{security, rx.New(`^(?:govulncheck|gosec|bandit|pip-audit|safety|brakeman|bundler?[ -]audit|trivy|grype|snyk|semgrep|gitleaks|trufflehog|osv-scanner|checkov|tfsec|zizmor|cargo (?:audit|deny))(?: |$)`)},
	{coverage, rx.New(`^(?:coverage report|diff-cover|(?:nyc|c8) check-coverage|cargo (?:tarpaulin|llvm-cov))(?: |$)`)},
}

// unwrap takes off launchers such as npx and "poetry run".
func unwrap(c shell.Command) shell.Command {
	for n := 0; n < 3 && len(c.Args) > 0 && launcher.Match(c.Name); n++ {
		line := []string{c.Name}
		for _, arg := range c.Args {
			line = append(line, cmp.Or(strings.ReplaceAll(arg, " ", "_"), "_"))
		}
		m := runner.Groups(strings.Join(line, " "))
		if m == nil || strings.HasPrefix(m[1], "check-coverage") {
			break
		}
		at := len(c.Args) - 1 - strings.Count(m[1], " ")
		if at < 0 {
			break
		}
		c.Name, c.Args = c.Args[at], c.Args[at+1:]
	}
	if len(c.Args) > 0 && (c.IsShell() || strings.HasPrefix(c.Name, "python") || c.Name == "node" || c.Name == "pwsh") && script.Match(c.Args[0]) {
		c.Name, c.Args = c.Args[0][strings.LastIndexByte(c.Args[0], '/')+1:], c.Args[1:]
	}
	return c
}

// kindOf returns what an unwrapped command checks.
func kindOf(c shell.Command) kind {
	if len(c.Args) > 0 && notRunning.Match(c.Args[0]) && (c.Args[0] != "ci" || c.Name == "npm") {
		return noCheck
	}
	text := c.String()
	if benchmark.Match(text) {
		return noCheck
	}
	for _, tool := range tools {
		if tool.command.Match(text) {
			return tool.kind
		}
	}
	switch {
	case taskRunner.Match(c.Name):
		return kindOfTasks(c)
	case script.Match(c.Name):
		return kindOfName(c.Name)
	}
	return noCheck
}

func kindOfTasks(c shell.Command) kind {
	found := noCheck
	for i, task := range c.Args {
		switch k := kindOfName(task); {
		case strings.HasPrefix(task, "-") || i > 0 && (c.Args[i-1] == "-x" || c.Args[i-1] == "--exclude-task"):
		case k == noCheck || k == found || strings.ContainsAny(task, "/= "):
		case found != noCheck:
			return suite
		default:
			found = k
		}
	}
	runsAll := c.Name == "tox" || c.Name == "nox" || c.Name == "rake" && len(c.Operands()) == 0 ||
		strings.HasPrefix(c.Name, "gradle") && slices.Contains(c.Args, "build") ||
		strings.HasPrefix(c.Name, "mvn") && (slices.Contains(c.Args, "package") || slices.Contains(c.Args, "install"))
	if found == noCheck && runsAll {
		return suite
	}
	return found
}

var (
	choreName = rx.New(` (?:upload|publish|report|reporter|results?|summary|comment|notify|badge|artifacts?|logs?|cache|install|setup|set up|prepare|download|clean|cleanup|fix|watch|update|generate|seed|pypi|check out|checkout|benchmarks?) `)
	kindNames = [...]struct {
		kind kind
		name *rx.Pattern
	}{
		{types, rx.New(` (?:typecheck|type check\w*|types|typing|test typescript|tsd|mypy|pyright|tsc) `)},
		{lint, rx.New(` (?:\w*lint|linters?|linting|clippy|vet|rubocop|ruff|flake ?8|checkstyle|spotless|spotbugs|pmd|detekt|shellcheck|pre commit|rustfmt|staticcheck) `)},
		{security, rx.New(` (?:audit|security|codeql|sast|vuln\w*|govulncheck|gosec|bandit|trivy|snyk|semgrep|zizmor|gitleaks|trufflehog|brakeman|dependency review|secrets? detection|detect secrets|private key) `)},
		{tests, rx.New(` (?:tests?|testing|r?specs?|unit|integration|e ?2 ?e|pytest|jest|vitest|cypress|unittests?) `)},
		{coverage, rx.New(` (?:coverage|cov|cover) `)},
		{suite, rx.New(` (?:checks?|verify|validate|ci|qa|quality) `)},
	}
)

// kindOfName returns what a task, job or step called name checks.
func kindOfName(name string) kind {
	spaced := spacedWords(name)
	if choreName.Match(spaced) {
		return noCheck
	}
	for _, k := range kindNames {
		if k.name.Match(spaced) {
			return k.kind
		}
	}
	return noCheck
}

func spacedWords(name string) string { return " " + strings.Join(words.Split(name), " ") + " " }
