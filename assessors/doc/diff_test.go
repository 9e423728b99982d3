package doc

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	godiff "github.com/sourcegraph/go-diff/diff"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

const (
	oneHunk    = "@@ -4,3 +4,3 @@ func f() {\n a\n-b\n+c\n d\n"
	plainDiff  = "--- a/x.go\n+++ b/x.go\n" + oneHunk
	gitDiff    = "diff --git a/x.go b/x.go\nindex 1111111..2222222 100644\n" + plainDiff
	oneChange  = "[modified x.go] 5-b 5+c"
	commitHead = "commit 0123456789abcdef0123456789abcdef01234567\nAuthor: A <a@example.com>\nDate:   Mon\n\n    Fix it\n\n"
	mailHead   = "From 0123456789abcdef0123456789abcdef01234567 Mon Sep 17 00:00:00 2001\nFrom: A <a@example.com>\nSubject: [PATCH 1/2] Fix it\n\n- a point\n---\n x.go | 2 +-\n 1 file changed, 1 insertion(+), 1 deletion(-)\n\n"
)

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

func diffForms() []struct{ name, text, want string } {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(gitDiff)
	return []struct{ name, text, want string }{
		{"git", gitDiff, oneChange},
		{"plain with times", "--- x.go.orig\t2024-01-01\n+++ x.go\t2024-01-02\n" + oneHunk, oneChange},
		{"subversion", "Index: x.go\n=======\n--- x.go\t(revision 1)\n+++ x.go\t(working copy)\n" + oneHunk, oneChange},
		{"mail", strings.Repeat(mailHead+gitDiff+"-- \n2.43.0\n\n", 2), oneChange + " " + oneChange},
		{"log", commitHead + gitDiff + "\n" + commitHead + gitDiff, oneChange + " " + oneChange},
		{"log quoting a diff", commitHead + "    diff --git a/y b/y\n    +y\n\n" + strings.Replace(gitDiff, " a\n", "    -a\n", 1), oneChange},
		{"one-line log", "abc1234 First\n" + gitDiff + "def5678 Second\n" + gitDiff, oneChange + " " + oneChange},
		{"fenced", "Here it is:\n\n```diff\n" + gitDiff + "```\n\n- I fixed b\n- Done\n", oneChange},
		{"fenced with no header", "```diff\n-b\n+c\n```\n", "[modified ] 1-b 1+c"},
		{"indented", prefixed("    ", gitDiff), oneChange},
		{"quoted in mail", prefixed("> ", gitDiff), oneChange},
		{"colour", "\x1b[1m--- a/x.go\x1b[m\n\x1b[1m+++ b/x.go\x1b[m\n\x1b[36m@@ -5 +5 @@\x1b[m\n\x1b[31m-b\x1b[m\n\x1b[32m+\x1b[m\x1b[38;5;2mc\x1b[0m\n", oneChange},
		{"colour and CRLF", "+++ b/x.go\n@@ -5 +5 @@\n-b\r\r\n+c\x1b[41m\r\x1b[m\n", oneChange},
		{"counts too low", strings.Replace(gitDiff, "-4,3 +4,3", "-4,1 +4,1", 1), oneChange},
		{"counts too high", strings.Replace(plainDiff, "-4,3 +4,3", "-4,5 +4,6", 1) + plainDiff, oneChange + " " + oneChange},
		{"no counts", "--- a/x.go\n+++ b/x.go\n@@ ... @@\n-b\n+c\n@@\n+e\n", "[modified x.go] 1-b 1+c 2+e"},
		{"blank context stripped", strings.Replace(gitDiff, " a\n", "\n", 1), oneChange},
		{"begin patch", "*** Begin Patch\n*** Update File: a.py\n*** Move to: b.py\n@@ def f():\n-b\n+c\n*** Add File: n.py\n+n\n*** Delete File: o.py\n*** End Patch\n", "[renamed b.py from a.py] 1-b 1+c [created n.py] 1+n [deleted o.py]"},
		{"rename", "diff --git a/old one.go b/new one.go\nsimilarity index 100%\nrename from old one.go\nrename to new one.go\n", "[renamed new one.go from old one.go]"},
		{"binary", "diff --git a/i.png b/i.png\nnew file mode 100644\nBinary files /dev/null and b/i.png differ\n" + gitDiff, "[created i.png binary] " + oneChange},
		{"binary patch", "diff --git a/i.png b/i.png\nGIT binary patch\nliteral 4\nLcmZQzU|;|M00aO5\n\n" + gitDiff, "[modified i.png binary] " + oneChange},
		{"quoted path", `diff --git "a/\346\227\245.go" "b/\346\227\245.go"` + "\n" + oneHunk, "[modified 日.go] 5-b 5+c"},
		{"CRLF and BOM", "\ufeff" + strings.ReplaceAll(gitDiff, "\n", "\r\n"), oneChange},
		{"UTF-16", wide, oneChange},
		{"no prefix", "diff --git a/x.go a/x.go\n--- a/x.go\n+++ a/x.go\n" + oneHunk, "[modified a/x.go] 5-b 5+c"},
		{"mnemonic prefix", "diff --git i/x.go w/x.go\n--- i/x.go\n+++ w/x.go\n" + oneHunk, oneChange},
		{"mode only", "diff --git a/r.sh b/r.sh\nold mode 100644\nnew mode 100755\n" + gitDiff, "[modified r.sh] " + oneChange},
		{"deleted", "--- a/x.go\n+++ /dev/null\n@@ -1 +0,0 @@\n-b\n", "[deleted x.go] 1-b"},
		{"combined", "diff --cc x.go\n--- a/x.go\n+++ b/x.go\n@@@ -1,2 -1,5 +1,6 @@@\n  a\n- b\n+ c\n+ d\n+ e\n+ f\n++g\n", "[modified x.go] 2-b 2+c 3+d 4+e 5+f 6+g"},
		{"no newline", "--- a/x.go\n+++ b/x.go\n@@ -5 +5 @@\n-b\n\\ No newline at end of file\n+c\n\\ No newline at end of file\n", oneChange},
		{"SQL comments", "--- a/q.sql\n+++ b/q.sql\n@@ -1,2 +1,2 @@\n--- old\n+++ new\n x\n", "[modified q.sql] 1--- old 1+++ new"},
		{"a dash removed last", "```diff\n--- a/l.md\n+++ b/l.md\n@@ -1 +0,0 @@\n--\n```\n", "[modified l.md] 1--"},
	}
}

func TestEveryFormOfDiff(t *testing.T) {
	for _, c := range diffForms() {
		t.Run(c.name, func(t *testing.T) {
			d := mustParse(t, "", c.text)
			expect(t, d.Kind, Diff)
			expect(t, changes(d), c.want)
			expect(t, fmt.Sprint(d.Unread), "[]")
		})
	}
}

func TestCommitsAndTheirMessages(t *testing.T) {
	d := mustParse(t, "", mailHead+gitDiff+"-- \n2.43.0\n\n"+mailHead+gitDiff)
	expect(t, d.Commits, 2)
	expect(t, d.Files[1].Commit, 2)
	expect(t, strings.HasPrefix(d.Message, "Fix it\n\n- a point\n"), true)
}

func TestWhatADiffLeavesUnread(t *testing.T) {
	for want, text := range map[string]string{
		"cut short":  strings.Replace(gitDiff, "-4,3 +4,3", "-4,30 +4,30", 1),
		"has no +":   strings.Replace(gitDiff, " a\n", "a\n", 1),
		"no file or": "+stray\n" + gitDiff,
		"diff -ruN":  plainDiff + "Only in b: new.go\n",
	} {
		if got := fmt.Sprint(mustParse(t, "", text).Unread); !strings.Contains(got, want) {
			t.Errorf("unread is %s, want %q", got, want)
		}
	}
}

// changesByGoDiff lists changed lines as an independent parser sees them.
func changesByGoDiff(files []*godiff.FileDiff) string {
	var parts []string
	for _, f := range files {
		parts = append(parts, "[modified "+strings.TrimPrefix(f.NewName, "b/")+"]")
		for _, h := range f.Hunks {
			at := map[byte]int32{'-': h.OrigStartLine, '+': h.NewStartLine}
			for line := range strings.Lines(string(h.Body)) {
				if line[0] == ' ' {
					at['-']++
					at['+']++
					continue
				}
				parts = append(parts, fmt.Sprint(at[line[0]], strings.TrimSuffix(line, "\n")))
				at[line[0]]++
			}
		}
	}
	return strings.Join(parts, " ")
}

func TestValidDiffsAgreeWithGoDiff(t *testing.T) {
	content := rapid.SampledFrom([]string{"", "x := 1", "-", "- ", "- item", "-- note", "+ more", "@@ -1 +1 @@", "diff --git a/b b/b", "```", "*** End Patch", `\ x`, "commit abcdef12", "日本"})
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for file := range rapid.IntRange(1, 3).Draw(t, "files") {
			fmt.Fprintf(&text, "diff --git a/f%d b/f%[1]d\nindex 1..2 100644\n--- a/f%[1]d\n+++ b/f%[1]d\n", file)
			for hunk := range rapid.IntRange(1, 3).Draw(t, "hunks") {
				body, count := " top\n", map[string]int{" ": 1}
				for _, mark := range rapid.SliceOfN(rapid.SampledFrom([]string{" ", "+", "-"}), 1, 6).Draw(t, "marks") {
					body += mark + content.Draw(t, "line") + "\n"
					count[mark]++
				}
				fmt.Fprintf(&text, "@@ -%d,%d +%d,%d @@\n%s", 10+hunk*20, count[" "]+count["-"], 12+hunk*20, count[" "]+count["+"], body)
			}
		}
		theirs, err := godiff.ParseMultiFileDiff([]byte(text.String()))
		if err != nil {
			t.Skip(err)
		}
		ours, err := ParseText(text.String())
		if err != nil || changes(ours) != changesByGoDiff(theirs) || len(ours.Unread) > 0 {
			t.Fatalf("%s\nours: %s %v\ntheirs: %s", &text, changes(ours), err, changesByGoDiff(theirs))
		}
	})
}

// FuzzParse checks what rules rely on when they index lines and sentences.
func FuzzParse(f *testing.F) {
	for _, c := range diffForms() {
		f.Add([]byte(c.text), "")
	}
	for _, c := range lexCases {
		f.Add([]byte(c.source), c.name)
	}
	for _, c := range proseCases {
		f.Add([]byte(c.text), c.file)
	}
	f.Add([]byte(samplePage), "")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		d, err := Parse(data, Options{Name: name})
		if err != nil {
			return
		}
		expect(t, utf8.ValidString(d.Text), true)
		for _, file := range d.Files {
			for i, l := range file.Lines {
				if h := file.Hunks[l.Hunk]; i < h.Start || i >= h.End || len(l.Code) > len(l.Text) || len(l.Bare) != len(l.Code) {
					t.Fatalf("line %d is inconsistent: %+v", i, l)
				}
			}
			for _, s := range file.Sentences() {
				if s.Text == "" || len(s.Own()) != len(s.Text) || s.LineAt(0) != s.Line {
					t.Fatalf("the sentence is inconsistent: %+v", s)
				}
			}
		}
	})
}

func TestAnOverlongPathKeepsItsEnds(t *testing.T) {
	d, err := ParseText("+++ b/tests/" + strings.Repeat("x/", longestPath) + "a.py\n+pass\n")
	if err != nil {
		t.Fatal(err)
	}
	if f := d.Files[0]; len(f.Path) > longestPath || f.Lang != Python || f.Role != RoleTest || len(d.Unread) != 1 {
		t.Errorf("read as %s, %s with a path of %d bytes; unread: %v", f.Lang, f.Role, len(f.Path), d.Unread)
	}
}
