package redact

import (
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// An issuer gives its tokens one of a few prefixes.
type issuer struct {
	label string
	// prefixes are separated by spaces.
	prefixes string
	// least is the shortest body after the prefix.
	least int
	// extra lists the bytes of a body beyond letters, digits, hyphen and underscore.
	extra string
	// atMost caps the confidence, for shapes that are often public or short-lived.
	atMost Confidence
}

var issuers = [...]issuer{
	{"AWS access key", "AKIA ASIA", 16, "", Certain},
	{"GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 20, "", Certain},
	{"GitLab token", "glpat- gldt- glrt- glptt-", 18, ".", Certain},
	{"Stripe live key", "sk_live_ rk_live_", 12, "", Certain},
	{"Stripe test key", "sk_test_ rk_test_", 16, "", Doubtful},
	{"webhook signing secret", "whsec_", 20, "+/=", Certain},
	{"Anthropic key", "sk-ant-", 20, "", Certain},
	{"OpenAI key", "sk-proj- sk-svcacct- sk-admin-", 20, "", Certain},
	{"API key", "sk- gsk_ xai- pplx- r8_ pcsk_ lsv2_ tvly-", 20, "", Certain},
	{"Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", 16, "", Certain},
	{"Slack webhook", "hooks.slack.com/services/", 24, "/", Certain},
	{"Discord webhook", "discord.com/api/webhooks/ discordapp.com/api/webhooks/", 40, "/", Certain},
	{"Google API key", "AIza", 30, "", Certain},
	{"Google OAuth secret", "GOCSPX- ya29.", 20, ".", Certain},
	{"SendGrid key", "SG.", 36, ".", Certain},
	{"npm token", "npm_", 30, "", Certain},
	{"PyPI token", "pypi-AgE", 30, "", Certain},
	{"RubyGems key", "rubygems_", 40, "", Certain},
	{"NuGet key", "oy2", 43, "", Certain},
	{"Hugging Face token", "hf_", 30, "", Certain},
	{"Docker Hub token", "dckr_pat_", 20, "", Certain},
	{"DigitalOcean token", "dop_v1_ doo_v1_", 40, "", Certain},
	{"Shopify token", "shpat_ shpss_ shpca_", 28, "", Certain},
	{"Square token", "sq0atp- sq0csp-", 20, "", Certain},
	{"Vault token", "hvs. hvb.", 22, "", Certain},
	{"Databricks token", "dapi", 32, "", Certain},
	{"Atlassian token", "ATATT3", 40, "=", Certain},
	{"Grafana token", "glsa_ glc_", 30, "+/=", Certain},
	{"service token", "lin_api_ ntn_ sbp_ sb_secret_ sntrys_ sntryu_ PMAK- NRAK- dp.pt. dp.st. pscale_tkn_ pscale_pw_ tskey- figd_ xkeysib- sqp_ squ_", 24, "", Certain},
	{"age key", "AGE-SECRET-KEY-1", 50, "", Certain},
	{"JSON web token", "eyJ", 40, ".", Likely},
}

type prefix struct {
	text string
	*issuer
}

var prefixesByByte = sync.OnceValue(func() *[256][]prefix {
	var index [256][]prefix
	for i := range issuers {
		for text := range strings.FieldsSeq(issuers[i].prefixes) {
			index[text[0]] = append(index[text[0]], prefix{text, &issuers[i]})
		}
	}
	return &index
})

// minToken is the shortest token of any issuer.
const minToken = 20

var awsKey = rx.New(`^[A-Z0-9]{16}$`)

// tokens finds issuers' tokens. Only words that begin a long unbroken run are compared.
func tokens(text string) []Match {
	var matches []Match
	runEnd := 0
	for i := 0; i+minToken <= len(text); i++ {
		if !isAlnum(text[i]) {
			continue
		}
		if i >= runEnd {
			runEnd = span(text, i, inRun)
		}
		if runEnd-i >= minToken {
			// A token may follow a line break that is written as an escape.
			if i > 0 && text[i-1] == '\\' && (text[i] == 'n' || text[i] == 't') {
				continue
			}
			m, ok := tokenAt(text, i)
			if ok {
				matches = append(matches, m)
			}
			if ok || m.isLong() {
				i = m.End - 1
				continue
			}
		}
		i = span(text, i, isAlnum) - 1
	}
	return matches
}

func tokenAt(text string, i int) (Match, bool) {
	for _, p := range prefixesByByte()[text[i]] {
		if !strings.HasPrefix(text[i:], p.text) {
			continue
		}
		start := i + len(p.text)
		end := span(text[:min(len(text), start+maxValue)], start, func(c byte) bool { return isWord(c) || strings.IndexByte(p.extra, c) >= 0 })
		body := strings.TrimRight(text[start:end], ".")
		if !p.fits(body) {
			return Match{Start: i, End: end}, false
		}
		return Match{i, start + len(body), Token, min(p.atMost, rateToken(body)), p.label}, true
	}
	return Match{}, false
}

// fits tells a token's body from a name that shares its prefix, like npm_config_registry.
func (p prefix) fits(body string) bool {
	switch {
	case len(body) < p.least || isPlaceholder(body):
		return false
	case p.text == "AKIA" || p.text == "ASIA":
		return awsKey.Match(body)
	case p.text == "eyJ":
		return strings.Contains(body, ".eyJ") && strings.Count(body, ".") == 2
	}
	for part := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
		if isRandom(part) || len(part) >= 12 && has(part, ascii.IsDigit) || len(part) >= 24 && strings.HasSuffix(p.text, "_") {
			return true
		}
	}
	return isRandom(body)
}

var madeUp = rx.New(`example|sample|dummy|fake|test[-_]|testtest|notreal|not[-_]a|0000000`)

func rateToken(body string) Confidence {
	switch {
	case madeUp.Match(strings.ToLower(body)):
		return Doubtful
	case isCounting(body):
		return Likely
	}
	return Certain
}
