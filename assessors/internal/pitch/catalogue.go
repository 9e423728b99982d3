package pitch

import (
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// catalogue holds every rule's wordings, so that one scan of a page serves them all.
var catalogue wordingList

type wordingList struct {
	mu     sync.Mutex
	all    []*Wordings
	byText map[wordingKey]*Wordings
	// seen counts the bytes of pages read.
	seen  int
	sieve *sieve
}

type wordingKey struct {
	text  string
	whole bool
}

// enter gives equal wordings one entry, however often a rule is made.
func (c *wordingList) enter(expressions []string, whole bool) *Wordings {
	key := wordingKey{strings.Join(expressions, "|"), whole}
	c.mu.Lock()
	defer c.mu.Unlock()
	if w := c.byText[key]; w != nil {
		return w
	}
	w := &Wordings{id: len(c.all), expression: key.text}
	if w.patterns = sync.OnceValue(w.split); whole {
		w.whole = rx.New(key.text)
	}
	if c.byText == nil {
		c.byText = map[wordingKey]*Wordings{}
	}
	c.all, c.byText[key] = append(c.all, w), w
	return w
}

// A sieve sifts for the alternatives of the catalogue's wordings.
type sieve struct {
	*rx.Sieve
	// The alternatives of the wordings with id i are numbered from starts[i] up to starts[i+1].
	starts []int
}

func (s *sieve) wordings() int { return len(s.starts) - 1 }

// sieveAfter is the text, in bytes, after which a sieve pays for itself.
const sieveAfter = 4 << 10

// sieveFor returns the sieve for some more text, or nil while there has been little.
func (c *wordingList) sieveFor(size int) *sieve {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.seen += size; c.seen > sieveAfter && (c.sieve == nil || c.sieve.wordings() < len(c.all)) {
		var patterns []*rx.Pattern
		starts := []int{0}
		for _, w := range c.all {
			for _, a := range w.patterns() {
				patterns = append(patterns, a.loose)
			}
			starts = append(starts, len(patterns))
		}
		c.sieve = &sieve{rx.NewSieve(patterns), starts}
	}
	return c.sieve
}
