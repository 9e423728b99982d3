package rule

import "github.com/edagent/ed-agent/internal/text/rx"

// A screen finds every rule's keywords in one scan.
type screen struct {
	finder *rx.Finder
	// owners gives each keyword's rule.
	owners []int
}

func newScreen(rules []Rule, wanted func(*Rule) bool) *screen {
	s := &screen{}
	var keywords []string
	for i := range rules {
		if wanted(&rules[i]) {
			for _, keyword := range rules[i].Keywords {
				keywords, s.owners = append(keywords, keyword), append(s.owners, i)
			}
		}
	}
	s.finder = rx.NewFinder(keywords)
	return s
}

// A matcher applies a screen for the rules that see one kind of file.
type matcher struct {
	// screen is nil when every active rule is in always.
	screen *screen
	always []int
	// lastSeen holds, for each screened rule, the last text that woke it, from 1. It is 0 for the others.
	lastSeen []int
	texts    int
	matched  []int
}

// newMatcher returns nil when no rule is active.
func newMatcher(rules []Rule, screen func() *screen, isActive func(*Rule) bool) *matcher {
	m := &matcher{texts: 1}
	for i := range rules {
		switch r := &rules[i]; {
		case !isActive(r):
		case !r.screened():
			m.always = append(m.always, i)
		default:
			if m.screen == nil {
				m.screen, m.lastSeen = screen(), make([]int, len(rules))
			}
			m.lastSeen[i] = m.texts
		}
	}
	if m.screen == nil && m.always == nil {
		return nil
	}
	return m
}

// rulesFor returns the rules to run on text, valid until the next call.
func (m *matcher) rulesFor(text string) []int {
	if m.screen == nil {
		return m.always
	}
	m.texts++
	m.matched = append(m.matched[:0], m.always...)
	m.screen.finder.Each(text, func(keyword, _ int) {
		if r := m.screen.owners[keyword]; m.lastSeen[r] != 0 && m.lastSeen[r] != m.texts {
			m.lastSeen[r], m.matched = m.texts, append(m.matched, r)
		}
	})
	return m.matched
}
