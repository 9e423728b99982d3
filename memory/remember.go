package memory

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Reasons why a change to the memory file is refused.
var (
	// ErrNeedsPerson means that a relayed caller asked for what only a person may do.
	ErrNeedsPerson = errors.New("only a person can")
	// ErrNotFound means that no entry or rule has the given name.
	ErrNotFound = errors.New("nothing in memory matches")
)

func needsPerson(action string) error {
	return fmt.Errorf("%w %s: ask them to do it from their own shell, or to edit the memory file", ErrNeedsPerson, action)
}

// Change says what a write did.
type Change string

// The outcomes of [File.Remember] and [File.Learn].
const (
	Added    Change = "added"
	Replaced Change = "replaced"
	// Confirmed means that a person repeated what had only been relayed.
	Confirmed Change = "confirmed"
	Unchanged Change = "unchanged"
)

const maxText = 2000

var nestedLabel = rx.New(`_+\(relayed\)_+`)

// clean makes text safe as part of one line: no secret, no line break, no
// character that hides or reorders text, and no label of ours.
func clean(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\uFEFF', r == '\u200B', r >= 0xE0000 && r <= 0xE007F:
			return -1
		}
		return r
	}, redact.Text(text))
	text = nestedLabel.Replace(text, "(relayed)")
	// Dropping characters can join the halves of a secret, so redact again.
	return redact.Text(strings.Join(strings.Fields(text), " "))
}

// Remember records an entry and returns it as written. A preference replaces
// any earlier one for its key, and a duplicate changes nothing.
func (f *File) Remember(ctx context.Context, origin Origin, kind Kind, text string) (Entry, Change, error) {
	e, err := newEntry(origin, kind, text)
	if err != nil {
		return Entry{}, "", err
	}
	var change Change
	written := e
	err = f.edit(ctx, func(p *page, c Contents) (err error) {
		written, change, err = remember(p, c, e)
		return err
	})
	if err != nil {
		return Entry{}, "", err
	}
	return written, change, nil
}

func newEntry(origin Origin, kind Kind, text string) (Entry, error) {
	e := Entry{Kind: kind, Text: clean(text), Origin: origin.known()}
	key, value := e.setting()
	switch {
	case !kind.valid():
		return e, fmt.Errorf("the kind %q is unknown: use concept, prefer, like or dislike", kind)
	case e.Text == "":
		return e, errors.New("there is nothing to remember: give some text")
	case utf8.RuneCountInString(e.Text) > maxText:
		return e, fmt.Errorf("the text is over %d characters: remember one fact at a time", maxText)
	case key != "" && value == "":
		return e, fmt.Errorf(`the preference %s has no value: write "%s: VALUE", or forget it`, key, key)
	case key != "":
		e.Text = key + ": " + value
	}
	return e, e.checkPreference()
}

// rivals reports whether two entries cannot both stand.
func (e Entry) rivals(other Entry) bool {
	if e.Kind != other.Kind {
		return false
	}
	key, _ := e.setting()
	otherKey, _ := other.setting()
	return key != "" && key == otherKey || sameText(e.Text, other.Text)
}

func sameText(a, b string) bool {
	plain := func(s string) string { return strings.TrimRight(strings.Join(strings.Fields(s), " "), ".。") }
	return strings.EqualFold(plain(a), plain(b))
}

func remember(p *page, c Contents, e Entry) (Entry, Change, error) {
	earlier := slices.DeleteFunc(c.Entries, func(other Entry) bool { return !e.rivals(other) })
	if len(earlier) == 0 {
		name := preferencesSection
		if e.Kind == Concept {
			name = contextSection
		}
		p.addBullet(name, e.line())
		return e, Added, nil
	}
	last, change := earlier[len(earlier)-1], Replaced
	if sameText(last.Text, e.Text) {
		if last.Origin == Person || e.Origin == Relayed {
			return last, Unchanged, nil
		}
		change = Confirmed
	}
	for _, old := range earlier {
		if e.Origin == Relayed && (old.Origin == Person || old.rigour() > e.rigour()) {
			return e, "", needsPerson(fmt.Sprintf("change the preference %q", old.Text))
		}
	}
	p.splice(last.at, e.line())
	p.remove(Contents{Entries: earlier[:len(earlier)-1]}.spans())
	return e, change, nil
}

// Forget removes the entries and rules that name stands for, and returns them.
// A name is a rule's ID or reason, an entry's whole text, or a preference's key.
// A relayed caller can remove only relayed entries, and none that guards decisions.
func (f *File) Forget(ctx context.Context, origin Origin, name string) (Contents, error) {
	return f.editNamed(ctx, name, func(p *page, found Contents) error {
		if origin != Person {
			if len(found.Rules) > 0 {
				return needsPerson("forget the rule " + found.Rules[0].ID)
			}
			for _, e := range found.Entries {
				if e.Origin == Person || e.rigour() > 0 {
					return needsPerson(fmt.Sprintf("forget %q", e.Text))
				}
			}
		}
		p.remove(found.spans())
		return nil
	})
}

// Confirm makes the relayed entries and rules that name stands for a person's
// own, and returns them. Call it only on a person's word.
func (f *File) Confirm(ctx context.Context, name string) (Contents, error) {
	return f.editNamed(ctx, name, func(p *page, found Contents) error {
		for _, at := range found.spans() {
			p.unlabel(at)
		}
		for i := range found.Entries {
			found.Entries[i].Origin = Person
		}
		for i := range found.Rules {
			found.Rules[i].Origin = Person
		}
		return nil
	})
}

func (p *page) unlabel(at span) {
	for i := at.start; i < at.end; i++ {
		if text := p.lines[i].text; strings.Contains(text, relayedLabel) {
			p.splice(span{i, i + 1}, strings.TrimRight(strings.ReplaceAll(text, relayedLabel, ""), " "))
		}
	}
}

func (f *File) editNamed(ctx context.Context, name string, change func(*page, Contents) error) (Contents, error) {
	var found Contents
	err := f.edit(ctx, func(p *page, c Contents) error {
		if found = c.named(name); len(found.Entries)+len(found.Rules) == 0 {
			return fmt.Errorf("%w %q: give a rule's id, an entry's whole text or a preference's key, as recall shows them", ErrNotFound, clean(name))
		}
		return change(p, found)
	})
	if err != nil {
		return Contents{}, err
	}
	return found, nil
}

func (c Contents) named(name string) Contents {
	var found Contents
	for _, e := range c.Entries {
		key, _ := e.setting()
		if sameText(e.Text, name) || sameText(string(e.Kind)+": "+e.Text, name) || key != "" && key == settingKey(name) {
			found.Entries = append(found.Entries, e)
		}
	}
	for _, r := range c.Rules {
		if sameText(r.ID, name) || sameText(r.Message, name) {
			found.Rules = append(found.Rules, r)
		}
	}
	return found
}

func (c Contents) spans() []span {
	var spans []span
	for _, e := range c.Entries {
		spans = append(spans, e.at)
	}
	for _, r := range c.Rules {
		spans = append(spans, r.at)
	}
	return spans
}
