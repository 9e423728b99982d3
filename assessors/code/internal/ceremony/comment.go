package ceremony

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

var (
	// narration is the words for what an operator or a keyword already says.
	narration   = rx.New(`\b(increment|decrement|increase|add|set|get|assign|create|initiali[sz]e|define|declare|call|check|loop|iterate|through|over|each|return|new|one|1|variable|value|result|function|method|instance|object|now)s?\b`)
	plainRemark = rx.New(`^[A-Za-z][A-Za-z0-9_ ]{5,60}\.?$`)
	lineComment = rx.New(`^\s*(//|#) `)
	declaration = rx.New(`^\s*(pub|public|private|protected|export|func|def|fn|fun|class|type|interface|struct|enum|package|module)\b|^\S`)
)

// maxLine is the longest line of code that a short comment could restate.
const maxLine = 200

// findRestatements reports once for each file, since the habit is the finding.
func findRestatements(p *rule.Pass, f *doc.File) {
	var first *doc.Line
	count := 0
	for i := range f.Lines {
		if f.Lines[i].Op == doc.Added && f.Lines[i].Comment != "" && restates(f, i) {
			if count++; first == nil {
				first = &f.Lines[i]
			}
		}
	}
	if count == 1 {
		p.Report(rule.Hit{File: f, Line: first, Message: "This comment says only what the code beside it says."})
	} else if count > 1 {
		p.Report(rule.Hit{File: f, Line: first, Message: fmt.Sprintf("This comment and %d more say only what the code beside them says.", count-1)})
	}
}

func restates(f *doc.File, i int) bool {
	l := &f.Lines[i]
	code := l.Code
	if l.Blank() {
		if i+1 == len(f.Lines) || i > 0 && f.Lines[i-1].Comment != "" || !lineComment.Match(l.Text) {
			return false
		}
		code = f.Lines[i+1].Code
	}
	if strings.TrimSpace(code) == "" || len(code) > maxLine || !strings.Contains(l.Comment, " ") || !plainRemark.Match(l.Comment) || declaration.Match(code) {
		return false
	}
	inCode := words.Stems(code)
	// A plain remark is whole words between spaces.
	for word := range strings.FieldsSeq(strings.ToLower(strings.TrimSuffix(l.Comment, "."))) {
		if !narration.Match(word) && slices.ContainsFunc(words.Stems(word), func(stem string) bool { return !slices.Contains(inCode, stem) }) {
			return false
		}
	}
	return true
}
