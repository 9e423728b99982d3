package marketing

import (
	"fmt"
	"net/url"
	"strings"
	"sync"
	"unicode"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const field = `(?:(?:your|customer|client|company|product|brand|first|last|full|job|business|contact|happy|cta|start|end|launch) )*` +
	`(?:name|company|title|role|city|location|date|price|amount|number|logo|link|url|email|phone|address|quote|testimonial|product|brand|customer|client|headline|tagline|benefit|industry|source|x+|n)(?: (?:name|here|number|address|\d))*`

// greeting is a salutation whose field may yet be filled in, and so stops nothing.
var greeting = rx.New(`^(?:hi|hello|hey|dear) \[[a-z ]+\]\W*$`)

func placeholder() rule.Rule {
	return rule.Rule{
		ID: "copy-placeholder", Severity: rule.High, Title: "A placeholder left in the copy",
		Reason: "Unfilled text shows that nobody read the page, and a testimonial from nobody is an invented endorsement.",
		Remedy: "Fill it with the real value, or remove it. Quote only real customers who agreed to be quoted.",
		Fires:  pitch.Examples(`"It paid for itself." - [Customer Name]`, "Join XX,XXX members.", "Lorem ipsum dolor sit amet."),
		Quiet:  pitch.Examples("Hi {{first_name}}, your order has shipped.", "[Email](mailto:help@acme.io) us any time.", "Available in sizes up to XXL."),
		Document: pitch.OnCues(
			pitch.Cue{Says: "is a placeholder that was never filled in", AnyVoice: true, Unless: greeting, Pattern: pitch.Any(
				`\[`+field+`\]%?(?:$|[^\[:(a-z])|\[(?:insert|placeholder|todo|tbd|tbc|tk)\b[^\]]*\]|\[[^\]]{1,40} (?:goes )?here\]|<(?:insert [^>]+|(?:your|company|product|customer)[ _]\w+)>`,
				`\blorem ipsum|\b(?:todo|fixme):|\binsert (?:\w+ ){1,3}here|\b(?:text|copy|headline|testimonial|quote|logo) goes here|\byour (?:company|logo|headline|name) here`,
				`[$£€]x+\b|\bx{1,3} ?%|\bx{1,3},xxx\b|\bxx+\+? (?:customers|users|days|hours|teams|companies)|[$£€]_{2,}|_{2,} ?%`,
				`[〇○]{2,}|ダミーテキスト|ここに[^。]{1,12}(?:入力|入ります)|[\[【](?:会社名|氏名|お名前|商品名|公司名称|客户姓名|姓名|产品名称)[\]】]|此处(?:填写|插入)|待补充|xx公司`)},
			pitch.Cue{Says: "looks like a stand-in for a real value", Severity: rule.Medium, AnyVoice: true, Unless: greeting, Pattern: pitch.Any(
				`\[[^\]]{0,30}\b(?:logos?|screenshot|statistic|testimonials?|name)\b[^\]]{0,30}\](?:$|[^\[:(])`,
				`\[(?:your|company|brand|product)[\w -]{2,24}\](?:$|[^\[:(])|\bwww\.(?:example|your-?(?:domain|site|company|website))\.|[$£€:] ?(?:tbc|tba)\b|\bfirst ?name last ?name\b|\[[^\]]{0,40}\b(?:to follow|to come|pending|needed|to be (?:added|written|confirmed))\]|\b(?:tbd|john doe|jane doe|john q\. public|123 main st\w*)\b|\b555-01\d\d|\b123-456-7890|\(555\)`,
				`(?:^|[ "])[-—–~] ?(?:an? )?(?:(?:happy|satisfied|real) (?:customer|client|user)|customer name|name,|anonymous)|, (?:ceo|founder|cto)(?:,| of| at) (?:company|acme|xyz|abc)\b|山田太郎|张三`)},
			pitch.Cue{Says: "is a note to the writer or an unfilled slot", Severity: rule.Medium, AnyVoice: true, Unless: greeting, Pattern: pitch.Any(
				`\bx{3}[- .]x{3,4}\b|\?\?+ ?%|[$£€]\?\?|%%[a-z_]{3,30}%%|\btk(?:tk)?\.?$|\b(?:name|you|email|user)@(?:example|yourdomain|yourcompany)\.\w+`,
				`[(\[](?:add|insert|need) (?:an? |the |real )?(?:\w+ )?(?:quote|stat|statistic|link|testimonial|source|figure|copy|citation)s?\b[^)\]]{0,30}[)\]](?:$|[^(])`,
				`\b(?:code|until|by|on|at|from|of|for|to|in|call|with) \[(?:[a-z]+ ){0,3}(?:code|campaign|deadline|month|day|time|venue|offer|discount|value|region|country|audience|feature|competitor)\](?:$|[^\[:(])`)},
			pitch.Cue{
				Says: "is a name that must be filled in before this is sent", Severity: rule.Medium, AnyVoice: true,
				Pattern: pitch.One(`^(?:hi|hello|hey|dear) (?:\[[a-z_ ]+\]|\{[a-z_ ]+\})\W*$`),
			},
			pitch.Cue{
				Says: "is a template field that was never filled in", Severity: rule.Medium, AnyVoice: true, Pattern: pitch.One(`\{\{? ?[a-z_. ]{2,30}\}\}?`),
				// An email's merge fields are filled when it is sent.
				Unless: rx.New(`^(?:hi|hello|hey|dear|subject)\b|first_?name|unsubscribe`),
			},
		),
	}
}

// A link is a target with the words that carry it.
type link struct {
	pitch.Span
	target string
}

var (
	leadsNowhere = rx.New(`(?i)^(?:#!?|javascript:.*|todo|tbd|url|link|https?://|mailto:|tel:|\.\.\.|x+|.*(?:insert|your|link|url)[-_](?:link|url|here).*)?$`)
	standInHost  = rx.New(`(?i)(?://|@|^)(?:[\w-]+\.)*(?:example\.(?:com|org|net)|your-?(?:domain|site|company|website)\.\w+|localhost|127\.0\.0\.1)(?:[/:?#]|$)`)
	inlineTarget = pitch.One(`href=["']([^"']*)["']|(https?://[^\s<>)"]*[^\s<>)".,])`)
	definition   = rx.New(`^\[([^\]^]+)\]: (\S+)$`)
	declaredID   = pitch.One(`\b(?:id|name)=["']([^"']+)["']|\{#([\w-]+)\}`)
)

func linksOf(page *pitch.Page) []link {
	var links []link
	targeted := page.Marks(inlineTarget)
	for _, s := range page.Statements {
		from := 0
		for _, l := range s.Links {
			at := strings.Index(s.Text[from:], l.Text)
			if at < 0 {
				continue
			}
			links = append(links, link{pitch.Span{Statement: s, Start: from + at, End: from + at + len(l.Text)}, l.Target})
			from += at + len(l.Text)
		}
		if m := definition.Index(s.Text); m != nil {
			links = append(links, link{pitch.Span{Statement: s, Start: m[2], End: m[3]}, s.Text[m[4]:m[5]]})
		}
		if !targeted[s.Index] {
			continue
		}
		for _, m := range inlineTarget.Pattern().AllIndexes(s.Text) {
			links = append(links, link{pitch.Span{Statement: s, Start: m[0], End: m[1]}, s.Text[max(m[2], m[4]):max(m[3], m[5])]})
		}
	}
	return links
}

// anchorsOf returns the keys of the places that a link within the page can reach.
func anchorsOf(page *pitch.Page) map[string]bool {
	anchors := map[string]bool{"top": true}
	for i, s := range page.Statements {
		if i == 0 || s.Heading != page.Statements[i-1].Heading {
			anchors[anchorKey(s.Heading)] = true
		}
		if s.Scope == doc.ScopeHeading {
			anchors[anchorKey(s.Text)] = true
		}
	}
	for s := range page.Candidates(declaredID) {
		for _, m := range declaredID.Pattern().AllGroups(s.Text) {
			anchors[anchorKey(m[1]+m[2])] = true
		}
	}
	return anchors
}

// anchorKey keeps only letters and digits, since generators punctuate anchors differently.
func anchorKey(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func deadLink() rule.Rule {
	return rule.Rule{
		ID: "dead-link", Severity: rule.Medium, Title: "A link that leads nowhere",
		Reason:   "A reader who clicks has already been persuaded, and is then lost.",
		Remedy:   "Point the link at the real page.",
		Fires:    pitch.Examples("[Book a demo]()", "# Plans\n\nSee the [questions](#faq).", "[Sign up](https://example.com/join)"),
		Quiet:    pitch.Examples("See [our plans](#our-plans).\n\n## Our plans", "[Sign up](https://acme.io/join)"),
		Document: pitch.OnPage(checkLinks),
	}
}

func checkLinks(r pitch.Review) {
	links := linksOf(r.Page)
	if len(links) == 0 {
		return
	}
	r.Pass.NotChecked("Whether links to other pages work: nothing was fetched.")
	anchors := sync.OnceValue(func() map[string]bool { return anchorsOf(r.Page) })
	// One edit replaces a stand-in host everywhere, so its later uses only inform.
	var standIn rule.Severity
	for _, l := range links {
		switch {
		case leadsNowhere.Match(l.target):
			r.Report(l.Span, "", fmt.Sprintf("The link %s leads nowhere: its target is %q.", l.Quoted(), l.target))
		case standInHost.Match(l.target):
			r.Report(l.Span, standIn, fmt.Sprintf("The link %s points at a stand-in address.", l.Quoted()))
			standIn = rule.Low
		case r.File.Whole && l.target[0] == '#' && !strings.HasPrefix(l.target, "#/") && !anchors()[anchorKey(l.target)]:
			r.Report(l.Span, "", fmt.Sprintf("The link %s points at %s, which no heading on this page matches.", l.Quoted(), l.target))
		}
	}
}
