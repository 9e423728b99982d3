package memory

import (
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// fileFormat is the version of the memory file. A file with no marker is format 1.
const fileFormat = 1

// The sections of the memory file.
const (
	contextSection     = "Context memory"
	preferencesSection = "Preferences"
	rulesSection       = "Learned rules"
	ledgerSection      = "Run ledger"
)

const template = `# Ed_agents_Claude.md

<!-- ed-agent memory format 1 -->

> What ed-agent remembers. Edit it freely: every review reads it afresh.
> An entry marked _(relayed)_ came through a model. Delete the mark to make it your own.

## Context memory

## Preferences

## Learned rules

## Run ledger
`

var (
	formatMarker = rx.New(`^<!--\s*ed-agent memory format (\d{1,9})\s*-->`)
	runHeading   = rx.New(`^## Run \d{4}-\d\d-\d\d`)
	bulletStart  = rx.New(`^\s*(?:[-*+]|\d+[.)])\s+`)
)

// An outline says where a page's sections and list items are.
type outline struct {
	format   int
	sections []section
	bullets  []bullet
	// runs covers the recorded runs. A requirement there may hold any text, so
	// nothing in it is read as a section or an entry.
	runs span
	// buried lists the lines among the runs that look like a section's heading.
	buried []int
	// unclosed is the line up to which no comment closes.
	unclosed int
}

type section struct {
	// name is empty for a section that is not ours.
	name string
	span
}

// A bullet is a list item with its wrapped lines joined.
type bullet struct {
	section string
	text    string
	origin  Origin
	span
}

func (p *page) outline() outline {
	o := outline{format: 1, runs: p.runs(), sections: []section{{}}}
	for i := 0; i < len(p.lines); i++ {
		text, current := p.lines[i].text, &o.sections[len(o.sections)-1]
		name, isHeading := headingOf(text)
		switch {
		case i >= o.runs.start && i < o.runs.end:
			if i == o.runs.start {
				current.end = i
				o.sections = append(o.sections, section{ledgerSection, span{start: i}})
			} else if name != "" && name != ledgerSection {
				o.buried = append(o.buried, i)
			}
		case isHeading:
			current.end = i
			o.sections = append(o.sections, section{name, span{start: i}})
		case formatMarker.Match(text):
			version, _ := strconv.Atoi(formatMarker.Groups(text)[1])
			o.format = max(o.format, version)
		case current.name != "" && current.name != ledgerSection && bulletStart.Match(text):
			b := p.bulletAt(i)
			b.section, i = current.name, b.end-1
			o.bullets = append(o.bullets, b)
		default:
			i = p.skipBlock(i, &o)
		}
	}
	o.sections[len(o.sections)-1].end = len(p.lines)
	return o
}

// headingOf reports whether a line starts a section, and which of ours if any.
func headingOf(text string) (name string, ok bool) {
	if !strings.HasPrefix(text, "## ") && !strings.HasPrefix(text, "# ") {
		return "", false
	}
	title := strings.ToLower(strings.Trim(text, "# \t"))
	for _, name := range [...]string{contextSection, preferencesSection, rulesSection, ledgerSection} {
		if rest, ok := strings.CutPrefix(title, strings.ToLower(name)); ok && (rest == "" || strings.IndexAny(strings.TrimSpace(rest), "(:—–-·") == 0) {
			return name, true
		}
	}
	return "", true
}

// runs spans from the first run's heading to the last run's mission line, which
// is the first thing that is known to follow its requirement.
func (p *page) runs() span {
	start := slices.IndexFunc(p.lines, func(l line) bool { return runHeading.Match(l.text) })
	if start < 0 {
		return span{}
	}
	for i := len(p.lines) - 1; i > start; i-- {
		if strings.HasPrefix(p.lines[i].text, missionLabel) {
			return span{start, i + 1}
		}
	}
	return span{start, start + 1}
}

// skipBlock returns the last line of the code fence or comment that opens at
// line i, or else i. One that never closes hides nothing.
func (p *page) skipBlock(i int, o *outline) int {
	text := strings.TrimSpace(p.lines[i].text)
	var closes func(string) bool
	isComment := strings.HasPrefix(text, "<!--")
	switch {
	case strings.HasPrefix(text, "```"), strings.HasPrefix(text, "~~~"):
		closes = func(l string) bool { return strings.HasPrefix(strings.TrimSpace(l), text[:3]) }
	case isComment && i >= o.unclosed && !strings.Contains(text, "-->"):
		// An entry never closes a comment, or its text could hide the entries above it.
		closes = func(l string) bool { return strings.Contains(l, "-->") && !strings.HasSuffix(l, relayedLabel) }
	default:
		return i
	}
	end := i + 1
	for ; end < len(p.lines) && end != o.runs.start; end++ {
		if closes(p.lines[end].text) {
			return end
		}
	}
	if isComment {
		o.unclosed = end
	}
	return i
}

func (p *page) bulletAt(i int) bullet {
	b := bullet{origin: Person, span: span{i, i + 1}}
	for b.end < len(p.lines) && !p.blank(b.end) && strings.IndexAny(p.lines[b.end].text, " \t") == 0 && !bulletStart.Match(p.lines[b.end].text) {
		b.end++
	}
	parts := make([]string, 0, b.end-b.start)
	for _, l := range p.lines[b.start:b.end] {
		parts = append(parts, strings.TrimSpace(l.text))
	}
	b.text = bulletStart.Replace(strings.Join(parts, " ")+" ", "")
	if strings.Contains(b.text, relayedLabel) {
		b.text, b.origin = strings.ReplaceAll(b.text, relayedLabel, ""), Relayed
	}
	b.text = strings.TrimSpace(b.text)
	return b
}

// addBullet adds a list item to the end of a section, making the section if need be.
func (p *page) addBullet(name, text string) {
	o := p.outline()
	for _, b := range slices.Backward(o.bullets) {
		if b.section == name {
			p.splice(span{b.end, b.end}, text)
			return
		}
	}
	for _, s := range o.sections {
		if s.name == name {
			p.insertBlock(p.trimmedEnd(s.span), text)
			return
		}
	}
	at := len(p.lines)
	if i := slices.IndexFunc(o.sections, func(s section) bool { return s.name == ledgerSection }); i >= 0 {
		at = o.sections[i].start
	}
	p.insertBlock(at, "## "+name, "", text)
}

// trimmedEnd returns the end of a span without its trailing blank lines.
func (p *page) trimmedEnd(s span) int {
	for s.end > s.start && p.blank(s.end-1) {
		s.end--
	}
	return s.end
}
