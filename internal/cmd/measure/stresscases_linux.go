package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/tools"
)

// An ordeal is one hostile input.
type ordeal struct {
	name string
	// prepare sets the sandbox up, and says how to run the binary.
	prepare func(s *sandbox) invocation
}

type invocation struct {
	args  []string
	stdin []byte
}

const (
	hugeText   = 10_000_000
	manyFiles  = 50_000
	manyFaults = 50_000
	manyRules  = 1000
	deepNest   = 500_000
)

func auditOf(args ...string) invocation {
	return invocation{args: append([]string{"audit", "--intent", withIntent.Intent}, args...)}
}

func callOf[Args any](tool string, args Args) invocation {
	return invocation{[]string{"call", tool}, jsonOf(args)}
}

func hookOf(e hookEvent) invocation { return invocation{hookArgs, jsonOf(e)} }

// audited is the audit of one file.
func audited(name, file string, text func(generator) string, flags ...string) ordeal {
	return ordeal{name, func(s *sandbox) invocation {
		return auditOf(slices.Concat(flags, []string{s.write(file, text(s.generator))})...)
	}}
}

// repeated is varied text after an opening.
func repeated(opening, template string) func(generator) string {
	return func(g generator) string {
		return opening + fill(hugeText, func(int) string { return g.expand(template) })
	}
}

func nested(before, opening, closing string) func(generator) string {
	return func(generator) string {
		return before + strings.Repeat(opening, deepNest) + "x" + strings.Repeat(closing, deepNest) + "\n"
	}
}

func everyLineFaulty(format string) ordeal {
	return audited("a finding on every line, as "+format, "change.diff", func(g generator) string { return g.faults(manyFaults) }, "--format", format)
}

var ordeals = []ordeal{
	audited("one 10 MB line of prose", "notes.md", repeated("", "The N for P rose to # units. ")),
	audited("one 10 MB line of code", "app.js", repeated("", "var N = P(#, 'N'); ")),
	audited("one 10 MB line in a diff", "change.diff", func(g generator) string { return fileDiff("app.py", repeated("+", "N = P(#); ")(g)+"\n") }),
	audited("a million blank lines of prose", "notes.md", func(generator) string { return "Start.\n" + strings.Repeat("\n", 1e6) + "End.\n" }),
	audited("a million blank lines in a diff", "change.diff", func(generator) string { return fileDiff("app.go", strings.Repeat("+\n", 1e6)) }),
	audited("an unclosed comment", "app.go", repeated("package app\n\n/*", "N := P(#) /* N\n")),
	audited("an unclosed string", "app.py", repeated(`text = """`, "N = P('N, #)\n")),
	audited("unclosed markup", "notes.md", repeated("", "The [N *of `P <!-- (#\n")),
	audited("deep nesting in code", "app.go", nested("package app\n\nvar v = ", "f(", ")")),
	audited("deep nesting in a script", "run.sh", nested("echo ", "$(", ")")),
	audited("deep nesting in Markdown", "notes.md", nested("", "> ", "")),
	audited("deep nesting in HTML", "page.html", nested("<html><body>", "<div>", "</div>")),
	audited("50,000 files in a diff", "change.diff", func(g generator) string {
		return strings.Join(times(manyFiles, func(i int) string {
			return fileDiff(fmt.Sprintf("%s/module%d.py", g.noun(), i), g.expand(" def N(count):\n-    return count\n+    return count * #\n"))
		}), "")
	}),
	{"50,000 files in a repository", func(s *sandbox) invocation {
		s.writeModules(manyFiles)
		s.commit()
		s.writeModules(manyFiles)
		return auditOf()
	}},
	{"50,000 files at the stop hook", func(s *sandbox) invocation {
		s.commit()
		s.run(jsonOf(hookEvent{Name: "UserPromptSubmit", Prompt: withIntent.Intent}), s.binary, hookArgs...)
		s.writeModules(manyFiles)
		s.write("tests/test_pay.py", "@pytest.mark.skip\ndef test_charge():\n    assert charge(5).ok\n")
		return hookOf(hookEvent{Name: "Stop"})
	}},
	everyLineFaulty("text"), everyLineFaulty("json"), everyLineFaulty("sarif"), everyLineFaulty("github"), everyLineFaulty("markdown"),
	{"a finding on every line, answered", func(s *sandbox) invocation {
		return auditOf(s.write("change.diff", s.faults(manyFaults)), "--resolve", "trust: the sandbox is down")
	}},
	{"a finding on every line, in a run", func(s *sandbox) invocation {
		work := []tools.SourceArg{{Name: "change.diff", Text: s.faults(manyFaults)}}
		return callOf("run", tools.RunArgs{Requirement: requirement, Strict: new(true), Submit: work, Resolve: []string{"redteam: the sandbox is down"}})
	}},
	{"a thousand non-goals", func(s *sandbox) invocation {
		return auditOf(s.write("change.diff", s.diff(hugeText/10)), "--not", s.nonGoals(manyRules))
	}},
	{"a thousand sources", func(s *sandbox) invocation {
		return callOf("deliberate", tools.DeliberateArgs{Artifact: s.prose(hugeText / 100), Sources: s.sources(manyRules, hugeText/10/manyRules)})
	}},
	{"a thousand learned rules", func(s *sandbox) invocation {
		s.remember(s.memoryFile(0, manyRules, 0))
		return auditOf(s.write("change.diff", s.diff(hugeText/10)))
	}},
	audited("a .docx of 10 MB of text", "report.docx", func(g generator) string { return docx(g, 1) }),
	audited("an oversized .docx", "report.docx", func(g generator) string { return docx(g, 20) }),
	{"a memory file of 20,000 runs and facts", func(s *sandbox) invocation {
		s.remember(s.memoryFile(20_000, 0, 20_000))
		return auditOf(s.write("change.diff", s.diff(usualSize)))
	}},
	{"a memory file of unclosed comments", func(s *sandbox) invocation {
		s.remember(repeated("## Preferences\n\n", "<!-- the N of P\n")(s.generator))
		return callOf("remember", tools.RememberArgs{Text: s.sentence()})
	}},
	{"a memory file of 20,000 dislikes", func(s *sandbox) invocation {
		s.remember("## Preferences\n\n" + strings.Join(times(20_000, func(int) string { return s.expand("- dislike: the word \"P\"\n") }), ""))
		return auditOf(s.write("notes.md", s.prose(usualSize)))
	}},
	{"a 10 MB name", func(s *sandbox) invocation { return callOf("skills", tools.SkillsArgs{Name: s.prose(hugeText)}) }},
	{"a 10 MB prompt at the hook", func(s *sandbox) invocation {
		return hookOf(hookEvent{Name: "UserPromptSubmit", Prompt: s.prose(hugeText)})
	}},
	{"a 10 MB command at the hook", func(s *sandbox) invocation {
		s.commit()
		return hookOf(hookEvent{Name: "PreToolUse", Tool: "Bash", Input: map[string]string{"command": repeated("", "echo N # > P.txt\n")(s.generator)}})
	}},
	{"a 10 MB patch at the hook", func(s *sandbox) invocation {
		s.commit()
		patch := repeated("*** Begin Patch\n", "*** Add File: N/P.py\n+def N(count):\n+    return count * #\n")(s.generator)
		return hookOf(hookEvent{Name: "PreToolUse", Tool: "apply_patch", Input: map[string]string{"patch": patch}})
	}},
	{"a 10 MB reply at the hook", func(s *sandbox) invocation {
		s.commit()
		s.writeModules(10)
		return hookOf(hookEvent{Name: "Stop", Reply: s.prose(hugeText)})
	}},
}

// docx returns a Word document whose body is so many copies of 10 MB of paragraphs.
func docx(g generator, copies int) string {
	body := fill(hugeText, func(int) string { return "<w:p><w:r><w:t>" + g.sentence() + "</w:t></w:r></w:p>" })
	parts := slices.Concat(
		[]string{`<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`},
		slices.Repeat([]string{body}, copies), []string{"</w:body></w:document>"})
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	file, err := archive.Create("word/document.xml")
	for i := 0; i < len(parts) && err == nil; i++ {
		_, err = io.WriteString(file, parts[i])
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		panic(err) // writing to memory cannot fail
	}
	return packed.String()
}
