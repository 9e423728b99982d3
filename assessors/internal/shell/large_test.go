package shell

import (
	"slices"
	"strings"
	"testing"
)

func isUnread(c Command) bool { return c.Unread }

func TestALargeScriptIsReadOrMarked(t *testing.T) {
	long, brackets := strings.Repeat("a ", maxPlainScript/2+1), strings.Repeat("f({a});", maxBrackets)
	for name, tc := range map[string]struct {
		padding string
		read    bool
	}{
		"single quotes":     {"echo '" + long + "'", true},
		"double quotes":     {`echo "$A ` + brackets + `"`, true},
		"a here-document":   {"node <<'E'\n" + long + brackets + "\nE\n:", true},
		"a commit message":  {"git commit -m \"$(cat <<E\n" + brackets + "\nE\n)\"", true},
		"many subshells":    {strings.Repeat("(:);", maxBrackets) + "(:)", true},
		"words":             {"echo " + long, false},
		"quotes then words": {"echo ''" + long, false},
		"statements":        {"''" + strings.Repeat(";a", maxPlainScript), false},
		"nesting":           {strings.Repeat("( ", 100_000) + ":" + strings.Repeat(" )", 100_000), false},
		"bare nesting":      {"''; let " + strings.Repeat("!", maxPlainScript) + "1", false},
		"a chain":           {strings.Repeat(":|", 2*maxBrackets) + ":", false},
		"an inner shell":    {"sh -c 'echo " + long + ";'", false},
		"a syntax error":    {brackets, false},
	} {
		commands := Parse(tc.padding + "; rm -r b")
		if unread := slices.ContainsFunc(commands, isUnread); unread == tc.read || tc.read && commands[len(commands)-1].String() != "rm -r b" {
			t.Errorf("%s: %d commands, unread is %t", name, len(commands), unread)
		}
	}
}

func TestAFaultyScriptIsReadPastItsHereDocument(t *testing.T) {
	commands := Parse("cat <<E\n${a b}\nrm a\nE\nrm b")
	if len(commands) != 2 || commands[1].String() != "rm b" {
		t.Errorf("got %v", commands)
	}
}
