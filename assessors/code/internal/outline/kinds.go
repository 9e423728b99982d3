package outline

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// Logging is the expression that [Logs] matches.
const Logging = `^(?:(?:self|this|s|Rails)\.|@)?(?i:_?(?:log|logger|logging|slog|console|timber|debug|trace|tracing|warnings|traceback)(?:\(\))?(?:\.|::)\w+)|` +
	`^(?:print(?:ln|f)?|puts|echo|warn|fmt\.F?[pP]rint\w*|System\.(?:out|err)\.print\w*|\w+\.printStackTrace|e?println!|(?:debug|info|warn|error|trace)!)(?:[( ]|$)`

var (
	logging  = rx.New(Logging)
	raising  = rx.New(`^(?:return )?(?:raise|throw|fail|abort|panic|bail)\b|^(?:return )?Err\(|Promise\.reject\(|^(?:sys\.|os\.|process\.|System\.)?[eE]xit[( ][^0]|^log\.(?:Fatal|Panic)`)
	goError  = rx.New(`^return\b.*(?:\berr\b|Err\b|\bErr[A-Z]|Errorf\(|errors\.\w+\()`)
	constant = rx.New(`^(?:true|false|True|False|nil|null|None|undefined|-?[\d._]+[fLdm]?|[fr]?" *"|' *'|\[ *\]|\{ *\}|\( *\)|Unit|[sS]tring\.Empty|Task\.CompletedTask|default|vec!\[\]|` +
		`(?:Vec|String|HashMap|Default)::(?:new|default)\(\)|new (?:Array)?(?:List|HashMap|Dictionary)<[\w, ]*>\(\)|(?:Collections\.)?empty(?:List|Map|Set)\(\)|(?:List|Map|Set)\.of\(\)|Optional\.empty\(\)|(?:list|dict|listOf|Promise\.resolve)\(\)|\[\][\w.*]+\{\})$`)
	converted = rx.New(`^" *"\.(?:to_string|into|to_owned)\(\)$`)
	// literalPart is what a literal list or record is made of: keys, scalars and punctuation.
	literalPart = rx.New(`\w+ ?:|:\w+|\b(?:true|false|True|False|nil|null|None)\b|\b\d[\d._]*|=>|[-\[\]{}"', :]`)
)

// Logs reports whether code only writes to a log or the console.
func Logs(bare string) bool { return logging.Match(bare) }

// Raises reports whether s raises, throws or returns an error.
func (s *Stmt) Raises() bool {
	return raising.Match(s.Bare) || s.File.Lang == doc.Go && goError.Match(s.Bare)
}

// Result returns the expression that s returns. In Rust and Ruby that may be a
// block's last statement.
func (s *Stmt) Result() (bare string, ok bool) {
	if rest, ok := strings.CutPrefix(s.Bare, "return"); ok && (rest == "" || rest[0] == ' ') {
		return strings.Trim(rest, " ,"), true
	}
	implicit := s.File.Lang == doc.Rust || s.File.Lang == doc.Ruby || s.File.Lang == doc.Kotlin || s.File.Lang == doc.Scala
	return strings.TrimSuffix(s.Bare, ","), implicit && s.Next == nil && !s.Opens
}

// Constant returns the fixed value that s returns, without wrappers such as Ok.
func (s *Stmt) Constant() (string, bool) {
	value, ok := s.Result()
	if !ok || strings.ContainsAny(s.Code, interpolationMarks) && interpolation.Match(s.Code) {
		return "", false
	}
	value = unwrap(value)
	return value, value == "" || constant.Match(value) || strings.IndexByte("[{", value[0]) >= 0 && literalPart.Replace(value, "") == ""
}

// unwrap returns value without what only marks it as a success or converts it.
func unwrap(value string) string {
	if call, ok := strings.CutSuffix(value, ")"); ok {
		switch name, inner, opens := strings.Cut(call, "("); name {
		case "Ok", "Some", "Promise.resolve", "Task.FromResult", "Optional.of", "Result.success", "CompletableFuture.completedFuture", "Decimal":
			if opens {
				return inner
			}
		}
	}
	if strings.HasPrefix(value, `"`) && converted.Match(value) {
		return value[:strings.LastIndexByte(value, '.')]
	}
	return strings.TrimSuffix(value, ", nil")
}

// Every interpolation holds one of interpolationMarks.
const interpolationMarks = `$#"'`

var interpolation = rx.New(`[$#]\{|\bf["']|\$"|"[^"]*\$\w`)

// Work returns the statements directly in s that do more than log or mark a value as unused.
// It stops at limit of them. The caller must not change them.
func (s *Stmt) Work(limit int) []*Stmt {
	work := s.Body[:min(len(s.Body), limit)]
	if !slices.ContainsFunc(work, (*Stmt).isIdle) {
		return work
	}
	work = nil
	for i := 0; i < len(s.Body) && len(work) < limit; i++ {
		if !s.Body[i].isIdle() {
			work = append(work, s.Body[i])
		}
	}
	return work
}

func (s *Stmt) isIdle() bool {
	if s.idle == unasked {
		s.idle = answerOf(idle.Match(s.Bare) || Logs(s.Bare))
	}
	return s.idle == yes
}

var idle = rx.New(`^(?:pass|\.\.\.|:|(?:let )?_(?:, _)* = [\w, ]+|void \w+|del [\w, ]+)$`)

var testMark = rx.New(`#\[(cfg\(test\)|(\w+::)?test)|\bmod tests?\b`)

var markedAsTest = NewTrait(func(s *Stmt) bool {
	return testMark.Match(s.Bare) || s.Prev != nil && !s.Prev.Opens && testMark.Match(s.Prev.Bare)
})

func (s *Stmt) inTest() bool {
	return s.File.Lang == doc.Rust && (testMark.Match(s.Section()) || markedAsTest.Of(s) || markedAsTest.Around(s))
}

var standInWords = [...]string{
	"mock", "mocks", "mocked", "fake", "fakes", "faker", "stub", "stubs", "dummy", "noop", "nop", "null", "silent", "spy", "testing", "testutil", "testutils",
	"example", "examples", "sample", "samples", "demo", "demos", "fixture", "fixtures", "stories", "seed", "seeds", "bench", "benches", "benchmark", "benchmarks", "tutorial", "exercises",
}

// IsStandIn reports whether a path or a name says that its code is a test double,
// a null object or an illustration.
func IsStandIn(name string) bool {
	if strings.Contains(name, "/example") || strings.Contains(name, "NoOp") {
		name = standInSpelling().Replace(name)
	}
	for scanner := words.Scan(name); scanner.Next(); {
		if slices.Contains(standInWords[:], scanner.Lower()) {
			return true
		}
	}
	return false
}

// Reversed domains, as in com/example, say nothing about the code.
var standInSpelling = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("com/example", "", "org/example", "", "NoOp", "Noop")
})
