package extract

import (
	"fmt"
	"strings"
	"testing"
)

// checkLines checks that blocks have text, on single lines in order up to the last.
func checkLines(t *testing.T, result Result, last int) {
	t.Helper()
	at := 1
	for _, b := range result.Blocks {
		if len(b.Lines) == 0 {
			t.Errorf("a block has no lines: %+v", result)
		}
		for _, l := range b.Lines {
			if l.Number < at || l.Number > last || l.Text == "" || strings.Contains(l.Text, "\n") {
				t.Errorf("line %+v after line %d of %d", l, at, last)
			}
			at = l.Number
		}
	}
}

func textOf(result Result) string {
	var lines []string
	for _, b := range result.Blocks {
		for _, l := range b.Lines {
			lines = append(lines, l.Text)
		}
	}
	return strings.Join(lines, "|")
}

func TestATagWithManyAttributesChangesNothingAfterIt(t *testing.T) {
	var many string
	for i := range manyAttributes + 1 {
		many += fmt.Sprint(" a", i)
	}
	source := "<p" + many + ">One<script" + many + `>f("<p>")</script><noscript` + many + "><p>Two"
	if got := textOf(HTML(source)); got != "One|Two" {
		t.Errorf("got %q", got)
	}
	if _, scripts := SplitScripts(source); scripts != `f("<p>")` {
		t.Errorf("got scripts %q", scripts)
	}
	z := newTokenizer(source)
	first := z.Tokenizer
	if z.next(); z.Tokenizer == first {
		t.Error("the tokenizer keeps its large table")
	}
}

func TestAScriptUnderUnclosedTagsIsNotProse(t *testing.T) {
	if got := textOf(HTML(strings.Repeat("<div>", 2*maxDepth) + "<script>run()</script>Shown")); got != "Shown" {
		t.Errorf("got %q", got)
	}
}

func TestTextPastTheLimitIsReported(t *testing.T) {
	got := readHTML("<p>a</p>\n<p>b</p>\n<p>c</p>", 1)
	if textOf(got) != "a|b" || len(got.Unread) != 1 || !strings.Contains(got.Unread[0], "over 1 paragraphs, and its text from line 2 on") {
		t.Errorf("got %+v", got)
	}
}

func FuzzHTML(f *testing.F) {
	f.Add("<title>A &amp; B</title><ol type=i start=9><li><a href='x y'>a\n</a><li hidden>b</ol><script>c\n</script><tr><td>d<td><pre>e<br>f</pre><meta name=description content='g\nh'><q")
	f.Fuzz(func(t *testing.T, source string) {
		breaks := strings.Count(source, "\n")
		checkLines(t, HTML(source), breaks+1)
		markup, scripts := SplitScripts(source)
		if strings.Count(markup, "\n") != breaks || strings.Count(scripts, "\n") != breaks || len(markup)+len(scripts) != len(source)+breaks {
			t.Errorf("%q parts into %q and %q", source, markup, scripts)
		}
	})
}
