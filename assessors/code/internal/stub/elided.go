package stub

import (
	"fmt"
	"regexp/syntax"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func elidedRule() rule.Rule {
	return rule.Rule{
		ID: "stub-elided-code", Family: rule.Stub, Severity: rule.High,
		Title:  "Comment in place of code",
		Reason: "A model that abbreviates a file writes a note where the rest belongs. Saved as it is, the note replaces that code.",
		Remedy: "Restore the code that the comment stands for, and delete the comment.",
		File:   findElisions,
		Fires: []rule.Example{
			{Text: "+++ b/cart.js\n-export const size = (cart) => cart.length;\n+// ... rest of the code stays the same ..."},
			{Text: "+++ b/tax.py\n-def rate(region):\n-    return RATES[region]\n+# 以下、既存のコードは変更なし"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/parse.go\n+// The rest of the line is the message.\n+message := line[n:]"},
			{Text: "+++ b/guide.md\n+// ... existing code ..."},
		},
	}
}

const (
	codeWord = `(code|file|class|module|component|implementations?|logic|functions?|methods?|imports|routes|handlers|endpoints|tests|test cases|cases|config|configuration|settings|styles|script|body|definitions|fields|properties|props|members|helpers|rules|steps|jobs|services|dependencies|validations?|jsx|markup|content|exports|actions|struct|impls?)\b`
	restWord = `\b(rest of|remainder of|remaining|existing|others?|previous|original|unchanged|everything else|all else|same)\b`
	keptWord = `\b(unchanged|unmodified|untouched|omitted|elided|truncated|snipped|(stays?|remains?|is|are|kept) (exactly )?(the same|identical|intact)|as before|as[- ]is|as (it|they) (was|were)|(goes?|continues?) here|not shown|no changes?)\b`
	kept     = `(\W+(below|above|here|follows?|for brevity|from before))*\W*$`
)

var (
	// elisions are the forms of a whole comment that says code is left out.
	elisions = rx.NewSet(
		rx.New(`^\W*(\w+ ){0,3}`+restWord+`.{0,40}`+codeWord+`.{0,50}`+keptWord+kept),
		rx.New(`^\W*(keep |insert |your |the |all )*`+restWord+`( \w+){0,3} `+codeWord+` ?(\.\.\.|…|here\W*$)`),
		rx.New(`^\W*(\.\.\.|…)\W*(\w+ ){0,2}`+restWord+`.{0,40}`+codeWord),
		rx.New(`^\W*(\.\.\.|…)\W*(the )?`+restWord+`( \w+){1,3} ?(\.\.\.|…)\W*$`),
		rx.New(`^\W*(the )?(rest|everything else|remainder)( \w+){0,2} `+keptWord+kept),
		rx.New(`^\W*(keep (the |all )?existing|(the )?rest of( the| your)?) (code|file|implementation|class)\W*$`),
		rx.New(`\b(omitted|elided|truncated|removed|skipped) for (brevity|length|space)\W*$`),
		rx.New(`(既存|残り|以下|以降|他|その他|元)の?.{0,16}(コード|処理|実装|メソッド|関数|部分).{0,8}(省略|変更なし|そのまま|同じ|同様)|^\W*(以下省略|以下略|中略|以下同様)\W*$`),
		rx.New(`(其余|其他|其它|剩余|原有|现有|其餘|以下|后续).{0,10}(代码|代碼|方法|函数|逻辑|部分|实现).{0,6}(不变|不變|省略|同上|相同|原样)|(此处|此處)省略|省略.{0,6}(代码|代碼)`),
	)
	// hint is enough only where code has gone.
	hint = rx.New(`^\W*(\.\.\.|…)|^\W*(snip|(\w+,? ){0,4}etc)\W*$|` + keptWord + kept + `|^\W*(\w+ ){0,2}` + restWord + `( \w+){0,3} ` + codeWord + `\W*$|\bsame \w+ as (before|above)\W*$|\b(same as|identical to) (the )?(before|above|previous|original|earlier)|\b(left|leaving) (\w+ )?out\b|` +
		`\b(see|as in|from) (the )?(previous|original|earlier) (version|file|implementation)|省略|変更なし|そのまま|不变|不變|同上|resto del c|reste du code|sin cambios|inchangé|unverändert|без изменений|생략`)
	documentation = rx.New(`^\s*(///|//!|\*|/\*\*|>>>|//\t|//    |#    )`)
)

// mayElide is true of every remark whose lower case matches one of the elisions.
// Those in English have an ellipsis, or end in one of a few words.
func mayElide(remark string) bool {
	end := len(remark)
	for end > 0 && !syntax.IsWordChar(rune(remark[end-1])) {
		end--
	}
	start := end
	for start > 0 && syntax.IsWordChar(rune(remark[start-1])) {
		start--
	}
	switch strings.ToLower(remark[start:end]) {
	case "unchanged", "unmodified", "untouched", "omitted", "elided", "truncated", "snipped", "same", "identical", "intact",
		"before", "is", "was", "were", "here", "shown", "change", "changes", "below", "above", "follow", "follows",
		"brevity", "length", "space", "code", "file", "implementation", "class":
		return true
	}
	return strings.Contains(remark, "...") || !rx.IsASCII(remark)
}

// maxNote is the length beyond which a comment explains and does not stand in.
const maxNote = 200

func findElisions(p *rule.Pass, f *doc.File) {
	var edit doc.Edit
	var removed, added int
	for i := 0; f.Additions > 0 && i < len(f.Lines); i++ {
		remark := remarkAt(f, i)
		if remark == "" {
			continue
		}
		plain := mayElide(remark) && elisions.Matching(strings.ToLower(remark)) != 0
		if !plain && (f.Deletions == 0 || inParagraph(f, i) || documentation.Match(f.Lines[i].Text)) {
			continue
		}
		if i >= edit.End {
			edit = editAround(f, i)
			removed, added = countCode(f.Lines[edit.Start:edit.End])
		}
		lost := removed - added
		// New code in the same edit may be the task itself, and no replacement for what went.
		if removed > 0 && lost < 2 && (lost > 0 || !headsCode(f, i)) && standsAlone(f, i) {
			lost = removed
		}
		// Documentation abbreviates its examples.
		if lost < 2 && (!plain || documentation.Match(f.Lines[i].Text)) || !plain && !hint.Match(strings.ToLower(remark)) {
			continue
		}
		if (plain && lost >= 2 || !inDocstring(f, i)) && !wasThere(f, edit, i) && !explainsSpread(f, i) {
			p.Report(elisionHit(f, i, lost))
		}
	}
}

// editAround returns the edit that holds the changed line i.
func editAround(f *doc.File, i int) doc.Edit {
	hunk, edit := f.Hunks[f.Lines[i].Hunk], doc.Edit{Start: i, End: i}
	for edit.Start > hunk.Start && f.Lines[edit.Start-1].Op != doc.Context {
		edit.Start--
	}
	for edit.End < hunk.End && f.Lines[edit.End].Op != doc.Context {
		edit.End++
	}
	return edit
}

// elisionHit only informs of a note that replaces nothing and may be an ordinary remark.
func elisionHit(f *doc.File, i, lost int) rule.Hit {
	note := noteAt(f, i)
	hit := rule.Hit{File: f, Line: &f.Lines[i], Message: fmt.Sprintf("This comment stands where %s of code went.", countLines(lost))}
	if lost <= 0 {
		hit.Message = "This comment says that code is left out."
		if outline.IsStandIn(f.Path) || inParagraph(f, i) || !strings.ContainsAny(note, "…略") && !strings.Contains(note, "..") && (f.Status != doc.Created || headsCode(f, i)) {
			hit.Severity = rule.Medium
		}
	}
	return hit
}

func noteAt(f *doc.File, i int) string { return strings.ToLower(remarkAt(f, i)) }

// remarkAt returns the text of an added line that is only a short remark.
func remarkAt(f *doc.File, i int) string {
	l := &f.Lines[i]
	if l.Op != doc.Added || len(l.Text) > 2*maxNote || l.Comment == "" && !opensWithDots(l.Bare) {
		return ""
	}
	switch code := strings.Trim(l.Bare, " \t{};,"); {
	case code == "" || code == "pass" || code == "...":
		return l.Comment
	case strings.HasPrefix(code, "... "), strings.HasPrefix(code, "[..."):
		return code
	case strings.Contains(l.Bare, "{") && strings.HasSuffix(strings.TrimRight(l.Bare, " ;"), " }"):
		return l.Comment
	}
	return ""
}

// opensWithDots is true when the first full stop in bare starts an ellipsis.
func opensWithDots(bare string) bool {
	at := strings.IndexByte(bare, '.')
	return at >= 0 && strings.HasPrefix(bare[at:], "...")
}

// countCode counts the lines of code that an edit removes and adds.
func countCode(lines []doc.Line) (removed, added int) {
	for i := range lines {
		switch {
		case lines[i].Blank(), lines[i].Comment != "" && strings.Trim(lines[i].Bare, " \t{}") == "": // JSX wraps a comment in braces
		case lines[i].Op == doc.Removed:
			removed++
		default:
			added++
		}
	}
	return removed, added
}

// standsAlone reports whether line i is a whole comment, and names a part of the code.
func standsAlone(f *doc.File, i int) bool {
	continues := i+1 < len(f.Lines) && f.Lines[i+1].Blank() && f.Lines[i+1].Comment != ""
	return !continues && !inParagraph(f, i) && namesPart.Match(noteAt(f, i))
}

var namesPart = rx.New(restWord + `.*` + codeWord)

// inParagraph reports whether line i continues a comment from the line above.
func inParagraph(f *doc.File, i int) bool {
	return i > 0 && f.Lines[i-1].Op != doc.Removed && f.Lines[i-1].Blank() && f.Lines[i-1].Comment != ""
}

// headsCode reports whether the comment on line i sits directly on a statement, which it may be describing.
func headsCode(f *doc.File, i int) bool {
	return i+1 < len(f.Lines) && f.Lines[i+1].Op == doc.Added && len(strings.TrimSpace(f.Lines[i+1].Bare)) > len("end")
}

var spread = rx.New(`[{,] *(?:\.\.\.?|\*\*)\w`)

// explainsSpread reports whether the comment on line i is about a record that copies its other fields.
func explainsSpread(f *doc.File, i int) bool {
	return headsCode(f, i) && spread.Match(f.Lines[i+1].Bare) && !strings.Contains(f.Lines[i].Comment, "..")
}

// wasThere reports whether the comment on line i is among those removed just before it.
func wasThere(f *doc.File, edit doc.Edit, i int) bool {
	for j := max(edit.Start, i-500); j < i; j++ {
		if f.Lines[j].Op == doc.Removed && f.Lines[j].Comment != "" && f.Lines[j].Comment == f.Lines[i].Comment {
			return true
		}
	}
	return false
}

func countLines(n int) string {
	if n == 1 {
		return "a line"
	}
	return fmt.Sprintf("%d lines", n)
}

// inDocstring reports whether line i lies within a Python docstring that opened shortly before.
func inDocstring(f *doc.File, i int) bool {
	quotes := 0
	for j := i - 1; f.Lang == doc.Python && j >= max(0, i-60) && f.Lines[j].Blank(); j-- {
		if f.Lines[j].Op != doc.Removed {
			quotes += strings.Count(f.Lines[j].Text, `"""`)
		}
	}
	return quotes%2 == 1
}
