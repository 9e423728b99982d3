package ironlaw

import (
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// A topic is a set of the checks that a text could concern.
type topic uint16

// The broad topics choose the lines that a check reads.
const (
	aboutSales topic = 1 << iota
	aboutChecks
	aboutCommands
	aboutSecrets
	aboutConnections

	// Each narrow topic holds for all that a [screened] pattern matches.
	namesSecretFile
	namesEnvironment
	namesUploader
	namesDestroyer
	namesControl
	namesGate
	namesSendingCall

	narrowTopics = namesSendingCall<<1 - namesSecretFile
)

// topicWords lists, for each topic in order, words of which any text it concerns
// holds one. A "~" ends a word that white space must follow.
var topicWords = [...]string{
	"guarante assured promise risk lose liab kyc verification double",
	"kyc aml sanction identity audit mfa 2fa factor firewall waf selinux guard safety security fraud protection cloudtrail approv review human " +
		"auth csrf encrypt consent suitab risk compliance diligence enable fiduciary interlock",
	"curl wget http invoke- scp rsync ssh nc socat mail pastebin gist s3 gsutil rclone drop truncate delete flush rm destroy uninstall terminate reset wipe schema:load fresh " +
		"setenforce ufw iptables systemctl service auditctl cloudtrail mfa mppreference firewall disable merge approve signoff",
	"env id_ .ssh .aws rc pgpass credential secret service .kube .docker shadow .pem .key .p12 .pfx .jks",
	`connect open( engine client( use \c workspace`,

	".env id_r id_e id_d .ssh .aws .npmrc .netrc .pypirc .pgpass credentials .kube .docker /shadow secret. secrets. e-account e_account .pem .key .p12 .pfx .jks",
	"env export~ secrets)",
	"curl wget http invoke- nc~ ncat~ netcat~ socat~ mail~ ssh~ gist~ pastebinit scp~ s3~ gsutil rclone",
	"drop truncate delete flush rm~ destroy uninstall s3~ terminate- :reset :wipe :schema migrate: migrate~",
	"setenforce ufw iptables systemctl auditd firewall apparmor auditctl cloudtrail guardduty -mfa mppreference spctl csrutil /protection trigger~",
	"--admin ed-agent approve review",
	".post .put .patch .get .request .send .newrequest .upload fetch( urlopen( sendbeacon( sendall( sendmail( put_object( upload_file publishers.of",
}

func keywordsOf(words string) []string {
	var keywords []string
	for word := range strings.FieldsSeq(words) {
		if stem, spaced := strings.CutSuffix(word, "~"); spaced {
			keywords = append(keywords, stem+" ", stem+"\t", stem+"\n", stem+"\r", stem+"\f")
		} else {
			keywords = append(keywords, word)
		}
	}
	return keywords
}

var topicKeywords = sync.OnceValue(func() *rx.Keywords {
	groups := make([][]string, len(topicWords))
	for i, words := range topicWords {
		groups[i] = keywordsOf(words)
	}
	return rx.NewKeywords(groups...)
})

// wideKeywords serves text outside ASCII. It finds more words about sales, and
// the characters that are an ASCII letter in another case.
var wideKeywords = sync.OnceValue(func() *rx.Keywords {
	return rx.NewKeywords(
		strings.Fields("保証 保证 保證 保本 必ず 確実 絶対 約束 リスク 本人確認 責任 责任 赚 賺 风险 風險 实名 實名 承诺 承諾"),
		[]string{"\u212a", "\u017f", "\u0130"})
})

// topicsOf finds a text's topics in one scan, which spares most texts every pattern.
func topicsOf(text string) (found topic) {
	if !rx.IsASCII(text) {
		const sales, foldsToASCII = 1, 2
		wide := wideKeywords().In(text)
		if wide&sales != 0 {
			found = aboutSales
		}
		if wide&foldsToASCII != 0 {
			text, found = strings.ToLower(text), found|narrowTopics
		}
	}
	return found | topic(topicKeywords().In(text))
}

func (t topic) has(other topic) bool { return t&other != 0 }

// A screened pattern is not so much as parsed until a text has all the topics that it needs.
type screened struct {
	needs   topic
	pattern *rx.Pattern
}

func screen(needs topic, expr string) screened { return screened{needs, rx.New(expr)} }

// in takes the topics of text, or of a text that holds it.
func (s screened) in(text string, about topic) bool {
	return s.possible(about) && s.pattern.Match(text)
}

func (s screened) possible(about topic) bool { return about&s.needs == s.needs }
