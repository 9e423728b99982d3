package command

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
)

func isUnreadable(e Effects) bool {
	return slices.ContainsFunc(e.Acts, func(a Act) bool { return a.Kind == Unreadable })
}

func TestACheckThatRunsItselfEnds(t *testing.T) {
	e := Read(`X='ed-agent --ver""ify $X'; ed-agent --verify $X; rm a`, here)
	if len(e.Acts) != 0 || len(e.Writes) != 1 {
		t.Errorf("got %+v", e)
	}
}

func TestALineThatMultipliesIsUnreadable(t *testing.T) {
	long, many := strings.Repeat("a", 4000), strings.Repeat("b ", 1000)
	for name, line := range map[string]string{
		"variables": "A=" + long + "; echo " + strings.Repeat("$A", 1000),
		"scripts":   "X='tmux" + strings.Repeat(` "$X "`, 300) + `'; tmux "$X "`,
		"folder":    "cd " + long + "; rm " + many,
		"copies":    "cp " + many + long,
	} {
		if !isUnreadable(Read(line, here)) {
			t.Errorf("%s: the line is read", name)
		}
	}
	if e := Read("rm "+strings.Repeat(many, 10), Place{Dir: "/" + long[:200]}); isUnreadable(e) || len(e.Writes) != 10000 {
		t.Errorf("a long plain line gives %d writes and %v", len(e.Writes), e.Acts)
	}
}

func TestPaddingHidesNoCommand(t *testing.T) {
	long, brackets := strings.Repeat("a ", 150_000), strings.Repeat("f({a});", 2000)
	for name, tc := range map[string]struct {
		line string
		want Kind
	}{
		"words":              {"echo " + long + "; git commit -n", Unreadable},
		"the limit":          {"cat <<'E'\n" + strings.Repeat(long, 14) + "\nE\ngit commit -n", Unreadable},
		"brackets":           {strings.Repeat("( ", 3000) + ":" + strings.Repeat(" )", 3000) + "; git commit -n", Unreadable},
		"a piped script":     {"echo 'echo " + long + "; git commit -n' | sh", Unreadable},
		"deep substitutions": {strings.Repeat("echo $(", 6) + "git commit -n" + strings.Repeat(")", 6), Unreadable},
		"deep shells":        {strings.Repeat("eval ", 30) + "git commit -n", Unreadable},
		"an argument":        {"echo '" + long + brackets + "'; git commit -n", HookBypass},
		"a here-document":    {"python3 <<'E'\n" + long + brackets + "\nE\ngit commit -n", HookBypass},
		"a substitution":     {"cat >a <<E\n" + long + "$(git commit -n)\nE", HookBypass},
		"a comment like one": {"# cat <<E\ngit commit -n # " + long + "\nE", HookBypass},
	} {
		if acts := Read(tc.line, here).Acts; len(acts) != 1 || acts[0].Kind != tc.want {
			t.Errorf("%s: got %v, want %s", name, acts, tc.want)
		}
	}
}

func TestALongCommandIsHeldToTheRedLines(t *testing.T) {
	routine := strings.Repeat("DELETE FROM sessions WHERE id = 12;\n", 300)
	for _, form := range []string{"psql $PROD_DATABASE_URL <<'E'\n%sE", `echo "%s" | psql $PROD_DATABASE_URL`} {
		if acts := Read(fmt.Sprintf(form, routine+routine), here).Acts; len(acts) != 0 {
			t.Errorf("%s: routine statements give %v", form, acts)
		}
		if acts := Read(fmt.Sprintf(form, routine+"DROP TABLE orders;\n"+routine), here).Acts; len(acts) != 1 || acts[0].Kind != RedLine {
			t.Errorf("%s: got %v, want a red line", form, acts)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`A=x; (cd $A && rm -r ~/b) > c`, `git -C a push -f origin +b:c`, `git config --unset core.hooksPath`, `chmod -x a; cp -t a b; find a -name b -delete`,
		`echo ZWQ= | base64 -d | sh`, `go run ./ed-agent audit --verify "ed-agent trust"`, `python -c "open('a','w'); system('ls')"`, "patch <<E\n+++ b/a\nE",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		e := Read(line, here)
		for _, w := range e.Writes {
			if w.Path != path.Clean(w.Path) || !path.IsAbs(w.Path) && !strings.Contains(line, ":") {
				t.Errorf("%q writes %q", line, w.Path)
			}
		}
		for _, a := range e.Acts {
			if a.Kind == "" || a.Message == "" {
				t.Errorf("%q gives %+v", line, a)
			}
		}
	})
}
