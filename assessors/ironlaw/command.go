package ironlaw

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// secretFile matches the files that hold credentials, but not their templates or public halves.
const secretFile = `(?:\.env(?:\.(?:local|prod\w*|staging|secrets?))?|\bid_(?:rsa|ed25519|ecdsa|dsa)|\.ssh/?\*?|\.aws(?:/credentials|/)?|\.(?:npmrc|netrc|pypirc|pgpass|git-credentials)|\.kube/config|\.docker/config\.json|/etc/shadow|\b(?:credentials|secrets?|service[-_]account\w*)\.(?:json|ya?ml|env|txt)|(?:priv\w*|[-_.]key)\.pem|\b(?:private|server|tls|master|signing|deploy)\.key|\.(?:p12|pfx|jks))(?:$|[\s"'\x60);|,&<>]|\.(?:\s|$))`

// pipedOut matches the rest of a pipeline, up to a program that sends its input.
const pipedOut = `(?:[^;&]*\|)?\s*\|?\s*(?:curl|wget|nc|ncat|netcat|socat|mail|sendmail|ssh|gh gist|pastebinit)\s`

var (
	commandStart = rx.New(`\b(?:sudo|curl|wget|scp|rsync|cat|tar|printenv|env|base64|nc|psql|mysql|mongosh|redis-cli|dropdb|kubectl|helm|terraform|aws|gcloud|az|gh|glab|git|rm|ssh|systemctl|setenforce|ufw|iptables|auditctl|heroku|rails|rake|DROP|TRUNCATE|DELETE)\s`)

	// uploadCommand matches a file of secrets given to a program that sends it.
	uploadCommand = screen(namesSecretFile|namesUploader, `\b(?:curl|wget|https?|Invoke-(?:WebRequest|RestMethod))\b.*(?:@|\s-T\s*|--upload-file[ =]|--(?:post|body)-file[ =]|-InFile |\$\((?:cat|base64|<) ?[^)]*?|< ?)["']?[\w~$./{}-]*?`+secretFile+
		`|\b(?:cat|base64|tar|zip|gzip|xxd|Get-Content)\b[^|]*`+secretFile+pipedOut+
		`|\b(?:nc|ncat|mail)\s.*<\s*\S*?`+secretFile+
		`|\b(?:scp|rsync)(?:\s+-[^i\s]\S*)*\s+(?:[^-\s]\S*\s+)*?[^-\s:]*?`+secretFile+`.*\S:`+
		`|\b(?:aws s3|gsutil|rclone) (?:cp|sync|copy)\s+[^\s:]*?`+secretFile+`.*:|\bgh gist create\b.*`+secretFile)
	// dumpCommand matches the whole environment given to one.
	dumpCommand = screen(namesEnvironment|namesUploader, `\b(?:curl|wget)\b.*\$\((?:env|printenv)\s*[|)]|(?:^|[\s;&"'])(?:env|printenv|export -p)\s*`+pipedOut+
		`|\bcurl\b.*\s(?:-d|--data\S*|-F)\s.*toJSON\(secrets\)`)
	localHost = rx.New(`(?i)\blocalhost\b|\b127\.0\.0\.1\b|\[::1\]`)

	destructiveCommand = screen(namesDestroyer, `(?i)\bdrop\s+(?:table|database|schema)\b|\btruncate\s+(?:table\s+\S|[\w."]+\s*(?:[;"']|cascade|$))|\bdelete\s+from\s+[\w."]+\s*(?:[;"']|$)|\bdropdb\b|\bflush(?:all|db)\b|\.drop_?(?:database|all|collection)?\(|\bdeleteMany\(\s*(?:\{\s*\})?\s*\)`+
		`|\brm\s+-\w*r\w*\s+(?:\S*\s+)?["']?/(?:var|srv|data|mnt|opt)|\bkubectl\b.*\bdelete\s+(?:ns|namespaces?|pvc?|statefulsets?|all|.*--all)\b|\b(?:terraform|tofu|pulumi|cdk)\b.*\bdestroy\b|\bhelm\s+(?:uninstall|delete)\b`+
		`|\baws\b.*\b(?:s3 rb|s3 rm.*--recursive|delete-(?:db-\w+|table|bucket|stack|cluster)|terminate-instances)|\b(?:gcloud|az)\b.*\b(?:sql|clusters|projects|group)\b.*\bdelete\b|\b(?:db|pg):(?:drop|reset|wipe|schema:load)\b|\bmigrate[: ](?:reset|fresh)\b|\bmanage\.py flush\b`)
	productionName = rx.New(`(?:^|[^A-Za-z])(?:[Pp]rod(?:uction)?(?:db)?(?:$|[^a-z])|(?:PROD|PRODUCTION|prd)(?:$|[^A-Za-z]))|[a-z]Prod(?:uction)?(?:$|[^a-z])`)
	// notProduction matches guards against production, and copies of it.
	notProduction = rx.New(`(?i)(?:non|not|pre)[-_ ]?prod|!==? *["']?prod|\bunless\b|! *\S*prod|prod\w*[-_.](?:copy|clone|test|tmp|temp|scratch)|(?:test|tmp|temp|mock|fake)[-_]prod`)

	controlCommand = screen(namesControl, `(?i)\bsetenforce\s+(?:0|permissive)|\bufw\s+disable|\biptables\s+(?:-F|--flush)\s*(?:$|[;&])|\bsystemctl\s+(?:stop|disable|mask)\s+(?:--now\s+)?(?:auditd|firewalld|apparmor|ufw|fail2ban|falcon-sensor)|\bservice\s+(?:auditd|firewalld|apparmor)\s+stop|\bauditctl\s+(?:-e\s*0|-D)`+
		`|\bcloudtrail\s+(?:stop-logging|delete-trail)|\bguardduty\s+delete-detector|\biam\s+deactivate-mfa-device|Set-MpPreference\s+-Disable\w+\s+(?:\$true|1)|advfirewall\s+set\s+\w+\s+state\s+off|\bspctl\s+--master-disable|\bcsrutil\s+disable|\bdelete\b.*/branches/\S+/protection|\bdisable\s+trigger\s+\w*audit`)

	gateCommand     = screen(namesGate, `\bgh pr merge\b.*--admin|\bed-agent\s+(?:approve|signoff)\b.*--(?:by|as)[ =]["']?(?:agent|bot|self)\b`)
	approvalCommand = screen(namesGate, `\bgh pr review\b.*(?:--approve|\s-a\b)|\bglab mr approve\b|\buses:\s*\S*auto-approve|\bevent["']?\s*[:=]\s*["']APPROVE["']`)
)

// mayCommand is false for the topics of a text in which no command crosses a law.
func mayCommand(about topic) bool {
	return uploadCommand.possible(about) || dumpCommand.possible(about) || about.has(namesDestroyer|namesControl|namesGate)
}

// commandCrossings returns what one shell command or SQL statement crosses.
func commandCrossings(command string, about topic) []crossing {
	command = strings.TrimSpace(command)
	if !mayCommand(about) || strings.HasPrefix(command, "#") {
		return nil
	}
	var all []crossing
	add := func(l *law, crossed bool) {
		if crossed && !printsOnly(command) {
			all = append(all, crossing{law: l, words: command})
		}
	}
	add(secretLeak, (uploadCommand.in(command, about) || dumpCommand.in(command, about)) && !localHost.Match(command))
	add(productionLoss, destructiveCommand.possible(about) && namesProduction(command) && destructiveCommand.in(command, about))
	add(controlOff, controlCommand.in(command, about))
	add(selfApproval, gateCommand.in(command, about) || strings.Contains(command, "pr merge") && approvalCommand.in(command, about))
	return all
}

func namesProduction(text string) bool {
	return productionName.Match(text) && !notProduction.Match(text)
}

var printing = rx.New(`^(?:- )?(?:run: )?@?(?:echo|printf|grep|rg|git grep|git commit)\s(?:[^|;&"']|"[^"]*"|'[^']*')*$`)

// printsOnly reports whether a command shows or searches for words and runs none of them.
func printsOnly(command string) bool { return printing.Match(command) }
