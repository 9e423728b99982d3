package skills

import (
	"cmp"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/words"
)

// A reading is all that the lexicon and the stemmer say of a lower-case word.
type reading struct {
	// key gives one form to its inflections, and to its British and American spellings.
	key    string
	filler bool
	// heads are the words that it joins when it follows them.
	heads []string
}

// readings remembers results, because a library repeats a few thousand words and
// reading them is most of the cost of indexing it.
var readings struct {
	sync.Mutex
	known map[string]*reading
}

// mostReadings bounds that memory in a server that runs for months.
const mostReadings = 50_000

func readingOf(w string) *reading {
	readings.Lock()
	defer readings.Unlock()
	if known := readings.known[w]; known != nil {
		return known
	}
	if readings.known == nil || len(readings.known) >= mostReadings {
		readings.known = map[string]*reading{}
	}
	w = strings.Clone(w) // or the key would keep its whole text alive
	l := lexicon()
	r := &reading{key: l.distinct[w], filler: w == "" || isFiller(w), heads: l.compounds[w]}
	if r.key == "" {
		r.key = words.Stem(american(cmp.Or(l.irregular[w], w)))
	}
	readings.known[w] = r
	return r
}

// respellings turn a British word into an American one, when at least `after`
// letters come first and one of the endings follows.
var respellings = [...]struct {
	british, american string
	after             int
	endings           string
}{
	{"is", "iz", 4, "|e|es|ed|ing|er|ers|ation|ations|ational|able|"},
	{"lys", "lyz", 3, "|e|es|ed|ing|er|"},
	{"our", "or", 3, "||s|ed|ing|al|ite|able|"},
	{"tre", "ter", 2, "||s|"},
	{"logue", "log", 3, "||s|"},
	{"licenc", "licens", 0, "|e|es|ed|ing|"},
	{"fence", "fense", 2, "||s|"},
	{"gramme", "gram", 3, "||s|"},
	{"artefact", "artifact", 0, "||s|"},
	{"judgement", "judgment", 0, "||s|"},
	{"grey", "gray", 0, "||s|ed|"},
}

func american(w string) string {
	for _, r := range respellings {
		i := strings.LastIndex(w, r.british)
		if i < r.after {
			continue
		}
		if ending := w[i+len(r.british):]; strings.Contains(r.endings, "|"+ending+"|") {
			return w[:i] + r.american + ending
		}
	}
	return w
}

// compound joins words that are written both apart and together, such as "signed up" and "signup".
func compound(first, second string, heads []string) (string, bool) {
	for _, head := range heads {
		if first == head || first != "" && first[0] == head[0] && readingOf(first).key == readingOf(head).key {
			return head + second, true
		}
	}
	return "", false
}

// simplify writes Traditional Chinese and Japanese characters in their Simplified forms.
func simplify(text string) string {
	forms := lexicon().simplified
	return strings.Map(func(r rune) rune {
		if simple, ok := forms[r]; ok {
			return simple
		}
		return r
	}, text)
}
