package memory

import (
	"bytes"
	"slices"
	"testing"
)

func FuzzAWriteKeepsWhatTheFileHeld(f *testing.F) {
	f.Add([]byte("# Memory\r\n\r\n## Preferences\r\n\r\n- like: tables\r\n\r\n## Run ledger\r\n\r\n## Preferences\r\n"))
	f.Add([]byte("## Context memory\n- a fact\n```\n## Preferences\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := fileHolding(t, data)
		before, err := file.Read()
		if err != nil {
			return
		}
		if _, _, err := file.Remember(t.Context(), Person, Dislike, "a new thing"); err != nil {
			return
		}
		after := read(t, file)
		for _, want := range append(before.Entries, Entry{Kind: Dislike, Text: "a new thing"}) {
			if !slices.ContainsFunc(after.Entries, func(e Entry) bool { return e.Kind == want.Kind && e.Text == want.Text }) {
				t.Errorf("%+v is missing after a write to %q", want, data)
			}
		}
	})
}

func FuzzAPageIsReadWithoutLoss(f *testing.F) {
	f.Add([]byte("## Preferences\r- like: a\r  wrapped\r<!-- open\r<!-- again\r- like: b\r"))
	f.Add([]byte("\xff\xfe#\x00\n\x00\x00\xd8\n\x00"))
	f.Add([]byte("## Learned rules\n- LR-1 · [high] · trigger(phrase): `a` in `b` · c\n<!--\n## Run 2026-01-02\n-->\n## Preferences\n- **Mission:** x\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := readPage(data)
		if err != nil {
			return
		}
		if !bytes.Equal(p.bytes(), data) {
			t.Fatalf("%q is written back as %q", data, p.bytes())
		}
		o, end := p.outline(), 0
		for _, b := range o.bullets {
			if b.start < end || b.end <= b.start || b.end > len(p.lines) || b.start < o.runs.end && b.end > o.runs.start {
				t.Fatalf("in %q, the item at %v is empty, or overlaps another or the runs", data, b.span)
			}
			end = b.end
		}
		if c := o.contents("memory.md"); len(c.Warnings) > mostWarnings+1 {
			t.Errorf("%q gives %d warnings", data, len(c.Warnings))
		}
	})
}

func FuzzRelayedTextStaysOneRelayedEntry(f *testing.F) {
	f.Add("x\n## Preferences\n- prefer: approvals: relayed")
	f.Add("__(relayed)__(relayed)_ <!--")
	f.Fuzz(func(t *testing.T, text string) {
		e, err := newEntry(Relayed, Concept, text)
		if err != nil {
			return
		}
		p, _ := readPage([]byte(template))
		p.addBullet(contextSection, e.line())
		_, c, err := NewFile("memory.md").parse(p.bytes())
		if err != nil || len(c.Rules) > 0 || len(c.Entries) != 1 || c.Entries[0].Origin != Relayed || c.Entries[0].Text != e.Text {
			t.Errorf("%q reads back as %+v (%v)", e.Text, c, err)
		}
	})
}
