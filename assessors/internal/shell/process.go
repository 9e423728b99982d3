package shell

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxCallLines bounds how far a call is followed.
const maxCallLines = 12

var (
	argument      = rx.New(`"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|\x60([^\x60]*)\x60|,\s*([A-Za-z_][\w.]*)\s*[\])]|(\w+\s*[=:]\s*(?:"[^"]*"|'[^']*'))`)
	interpolation = rx.New(`[#$]?\{([A-Za-z_][\w.]*)\}`)
	scriptLabel   = rx.New(`\bscript:\s*`)
)

func isProgram(lang doc.Lang) bool {
	switch lang {
	case doc.Go, doc.JavaScript, doc.Python, doc.Java, doc.Kotlin, doc.Groovy, doc.Scala, doc.Rust, doc.CSharp, doc.Ruby, doc.PHP:
		return true
	default:
		return false
	}
}

// startsProcesses reports whether any line of a program is a call that starts one.
func startsProcesses(f *doc.File) bool {
	for i := range f.Lines {
		if callStart(f.Lines[i].Bare) >= 0 {
			return true
		}
	}
	return false
}

// processCall returns the command line of a call such as subprocess.run or
// exec.Command. A variable among the arguments becomes a shell variable.
func (r *reader) processCall() string {
	line := r.lines[r.at]
	at := callStart(line.Bare)
	if at < 0 {
		return ""
	}
	call := line.Code[at:]
	if quotes := max(strings.Count(call, `'''`), strings.Count(call, `"""`)); quotes == 1 {
		return r.tripleQuoted()
	}
	depth := openBrackets(line.Bare[at:])
	for n := 0; n < maxCallLines && r.more() && (depth > 0 || strings.HasPrefix(strings.TrimSpace(r.lines[r.at+1].Code), ".arg")); n++ {
		// A callback's body is code of its own.
		if strings.HasSuffix(r.code(), "{") {
			break
		}
		r.at++
		call += " " + r.code()
		depth += openBrackets(r.lines[r.at].Bare)
	}
	return commandLine(scriptLabel.Replace(call, ""))
}

func commandLine(call string) string {
	var words []string
	for _, m := range argument.AllGroups(call) {
		word := interpolation.Replace(strings.ReplaceAll(m[1]+m[2]+m[3], `\"`, `"`), "$$$1")
		switch {
		case m[5] != "":
		case m[4] != "" && len(words) > 0:
			words = append(words, "$"+m[4])
		case len(words) > 0 && (words[len(words)-1] == "-c" || words[len(words)-1] == "-m") && strings.Contains(word, " "):
			words = append(words, "'"+strings.ReplaceAll(word, "'", `"`)+"'")
		case word != "":
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func (r *reader) tripleQuoted() string {
	var lines []string
	for r.more() {
		r.at++
		if code := r.code(); strings.Contains(code, `'''`) || strings.Contains(code, `"""`) {
			break
		}
		lines = append(lines, r.code())
	}
	return strings.Join(lines, "\n")
}

func openBrackets(bare string) int { return strings.Count(bare, "(") - strings.Count(bare, ")") }
