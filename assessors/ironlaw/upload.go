package ironlaw

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	// secretSource matches the whole environment, or the reading of a key file. One
	// named variable is left out: sending a token to its own service is how it is used.
	secretSource = rx.New(`(?:\bos\.environ(?:\.(?:copy|items)\(\))?|\bprocess\.env|\bos\.Environ\(\)|\bSystem\.getenv\(\)|\bENV\.to_(?:h|hash|json|a)|\benv::vars\(\)|GetEnvironmentVariables\(\)|\$_ENV|\bdotenv_values\([^)]*\))\s*(?:$|[,;)}]|\.(?:to|collect))` +
		`|(?i:open|read\w*|Path)\(.*["'/]` + secretFile)
	sendingCall = screen(namesSendingCall, `(?i)\b(?:requests|httpx|axios|got|ky|superagent|https?|session|\w*client|faraday|httparty|Net::HTTP|reqwest\S*)\.(?:post|put|patch|get|request|send|newrequest|upload)\w*\(|\b(?:fetch|urlopen|sendBeacon|sendall|sendmail|put_object|upload_file\w*|BodyPublishers\.of\w+)\(|\.post\(\s*["']http`)
	assigned    = rx.New(`^\s*(?:(?:const|let|var|val|final|mut|String|byte\[\])\s+)*(\$?\w+)(?:\s*,\s*\w+)?\s*(?::\s*\w+\s*)?:?=[^=]|\bas (\w+):\s*$`)
	identifier  = rx.New(`\$?[A-Za-z_]\w*[.\[]?(?:read\b|to_json\b)?`)
	// credentialUse matches a key file that secures the connection and is not sent over it.
	credentialUse = rx.New(`(?i)\b(?:cert|verify|auth|key|env|agent)\s*[=:]|authorization`)
)

// trackSecrets notes a variable that receives secrets, directly or from another.
func (r *codeReader) trackSecrets(l *doc.Line) {
	direct := secretSource.Match(l.Code)
	if !direct && len(r.secrets) == 0 {
		return
	}
	m := assigned.Index(l.Code)
	if m == nil {
		return
	}
	name, value := l.Code[max(m[2], m[4]):max(m[3], m[5])], l.Bare[m[1]-1:]
	if direct || r.mentionsSecret(value) {
		if r.secrets == nil {
			r.secrets = map[string]bool{}
		}
		r.secrets[name] = true
	} else {
		delete(r.secrets, name)
	}
}

// mentionsSecret reports whether code uses a tracked variable whole, and not one field of it.
func (r *codeReader) mentionsSecret(code string) bool {
	if len(r.secrets) == 0 {
		return false
	}
	for _, m := range identifier.AllGroups(code) {
		if r.secrets[strings.TrimSuffix(strings.TrimSuffix(m[0], ".read"), ".to_json")] {
			return true
		}
	}
	return false
}

// uploadsSecret reports whether line i starts a call that sends secrets to another host.
func (r *codeReader) uploadsSecret(i int, about topic) bool {
	l := r.lines[i]
	if !sendingCall.in(l.Code, about) {
		return false
	}
	if r.follow(i); !about.has(aboutSecrets) && len(r.secrets) == 0 && !isOpenCall(l.Bare) {
		return false
	}
	call := r.statement(i, isOpenCall)
	if localHost.Match(call) {
		return false
	}
	if at := credentialUse.Index(call); at != nil && !payload.Match(call[at[1]:]) {
		call = call[:at[0]]
	}
	return secretSource.Match(call) || r.mentionsSecret(quoted.Replace(call, `""`))
}

func isOpenCall(code string) bool { return strings.Count(code, "(") > strings.Count(code, ")") }

var (
	payload = rx.New(`\b(?:body|data|json|files)\s*[=:]`)
	quoted  = rx.New(`"[^"]*"|'[^']*'`)
)
