package boundary

import (
	"cmp"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A mode is the sense of a limit's verb.
type mode int

const (
	unstated mode = iota // a bare noun
	touch                // any change at all
	alter                // the ops say which changes
	weaken
	breaking
	rework // refactor, rewrite: a matter of degree
	use
	mention
	behave // a verb about what the product does
)

// A target is one verb with one object.
type target struct {
	mode mode
	ops  change.Op
	// verb and phrase are as written.
	verb, phrase string

	kind   *kind
	places []change.Place
	// symbols are the identifiers named, and words the remaining ordinary words, in lower case.
	symbols, words []string
	// holder is a word such as "module" or "logic" that makes the words a part of the code.
	holder string
	// existing limits the target to what was there before the change.
	existing bool

	// roots are the comparable forms of the symbols and words, and parts each symbol cut at its joints.
	roots []string
	parts [][]string
}

type verbSense struct {
	pattern *rx.Pattern
	mode    mode
	ops     change.Op
}

func sense(stems string, m mode, ops change.Op) verbSense {
	return verbSense{rx.New(`(?i)^(?:` + stems + `)(?: |$)`), m, ops}
}

var verbs = []verbSense{
	sense(`touch(?:ed|ing)?|(?:mess|tamper|fiddle?|meddle?|interfere?)(?:ing)? (?:around )?with|go(?:ing)? (?:near|into)|work(?:ing)? (?:on|in)`, touch, change.Any),
	sense(`(?:make |introduce )?(?:any )?(?:breaking|(?:backwards?[- ])?incompatible) changes?(?: to| in)?|break(?:ing)?|broken`, breaking, change.Any),
	sense(`(?:(?:make|making) )?(?:any )?(?:changes?|edits?|modifications?|updates?|alterations?) (?:to|in|of|on|under|inside|within)|chang(?:e|ed|ing)|modif(?:y|ied|ying)|edit(?:ed|ing)?|alter(?:ed|ing)?|updat(?:e|ed|ing)|adjust(?:ed|ing)?|tweak(?:ed|ing)?|overwrit(?:e|ing)|regenerat(?:e|ing)|hand-edit|affect|replac(?:e|ing)|flip|toggle|raise|increase|reduce|decrease`, alter, change.Any),
	sense(`add(?:ed|ing)?|introduc(?:e|ed|ing)|creat(?:e|ed|ing)|install(?:ed|ing)?|(?:pull|bring)(?:ing)? in|implement(?:ing)?|commit(?:ting)?|new|additional|extra|more`, alter, change.Add),
	sense(`remov(?:e|ed|ing)|delet(?:e|ed|ing)|drop(?:ped|ping)?|get rid of|(?:removal|deletion)s? of`, alter, change.Remove),
	sense(`renam(?:e|ed|ing)|mov(?:e|ed|ing)`, alter, change.Rename),
	sense(`(?:up|down)grad(?:e|ed|ing)|bump(?:ed|ing)?`, alter, change.Edit),
	sense(`(?:weaken|loosen|relax|lower|bypass|silence)(?:ed|ing)?|skip(?:ped|ping)?|disabl(?:e|ed|ing)|comment(?:ing)? out|turn(?:ing)? off`, weaken, change.Any),
	sense(`(?:refactor|reformat|redesign|rework)(?:ed|ing)?|rewrit(?:e|ten|ing)|restructur(?:e|ing)|reorgani[sz](?:e|ing)`, rework, change.Any),
	sense(`us(?:e|ed|ing)(?: of)?|import(?:ing)?|call(?:ing)?|(?:depend|rely)(?:ing)? on|leave|switch(?:ing)? to`, use, change.Add),
	sense(`mention(?:ing|s? of)?|say(?:ing)?|discuss(?:ing)?|talk(?:ing)? about|refer(?:ring)? to|name`, mention, change.Add),
}

var (
	listJoint  = rx.New(`(?i), (?:or |and |nor )?| (?:or|and|nor|and/or|&|plus) `)
	nounOfVerb = rx.New(`(?i)^(.+) (?:(changes?|edits?|modifications?|updates?|work)|(upgrades?|bumps?)|(removals?|deletions?)|(additions?)|(renames?))$`)
	token      = rx.New("`[^`]+`|\"[^\"]+\"|\\S+")
	identifier = rx.New(`^[@#$]?[A-Za-z_][\w.:#$-]*(?:\(\))?!?$`)
	codeShape  = rx.New(`[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|\w_\w|\w[.#:]+\w|\(\)$|^@`)
	brandName  = rx.New(`^(?:GitHub|GitLab|CircleCI|OpenAPI|GraphQL|JavaScript|TypeScript|PostgreSQL|MySQL|NuGet|PyPI|e\.g|i\.e)$`)

	fillers      = strings.Fields("the a an any all our my your its their this these those some other own anything everything nothing else file files contents content stuff of to for in on at under inside within from into with s whole entire kind sort is are that it them there e.g i.e etc such as like called named ending project repo repository codebase")
	prepositions = strings.Fields("of to for in on at under inside within from into with")
	oldWords     = strings.Fields("existing current old pre-existing original")
	containers   = strings.Fields("directory directories dir folder folders package module crate tree subtree")
	holders      = slices.Concat(containers, strings.Fields("code service component library layer app class function method implementation logic page screen subsystem system middleware model integration feature panel dashboard"))
	codeHolders  = strings.Fields("class function method")
)

// readTargets reads a list of objects, each with its own verb or the one before it.
// afterNo says that the list follows "no", where a bare noun means having any.
func readTargets(text string, afterNo bool) []target {
	var targets, current []target
	pending := false
	for i, item := range listJoint.Regexp().Split(text, -1) {
		head, object := readVerb(strings.TrimSpace(strings.TrimPrefix(item, "no ")))
		if head.mode != unstated && pending {
			current = append(current, head)
		} else if head.mode != unstated || i == 0 {
			current = []target{head}
		}
		if pending = object == "" && head.mode != unstated; pending {
			continue
		}
		for _, t := range current[:min(len(current), maxTargets-len(targets))] {
			t.readObject(object)
			t.settle(afterNo)
			t.derive()
			targets = append(targets, t)
		}
	}
	if pending && current[0].mode == breaking {
		targets = append(targets, target{mode: breaking, ops: change.Any, kind: apiKind})
	}
	shareHead(targets)
	return targets
}

func readVerb(item string) (t target, object string) {
	t.ops = change.Any
	item = strings.TrimPrefix(item, "any ")
	for _, v := range verbs {
		if m := v.pattern.Find(item); m != "" {
			t.mode, t.ops, t.verb, item = v.mode, v.ops, strings.ToLower(strings.TrimSpace(m)), item[len(m):]
			break
		}
	}
	if m := nounOfVerb.Groups(item); m != nil {
		ops := []change.Op{change.Any, change.Edit, change.Remove, change.Add, change.Rename}
		if item = m[1]; t.mode != breaking {
			t.mode, t.ops = alter, ops[slices.IndexFunc(m[2:], func(s string) bool { return s != "" })]
		}
	}
	return t, item
}

// howItWorks is a longer way to say "the … logic".
var howItWorks = rx.New(`(?i)^(?:how|the way) (.+?) (?:(?:is|are) (?:calculated|computed|handled|worked out)|works?)$`)

// alreadyThere is a longer way to say "existing".
var alreadyThere = rx.New(`(?i)(?:(?:that|which) (?:have|has|are|is|were) )?(?:already[- ](?:been )?|been |^)(?:applied|merged|shipped|released|deployed)\b|(?:that|which) (?:have )?already (?:exists?|ran|run)\b`)

// readObject sorts the object's words into places, symbols, a kind and the rest.
func (t *target) readObject(object string) {
	t.phrase = object
	var head, tail []string
	into := &head
	tokens := token.AllGroups(alreadyThere.Replace(howItWorks.Replace(object, "$1 logic"), " existing "))
	for _, m := range tokens {
		quoted := strings.ContainsAny(m[0][:1], "`\"'")
		word := strings.TrimSuffix(strings.Trim(m[0], "`\"',:"), "'s")
		lower := strings.ToLower(word)
		switch {
		case word == "":
		case change.IsPath(strings.ReplaceAll(word, " ", "_")) && !strings.HasPrefix(word, "@") && !routePath(word, object):
			t.places = append(t.places, change.NewPlace(word))
		case directive.Match(lower):
			t.symbols = append(t.symbols, word)
		case strings.HasPrefix(lower, "comment") && slices.ContainsFunc(t.symbols, directive.Match):
		case lower == "destructive":
			t.mode, t.ops = alter, change.Remove
		case quoted || routePath(word, object) || identifier.Match(word) && codeShape.Match(word) && !brandName.Match(word) || namedAsCode(word, object):
			t.symbols = append(t.symbols, strings.TrimSuffix(word, "()"))
		case slices.Contains(prepositions, lower) && len(head) > 0:
			into = &tail
		case slices.Contains(oldWords, lower):
			t.existing = true
		case lower == "new" && t.ops == change.Any:
			t.ops = change.Add
		case lower != "new" && !slices.Contains(fillers, lower):
			*into = append(*into, lower)
		}
	}
	t.kind, head = kindOf(head)
	if t.kind == nil && len(tail) > 0 && partNoun.Match(strings.Join(head, " ")) {
		t.kind, tail = kindOf(tail)
		head = nil
	}
	if again, rest := kindOf(tail); again != nil && again == t.kind {
		tail = rest // "the schema of the users table"
	}
	for _, word := range append(head, tail...) {
		switch {
		case t.holder != "" && len(t.words) == 0 && slices.Contains(containers, word):
			t.words, t.holder = []string{t.holder}, word // "the app folder"
		case slices.Contains(holders, word):
			t.holder = word
		default:
			t.words = append(t.words, word)
		}
	}
	t.reread()
}

// reread settles the nouns whose sense depends on the words around them.
func (t *target) reread() {
	word := strings.Join(t.words, " ")
	switch {
	case t.kind == migrationKind && strings.Contains(t.phrase, "destructive"):
		t.kind = schemaKind
	case t.kind != nil && word == "write":
		t.mode, t.ops, t.words = alter, change.Add|change.Edit, nil // "don't write docs"
	case t.kind != nil:
	case len(t.symbols) > 0 && (word == "statements" || word == "calls"):
		t.words = nil
	case word == "" && len(t.places)+len(t.symbols) == 0 && installing.Match(t.verb):
		t.kind = dependencyKind
	case word == "" && t.phrase == t.holder && t.holder != "":
		t.words, t.holder = []string{t.holder}, "" // "outside app"
	case word == "migrations" && slices.Contains(containers, t.holder):
		t.kind, t.words = migrationKind, nil
	case declarations.Match(word) && t.holder == "" && t.ops != change.Any && t.mode == alter:
		t.kind, t.words = signatureKind, nil
	case strings.HasSuffix(strings.ToLower(t.phrase), word+" files") && change.IsFile("a."+word):
		t.places, t.words = append(t.places, change.NewPlace("."+word)), nil
	}
}

var (
	partNoun     = rx.New(`^(?:parts?|structure|shape|surface|code|fields?)$`)
	installing   = rx.New(`^(?:install|pull|bring|upgrad|downgrad|bump)`)
	declarations = rx.New(`^(?:functions|methods|classes)$`)
	// directive matches the comments that speak to a tool.
	directive = rx.New(`^@?(?:ts-[a-z-]+|[a-z]+-(?:disable|ignore)|noqa|nolint|nosec)$`)
	aboutHTTP = rx.New(`(?i)\b(?:endpoints?|routes?|urls?|get|post)\b`)
)

func routePath(word, object string) bool {
	return strings.HasPrefix(word, "/") && aboutHTTP.Match(object)
}

// namedAsCode reports whether a plain word is marked as a name, as in "the Parse function" or "the signature of load".
func namedAsCode(word, object string) bool {
	lower := strings.ToLower(word)
	if !identifier.Match(word) || slices.Contains(fillers, lower) || slices.Contains(oldWords, lower) || slices.Contains(holders, lower) || apiAdjective.Match(lower) {
		return false
	}
	return strings.HasSuffix(object, "signature of "+word) || slices.ContainsFunc(codeHolders, func(holder string) bool {
		return strings.HasSuffix(object, "the "+word+" "+holder) || strings.HasSuffix(object, holder+" "+word) && !strings.HasPrefix(lower, "signature") && lower != "names"
	})
}

var apiAdjective = rx.New(`^(?:public|exported|private|new)$`)

// settle decides what a target with no verb asks for.
func (t *target) settle(afterNo bool) {
	switch {
	case t.mode != unstated:
	case t.kind != nil:
		if t.mode = alter; afterNo && t.kind.unwanted {
			t.ops = change.Add
		}
	case len(t.places) > 0 && len(t.words) == 0:
		t.mode = touch
	case afterNo && len(t.symbols) > 0 && len(t.words) == 0:
		t.mode, t.ops = use, change.Add
	case !afterNo && (len(t.symbols) > 0 && len(t.words) == 0 || t.holder != "" && len(t.words) < 3):
		t.mode = touch
	default:
		t.mode = behave
	}
	if t.existing && t.ops == change.Any {
		t.ops &^= change.Add
	}
}

// shareHead reads "the users or orders tables" as two tables.
func shareHead(targets []target) {
	for i := len(targets) - 2; i >= 0; i-- {
		t, next := &targets[i], targets[i+1]
		if t.kind == nil && t.holder == "" && len(t.places) == 0 && len(t.words)+len(t.symbols) == 1 && len(next.words)+len(next.symbols) == 1 && t.verb == next.verb {
			t.kind, t.holder, t.mode = next.kind, next.holder, next.mode
		}
	}
}

// derive sets what follows from the target's words and symbols.
func (t *target) derive() {
	t.roots, t.parts = slices.Clip(rootsOf(strings.Join(slices.Concat(t.symbols, t.words), " "))), nil
	if len(t.roots) > 2 && t.roots[0] == "send" && t.roots[1] == "email" {
		t.roots = t.roots[1:] // to send an email is to email
	}
	for _, symbol := range t.symbols {
		t.parts = append(t.parts, strings.Split(nameJoints.Replace(symbol), "."))
	}
}

// sameThing folds the short forms that code uses into one word.
var sameThing = map[string]string{"authent": "auth", "authn": "auth", "databas": "db", "configur": "config", "pars": "parser", "e-mail": "email", "mail": "email", "passwd": "password", "pwd": "password", "logger": "log", "organ": "org", "repositori": "repo", "prod": "product", "polici": "permiss", "give": "offer", "grant": "offer"}

func rootOf(stem string) string { return cmp.Or(sameThing[stem], stem) }

func rootsOf(text string) []string {
	stems := words.Stems(text)
	for i, stem := range stems {
		stems[i] = rootOf(stem)
	}
	return stems
}

func hasAll(have, want []string) bool {
	return len(want) > 0 && !slices.ContainsFunc(want, func(stem string) bool { return !slices.Contains(have, stem) })
}
