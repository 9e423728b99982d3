package shell

import (
	"strings"
	"sync/atomic"

	"mvdan.cc/sh/v3/syntax"

	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	// maxDepth bounds shells inside shells.
	maxDepth = 4
	// MaxLine is the longest line of a file that is read, in bytes; longer ones are minified code or data.
	MaxLine = 20000
)

// Parse returns the simple commands of a command line or script, in order.
// A fragment such as "if make test; then" is read as far as it goes. So is a
// script that is too long or too deeply nested, and it gains an Unread command.
func Parse(script string) []Command { return parse(script, 0) }

var (
	blockOpening = rx.New(`^\s*(?:(?:if|then|elif|else|do|while|until|!|\{|&&|\|\|?|[\w*|"'-]+\)|(?:function )?[\w-]+\(\)\s*\{)\s+)+`)
	blockClosing = rx.New(`(?:;\s*(?:then|do|fi|done|\})|;;|\{|\\|&&|\|\|?|;)\s*$`)
	template     = rx.New(`\$\{\{\s*([^{}]*?)\s*\}\}`)
	notName      = rx.New(`\W+`)
	heredoc      = rx.New(`(?:^|[^<])<<-?\s*['"]?([A-Za-z_]\w*)`)
)

func parse(script string, depth int) []Command {
	if strings.TrimSpace(script) == "" {
		return nil
	}
	if depth > maxDepth {
		return []Command{{Unread: true}}
	}
	if strings.Contains(script, "${{") {
		script = template.Regexp().ReplaceAllStringFunc(script, func(expr string) string {
			return "${" + strings.Trim(notName.Replace(expr, "_"), "_") + "}"
		})
	}
	if commands, ok := parseWhole(script, depth); ok {
		return commands
	}
	if !isLarge(script) {
		return parseLines(script, depth)
	}
	if commands, ok := parseLarge(script, depth); ok {
		return commands
	}
	return append(parseLines(script, depth), Command{Unread: true})
}

// parseLines reads each line alone, apart from those of here-documents.
func parseLines(script string, depth int) []Command {
	var commands []Command
	end := ""
	for line := range strings.Lines(strings.ReplaceAll(script, "\\\n", " ")) {
		switch line = strings.TrimSpace(line); end {
		case "":
			commands, end = append(commands, parseFragment(line, depth)...), heredocEnd(line)
		case line:
			end = ""
		}
	}
	return commands
}

// heredocEnd returns the word that ends the here-document that a line opens, or "".
func heredocEnd(line string) string {
	if !strings.Contains(line, "<<") {
		return ""
	}
	return group(heredoc, line)
}

// unclosed lists what a fragment may leave open. After a backslash, a closing may be a word instead.
var unclosed = [...]struct{ opening, closing string }{{"", ""}, {`"`, `"`}, {"'", "'"}, {"(", ")"}, {"{", "; }"}, {"if", "; fi"}, {"do", "; done"}}

func parseFragment(line string, depth int) []Command {
	line = blockClosing.Replace(blockClosing.Replace(blockOpening.Replace(line, ""), ""), "")
	for _, pair := range unclosed {
		if !strings.Contains(line, pair.opening) && !strings.Contains(line, `\`) {
			continue
		}
		if commands, ok := parseWhole(line+pair.closing, depth); ok {
			return commands
		}
	}
	var c Command
	c.setWords(strings.Fields(line))
	return []Command{c}
}

func parseWhole(script string, depth int) ([]Command, bool) {
	words := plainWords(script)
	if words == nil {
		return parseTree(script, depth)
	}
	var c Command
	c.setWords(words)
	w := walker{depth: depth}
	w.add(c)
	return w.commands, true
}

// spareParser holds a parser between uses, since one is large.
var spareParser atomic.Pointer[syntax.Parser]

func parseTree(script string, depth int) ([]Command, bool) {
	if isLarge(script) {
		return nil, false
	}
	parser := spareParser.Swap(nil)
	if parser == nil {
		parser = new(syntax.Parser)
	}
	// Parse leaves a few fields as the last script set them.
	*parser = syntax.Parser{}
	syntax.Variant(syntax.LangBash)(parser)
	file, err := parser.Parse(strings.NewReader(script), "")
	spareParser.Store(parser)
	if err != nil {
		return nil, false
	}
	w := walker{source: script, depth: depth}
	w.list(file.Stmts, false)
	return w.commands, true
}
