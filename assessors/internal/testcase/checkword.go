package testcase

import (
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	// prefixWord and suffixWord match from the word that makes a check. So does the first group of the next few.
	prefixWord = rx.New(`^(?:(?:_?assert\w*|Assert\w*|\w+Assert|XCTAssert\w*|(?:EXPECT|ASSERT)_\w+|refute\w*|[eE]xpect(?:Type\w*|Error|_\w+)?|verify\w*|should(?:Not)?Throw\w*|(?:prop_|debug_)?assert\w*|eq\w*!)` +
		`(?:[.(<!]| +[^\s=:+]| :\w)|require\.[A-Z]|(?:raises|warns|deprecated_call)\(|t\.(?:is|not|true|false|truthy|falsy|ok|notOk|like|regex|notRegex|pass|snapshot|(?:not)?[tT]hrows\w*|\w*[eE]qual)\(|is_expected\.)`)
	suffixWord = rx.New(`^(?:Should\w*[(<]|should(?:_not|_receive|[A-Z]\w*)?[. (<]|(?:must|wont)_\w+|assert_\w+\(|Verify\w*\(|AssertExpectations\(|expect\(\d)`)
	// chainCheck is a check that is one link of a request's chain, as in MockMvc and SuperTest.
	chainCheck   = rx.New(`^\s*\.((?:andExpect\w*|expect(?:Status|Body|Header)?|statusCode|should)\()`)
	shellCheck   = rx.New(`^\s*(?:! )?(\[\[? |test |grep -q|diff |cmp )`)
	shellFailure = rx.New(`^\s+exit 1\s*$`)
	sqlCheck     = rx.New(`(?i)\b(?:select|perform|next)\s+((?:ok|is|isnt|pass|cmp_ok|matches|alike|is_empty|isnt_empty|\w+_(?:eq|ne|ok|has|like)|has\w*_\w+|col_\w+)\s*\()`)
	failure      = rx.New(`\b(?:t|tb|b|tt|f|T\(\))\.(?:Errorf?|Fatalf?|Fail|FailNow)\(|(?:^|[\s{])(?:(?:self|pytest|Assert|Assertions|assert|t|expect|require)\.)?[fF]ail(?:\(| ")|\bflunk\b|\braise AssertionError|\bthrow new AssertionError`)
	notACheck    = rx.New(`^\s*(?:import|from|use|using|package|export|def|func|fn|fun|function|(?:public|private|protected|static|internal) [^=]*\()\b|\bAssert\w*(?:Error|Exception)\b[^(]*\)? *[{:]?$|\bexpect[A-Z_]\w*\.|\bexpect\.(?:extend|assertions|hasAssertions)\b`)
)

// The signs of a line say which patterns it has a keyword of.
const (
	failureSign = 1 << iota
	prefixSign
	suffixSign
)

var checkWords = rx.NewKeywords(
	[]string{".error", ".fatal", "fail", "flunk", "tionerror"},
	[]string{
		"assert", "expect", "refute", "verify", "throw", "!", "require.", "raises(", "warns(", "ted_call(", "equal(",
		"t.is(", "t.not", "t.tru", "t.fals", "t.ok(", "t.like(", "t.regex(", "t.pass(", "t.snapshot",
	},
	[]string{"should", "must_", "wont_", ".assert_", " assert_", "verify", "assertexp", ".expect(", " expect("},
)

func signsOf(bare string) uint64 { return checkWords.In(strings.TrimSpace(bare)) }

// IsCheck reports whether a line of code starts an assertion or fails a test.
func IsCheck(lang doc.Lang, bare string) bool {
	if len(bare) > maxLine {
		return false
	}
	signs := signsOf(bare)
	at, _ := checkAt(lang, bare, signs)
	return at >= 0 && !notACheck.Match(bare) || signs&failureSign != 0 && failure.Match(bare)
}

// checkAt returns where a call that checks starts, or -1.
func checkAt(lang doc.Lang, bare string, signs uint64) (int, form) {
	var match []int
	switch lang {
	case doc.Shell:
		match = shellCheck.Index(bare)
	case doc.SQL:
		match = sqlCheck.Index(bare)
	case doc.Java, doc.Kotlin, doc.JavaScript:
		if strings.HasPrefix(strings.TrimSpace(bare), ".") {
			match = chainCheck.Index(bare)
		}
	default:
	}
	if match != nil {
		return match[2], prefixCall
	}
	at, form := -1, prefixCall
	if signs&prefixSign != 0 {
		at = prefixAt(bare)
	}
	if at < 0 && signs&suffixSign != 0 {
		at, form = suffixAt(bare), suffixCall
	}
	if at < 0 || !mayCheck(bare) {
		return -1, prefixCall
	}
	return at, form
}

// prefixAt returns the offset of the first prefixWord that starts an expression, alone or after a test's receiver, or -1.
func prefixAt(bare string) int {
	for i := 0; i < len(bare); i++ {
		if !isWord(bare[i]) || i > 0 && strings.IndexByte(" \t\n\f\r({;>", bare[i-1]) < 0 {
			continue
		}
		end := wordEnd(bare, i)
		if at := afterReceiver(bare, i, end); at > 0 && prefixWord.Match(bare[at:]) {
			return at
		}
		if prefixWord.Match(bare[i:]) {
			return i
		}
		i = end
	}
	return -1
}

// afterReceiver returns the offset of the member, when bare[i:end] is an object that checks are called on, or 0.
func afterReceiver(bare string, i, end int) int {
	switch bare[i:end] {
	case "self", "this", "Assertions", "Assert", "pytest", "chai", "sinon", "t", "s", "suite", "g", "tSQLt":
		for _, access := range [...]string{".", "->"} {
			if strings.HasPrefix(bare[end:], access) {
				return end + len(access)
			}
		}
	}
	return 0
}

// suffixAt returns the offset of the first suffixWord that follows a value and a dot or space, or -1.
func suffixAt(bare string) int {
	for i := 2; i < len(bare); i++ {
		if c := bare[i-2]; (bare[i-1] == '.' || bare[i-1] == ' ') && isWord(bare[i]) &&
			(isWord(c) && c < utf8.RuneSelf || strings.IndexByte(`)]"'!?`, c) >= 0) && suffixWord.Match(bare[i:]) {
			return i
		}
	}
	return -1
}

// mayCheck reports whether a line has one of the parts that a call needs to count as a check.
func mayCheck(bare string) bool {
	for _, part := range [...]string{"ssert", "xpect", "t.", "hould", "erify", "require.", "refute", "raises", "warns", "must_", "wont_", "eq", "T_"} {
		if strings.Contains(bare, part) {
			return true
		}
	}
	return false
}
