package redact

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxValue bounds how far a value is read.
const maxValue = 4096

// isLong reports whether a refused value is to be stepped over. Looking inside
// each one would read the same text again and again.
func (m Match) isLong() bool { return m.End-m.Start > 256 }

var (
	placeholder = rx.New(`^[$%]\(?[a-z_][\w.:]*\)?%?$|^\$\d$|\$[{(]|\{\{|#\{|<%|^<.*>$|^\{.*\}$|^\[.*\]$|^__.*__$|^@.*@$|%[sv]|\{\w*\}|\[redacted\]|xxxx|\*\*\*|\.\.\.|…|•|` +
		`your[-_ a-z]|[-_]here$|change[-_ ]?(me|this|it)|replace[-_ ]?(me|this|with)|placeholder|^insert[-_ ]|^(todo|tbd|none|null|nil|true|false|undefined|required|optional|string|redacted)$|` +
		`^(env|vault|op|ssm|arn|secretref|file|classpath):|^enc[\[(]`)
	sample = rx.New(`example|sample|dummy|fake|mock|(^|[^a-z])test|test($|[^a-z])|demo|foobar|(^|[^a-z])(dev|local|ci)($|[^a-z])|development|not[-_ ]?(a[-_ ]?)?(real|secret|so|for)|invalid|deadbeef|0000000|` +
		`^(my|some|the|top)?[-_]?(password|passw0rd|passwd|pass|secret|admin|root|postgres|guest|qwerty|hunter|letmein|abc)[-_]?\d{0,6}!?$`)
	// notSecret is a digest, a path, an address or a pattern.
	notSecret = rx.New(`^(sha\d+[-:]|md5[-:]|\$2[abxy]\$|\$argon2|\$[156]\$|pbkdf2|0x[0-9a-f]{40}$|[a-z+]+://|[.~]{0,2}/[\w.-]+/|[.~]{1,2}/|[a-z]:\\|\^|\(\?)|\.(pem|key|json|txt|ya?ml|p12|pfx|jks|crt|env|html?)$|\\[dswb]|\[a-z|^[\w.]+@[a-z.]+\.[a-z]+$|^[~^<>=v]*\d+\.\d+`)
)

func isPlaceholder(value string) bool {
	return strings.Trim(value, value[:1]) == "" || placeholder.Match(strings.ToLower(value))
}

func isSample(value string) bool { return sample.Match(strings.ToLower(value)) }

// isCounting reports whether value runs through the alphabet or the digits, as
// made-up values do.
func isCounting(value string) bool {
	run := 1
	for i := 1; i < len(value); i++ {
		if value[i] != value[i-1]+1 {
			run = 0
		}
		if run++; run >= 6 {
			return true
		}
	}
	return false
}

// isRandom reports whether value looks generated. Generated text keeps
// switching between digits, capitals and small letters; names and phrases stay
// in one class for a word at a time.
func isRandom(value string) bool {
	var switches, digits, length, distinct int
	var seen [256]bool
	for i := range len(value) {
		c := value[i]
		if c == ' ' || c >= 0x80 {
			return false
		}
		if !isAlnum(c) {
			continue
		}
		length++
		if ascii.IsDigit(c) {
			digits++
		}
		if !seen[c] {
			seen[c] = true
			distinct++
		}
		if i > 0 && isAlnum(value[i-1]) && (ascii.IsDigit(c) != ascii.IsDigit(value[i-1]) || ascii.IsUpper(c) && ascii.IsLower(value[i-1])) {
			switches++
		}
	}
	if digits == 0 {
		return length >= 20 && distinct >= 14 && switches*9 >= length*2
	}
	return length >= 14 && distinct >= 8 && switches >= 4 && switches*6 >= length
}

// isStrong reports whether value would pass a password policy.
func isStrong(value string) bool {
	return len(value) >= 8 && !strings.Contains(value, " ") && has(value, ascii.IsDigit) && (has(value, ascii.IsLower) || has(value, ascii.IsUpper))
}

// isPassphrase reports whether value is long, of mixed case and punctuated, and is not a label.
func isPassphrase(value string) bool {
	lower := strings.ToLower(value)
	return len(value) >= 12 && has(value, ascii.IsUpper) && has(value, ascii.IsLower) && strings.ContainsAny(value, "-!@#%&*+") &&
		!strings.ContainsAny(value, " .") && !strings.Contains(lower, "pass") && !strings.Contains(lower, "secret")
}

// rate judges a value that stands where a credential belongs.
func rate(value string, password bool) Confidence {
	if !isSample(value) && (isRandom(value) || password && (isStrong(value) || isPassphrase(value))) {
		return Likely
	}
	return Doubtful
}
