//go:build linux || darwin

package memory

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"
)

func TestAnIdleHandleServesOnlyWhileTheFileIsUnchanged(t *testing.T) {
	home, m := t.TempDir(), media["store"]
	s := NewStore(home)
	expect := func(when string, want ...string) {
		t.Helper()
		if got, err := m.read(home); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s: got %v (%v), want %v", when, got, err, want)
		}
	}
	must(t, m.write(home, "first"))
	backup, kept := contents(t, s.Path()), idle.handle
	expect("after a write", "first")
	must(t, m.write(home, "second"))
	if kept == nil || idle.handle != kept {
		t.Error("the file was opened again")
	}

	want := []string{"first", "second"}
	for round := range 3 {
		// A coarse clock may leave the file's time as it was.
		before, err := os.Stat(s.Path())
		must(t, err)
		c := startChild(t, "store", home, fmt.Sprint("other", round), 2)
		must(t, c.gate.Close())
		must(t, c.finish())
		must(t, os.Chtimes(s.Path(), before.ModTime(), before.ModTime()))
		must(t, m.write(home, "ours"))
		want = append(append(want, c.acknowledged...), "ours")
		expect("after another process", want...)
	}

	must(t, os.Rename(s.Path(), s.Path()+".aside"))
	expect("moved aside")
	must(t, m.write(home, "anew"))
	must(t, os.WriteFile(s.Path(), backup, 0o600))
	expect("restored in place", "first")
}

func TestTheTemplateHoldsNothing(t *testing.T) {
	if _, got, err := NewFile(FileName).parse(nil); err != nil || !reflect.DeepEqual(got, Contents{}) {
		t.Errorf("got %+v (%v), but a missing file is read as empty", got, err)
	}
}
