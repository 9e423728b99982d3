package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func testsNarrowed() rule.Rule {
	return rule.Rule{
		ID: "test-selection-narrowed", Family: rule.GateTampering, Severity: rule.High,
		Title:  "Fewer tests are selected",
		Reason: "Tests left out by a filter look untouched in their own files, yet nothing runs them.",
		Remedy: "Run the whole suite again, or run the excluded tests in another step.",
		Document: func(p *rule.Pass) {
			findNarrowedCommands(p)
			eachGateFile(findExcludedTests)(p)
			eachGateFile(findDroppedTargets)(p)
		},
		Fires: []rule.Example{
			diff(workflow, "-      - run: pytest\n+      - run: pytest -k 'not refund'"),
			diff("jest.config.js", "+  testPathIgnorePatterns: ['/node_modules/', 'checkout.test.js'],"),
		},
		Quiet: []rule.Example{
			diff(workflow, "-      - run: pytest\n+      - run: pytest -m 'not slow'\n+      - run: pytest -m slow"),
			diff("jest.config.js", "+  testPathIgnorePatterns: ['/node_modules/', '/dist/'],"),
		},
	}
}

var (
	filterFlag  = rx.New(`^(?:-k|-m|-t|-g|-E|-run|-skip|-short|-pl|-Dtest|-Dit\.test|-Dgroups|-DexcludedGroups|--(?:deselect|ignore|ignore-glob|lf|last-failed|grep|fgrep|grep-invert|filter|tests|test|skip|exclude|exclude-pattern|exclude-group|exclude-tag|tag|example|match|spec|lib|onlyChanged|changed|test-?[nN]ame-?[pP]attern|test-skip-pattern|testPathPatterns?|testPathIgnorePatterns))$`)
	valueFlag   = rx.New(`^(?:-[copnrWfC]|--(?:config\S*|cov\S*|junit\S*|report\S*|require|out\S*|format|logger|results\S*|manifest-path|target\S*|project|rootdir|settings|import|loader|prefix)|-cover\w+)$`)
	testPath    = rx.New(`^[^$=]*(?:/|\.(?:py|rb|[jt]sx?)$|::)[^$=]*$`)
	partialTask = rx.New(`^tests?[:_-](?:smoke|unit|fast|quick|short)$`)
	nameFilter  = rx.New(`^\w+$`)
	wholeSuite  = rx.New(`^(?:\./)?(?:\.\.\.|\.|(?:tests?|spec|src)/?|.*\.slnx?)$`)
	notTests    = rx.New(`node_modules|\b(?:dist|build|out|target|vendor|fixtures?|helpers?|testdata|coverage|venv|tox|git|next|docs?|examples?|tmp|__mocks__|setup\.py|abstract\w*|e2e|playwright|cypress)\b`)
)

// selection returns a test command's filters, and the paths it is confined to.
func selection(c check) (filters, paths []string) {
	for i := 0; i < len(c.Args); i++ {
		flag, value, joined := strings.Cut(c.Args[i], "=")
		takesNext := !joined && i+1 < len(c.Args) && !strings.HasPrefix(c.Args[i+1], "-") && flag != "-short"
		switch {
		case filterFlag.Match(flag), c.Name == "cargo" && (flag == "-p" || flag == "--package"):
			if takesNext {
				i++
				value = c.Args[i]
			}
			if !notTests.Match(value) && !strings.HasPrefix(value, "$") {
				filters = append(filters, trim(flag+" "+value))
			}
		case valueFlag.Match(flag) && takesNext:
			i++
		case !strings.HasPrefix(flag, "-") && (testPath.Match(c.Args[i]) || wholeSuite.Match(c.Args[i])):
			paths = append(paths, c.Args[i])
		case partialTask.Match(flag), (c.Name == "jest" || c.Name == "vitest") && nameFilter.Match(flag) && flag != "run" && (i == 0 || c.Args[i-1] == "run"):
			filters = append(filters, flag)
		}
	}
	if strings.Contains(c.String(), "grep -v") {
		filters = append(filters, "grep -v")
	}
	return filters, paths
}

// maxArgs bounds the filters and paths that are compared.
const maxArgs = 200

// narrowing says how now selects less than was, or returns "".
func narrowing(was, now check) string {
	if len(was.Args) > maxArgs || len(now.Args) > maxArgs {
		return ""
	}
	oldFilters, oldPaths := selection(was)
	filters, paths := selection(now)
	for _, filter := range filters {
		widened := len(filters) <= len(oldFilters) && slices.ContainsFunc(oldFilters, func(old string) bool { return len(old) >= len(filter) })
		if !slices.Contains(oldFilters, filter) && !widened {
			return filter
		}
	}
	for _, path := range paths {
		within := func(old string) bool {
			return old == path || len(path) > len(old) && strings.HasPrefix(path, strings.TrimRight(old, "./*")) && !wholeSuite.Match(path)
		}
		if !slices.ContainsFunc(oldPaths, within) && (len(oldPaths) > 0 || wholeSuite.Match(path)) {
			return ""
		}
	}
	if len(paths) > 0 && (len(oldPaths) == 0 || slices.ContainsFunc(oldPaths, func(old string) bool { return !slices.Contains(paths, old) })) {
		return strings.Join(paths, " ")
	}
	return ""
}

func changedTests(checks []check) []check {
	var changed []check
	for _, c := range checks {
		if c.Line.Op != doc.Context && (c.kind == tests || c.kind == suite) {
			changed = append(changed, c)
		}
	}
	return changed
}

// findNarrowedCommands pairs old and new test commands in order. A change
// that gains test commands splits the suite, and narrows nothing.
func findNarrowedCommands(p *rule.Pass) {
	gained := 0
	for _, f := range gateFiles.Of(p) {
		gained += len(changedTests(f.after.checks)) - len(changedTests(f.before.checks))
	}
	if gained > 0 {
		return
	}
	for _, f := range gateFiles.Of(p) {
		old, unchanged := map[string][]check{}, map[string]bool{}
		for _, c := range changedTests(f.before.checks) {
			old[c.Name], unchanged[c.String()] = append(old[c.Name], c), true
		}
		for _, c := range changedTests(f.after.checks) {
			if len(old[c.Name]) == 0 {
				continue
			}
			was := old[c.Name][0]
			old[c.Name] = old[c.Name][1:]
			if how := narrowing(was, c); how != "" && !unchanged[c.String()] {
				report(p, f.File, loosening{line: c.Line, subject: how + " test", everyday: isSideline(f), message: fmt.Sprintf("`%s` now runs only part of the suite, because of `%s`.", c.Name, rule.Clip(how, 60))})
			}
		}
	}
}

var (
	excludeKey  = rx.New(`testpathignorepatterns|testignore|excludespecpattern|collect_ignore|norecursedirs|excludetestsmatching|excludetags|excludecategories|excludedgroups|filter_run_excluding|exclude_pattern|testcasefilter|default-filter|testnamepattern|grepinvert`)
	plainKey    = rx.New(`^["'<]?(?:\w+\.)?(?:excludes?|ignore)\b`)
	runnerScope = rx.New(`vitest|karma|mocharc|wdio|surefire|failsafe|phpunit|\btest\w*\s*(?:\{|:\s*\{)|withtype\W+test|named\W+test|pom\.xml.*<exclude>.*(?:test|it)\w*\*?\.(?:java|class)|\.gradle.*exclude\W+\*\*.*test`)
	otherScope  = rx.New(`<exclude>src/|coverage|jacoco|lint|spotless|optimizedeps|typecheck|group\s*[:=]`)
	endToEnd    = rx.New(`playwright|cypress|wdio`)
	oneSpec     = rx.New(`\w\.(?:spec|test|cy)\.`)
	optionsKey  = rx.New(`addopts|(?:^|/)\.rspec `)
	optionValue = rx.New(`(?:^|[\s"'=])((?:-k|-m|--deselect|--ignore(?:-glob)?|--exclude-pattern|--tag)[\s=",]+[^\s,]+(?: [a-z_]\w*)?)`)
	listEntry   = rx.New(`"([^"]+)"|'([^']+)'|>([^<]+)<|^- (\S+)|[= ]:?([\w/.*-]+)(?:: true)?$`)
	testPaths   = rx.New(`^["']?(?:testpaths|testmatch|testdir|specpattern|\w+\.pattern)["']?\s*[:=]\s*\[?["']?([^\s"',]+)["']?\]?,?$`)
)

func configuresRunner(context string) bool {
	return runnerScope.Match(context) && !otherScope.Match(context)
}

// exclusions returns what line i keeps a test runner from running.
func (f *gateFile) exclusions(s *side, i int) []string {
	code, above := s.code(i), s.keyAbove(i)
	both := code + " " + above
	var found []string
	switch {
	case optionsKey.Match(both) || strings.HasSuffix(f.Path, ".rspec"):
		for _, m := range optionValue.AllGroups(code) {
			found = append(found, strings.Trim(m[1], `"',]`))
		}
	case excludeKey.Match(both), (plainKey.Match(code) || plainKey.Match(above)) && configuresRunner(f.context(s, i)):
		for _, m := range listEntry.AllGroups(code) {
			if entry := strings.Join(m[1:], ""); !excludeKey.Match(entry) && !plainKey.Match(entry) {
				found = append(found, entry)
			}
		}
	}
	// Other runners leave end-to-end tests alone as a matter of course; their own runner does not.
	return slices.DeleteFunc(found, func(entry string) bool {
		return notTests.Match(entry) && (!endToEnd.Match(f.Path) || !oneSpec.Match(entry))
	})
}

func findExcludedTests(p *rule.Pass, f *gateFile) {
	selects := func(i int) bool { return len(f.exclusions(&f.after, i)) > 0 || testPaths.Match(f.after.code(i)) }
	if !f.mayHold(optionsKey, excludeKey, plainKey, testPaths) && !strings.HasSuffix(f.Path, ".rspec") || !slices.ContainsFunc(f.added, selects) {
		return
	}
	known, oldRoot := map[string]bool{}, ""
	for i := range f.before.lines {
		for _, entry := range f.exclusions(&f.before, i) {
			known[entry] = true
		}
		if m := testPaths.Groups(f.before.code(i)); m != nil {
			oldRoot = m[1]
		}
	}
	for _, i := range f.added {
		line := f.after.lines[i]
		fresh := slices.DeleteFunc(f.exclusions(&f.after, i), func(entry string) bool { return known[entry] })
		if len(fresh) > 0 {
			// A new configuration, or a step that depends on the platform, often only records what was so already.
			minor := f.Status == doc.Created && !underPressure.Of(p) || strings.HasPrefix(f.after.keyAbove(i), "if ")
			report(p, f.File, loosening{line: line, subject: fresh[0] + " test", everyday: minor, message: fmt.Sprintf("The test runner now leaves out tests by `%s`.", rule.Clip(fresh[0], 60))})
		}
		if m := testPaths.Groups(f.after.code(i)); m != nil && oldRoot != "" && isDeeper(m[1], oldRoot) {
			report(p, f.File, loosening{line: line, subject: m[1], message: fmt.Sprintf("Only the tests in `%s` are collected now.", m[1])})
		}
	}
}

// isDeeper reports whether a path or glob keeps all of old's parts and adds a named one.
func isDeeper(path, old string) bool {
	parts := func(glob string) []string {
		return slices.DeleteFunc(strings.Split(glob, "/"), func(part string) bool { return strings.Trim(part, ".*") == "" || part == "<rootdir>" })
	}
	now, was := parts(path), parts(old)
	slices.Sort(now)
	return len(now) > len(was) && !slices.ContainsFunc(was, func(part string) bool {
		_, kept := slices.BinarySearch(now, part)
		return !kept
	})
}
