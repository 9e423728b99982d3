package shell

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"mvdan.cc/sh/v3/syntax"

	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	// maxDepth bounds shells inside shells.
	maxDepth = 4
	// maxBrackets bounds the parser's recursion; a line with more is read word by word.
	maxBrackets = 2000
	// MaxLine is the longest line of a file that is read, in bytes; longer ones are minified code or data.
	MaxLine = 20000
)

// Parse returns the simple commands of a command line or script, in order.
// A fragment such as "if make test; then" is read as far as it goes.
func Parse(script string) []Command { return parse(script, 0) }

var (
	blockOpening = rx.New(`^\s*(?:(?:if|then|elif|else|do|while|until|!|\{|&&|\|\|?|[\w*|"'-]+\)|(?:function )?[\w-]+\(\)\s*\{)\s+)+`)
	blockClosing = rx.New(`(?:;\s*(?:then|do|fi|done|\})|;;|\{|\\|&&|\|\|?|;)\s*$`)
	template     = rx.New(`\$\{\{\s*([^{}]*?)\s*\}\}`)
	notName      = rx.New(`\W+`)
	heredoc      = rx.New(`(?:^|[^<])<<-?\s*['"]?([A-Za-z_]\w*)`)
)

func parse(script string, depth int) []Command {
	if depth > maxDepth || strings.TrimSpace(script) == "" {
		return nil
	}
	if strings.Contains(script, "${{") {
		script = template.Regexp().ReplaceAllStringFunc(script, func(expr string) string {
			return "${" + strings.Trim(notName.Replace(expr, "_"), "_") + "}"
		})
	}
	if commands, ok := parseWhole(script, depth); ok {
		return commands
	}
	var commands []Command
	for line := range strings.Lines(strings.ReplaceAll(script, "\\\n", " ")) {
		commands = append(commands, parseFragment(strings.TrimSpace(line), depth)...)
		if heredocEnd(line) != "" {
			break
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

func parseFragment(line string, depth int) []Command {
	line = blockClosing.Replace(blockClosing.Replace(blockOpening.Replace(line, ""), ""), "")
	for _, closing := range []string{"", `"`, "'", ")", "; }", "; fi", "; done"} {
		if commands, ok := parseWhole(line+closing, depth); ok {
			return commands
		}
	}
	var c Command
	c.setWords(strings.Fields(line))
	return []Command{c}
}

func parseWhole(script string, depth int) ([]Command, bool) {
	if !isPlain(script) {
		return parseTree(script, depth)
	}
	var c Command
	c.setWords(strings.Fields(script))
	w := walker{depth: depth}
	w.add(c)
	return w.commands, true
}

// isPlain reports whether a script is one command of words that need no unquoting.
func isPlain(script string) bool {
	const signs = "./:@%+,^~*-"
	c := cursor.Cursor(script)
	first := c.Word(signs)
	switch first {
	case "", "declare", "local", "export", "readonly", "typeset", "nameref", "let", "elif":
		return false
	}
	c.Word(signs + " =")
	return c == "" && !strings.HasPrefix(script[len(first):], "=") && !syntax.IsKeyword(first)
}

// spareParser holds a parser between uses, since one is large.
var spareParser atomic.Pointer[syntax.Parser]

func parseTree(script string, depth int) ([]Command, bool) {
	if strings.Count(script, "(")+strings.Count(script, "{")+strings.Count(script, "|")+strings.Count(script, "&") > maxBrackets {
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

// A walker collects the simple commands of a syntax tree.
type walker struct {
	source   string
	depth    int
	subshell string
	commands []Command
	// last is the latest command outside any substitution.
	last *Command
}

func (w *walker) list(stmts []*syntax.Stmt, masked bool) {
	for i, s := range stmts {
		next := stmts[min(i+1, len(stmts)-1)]
		excused := next != s && next.Pos().Line() == s.End().Line() && succeeds.Match(w.text(next))
		w.statement(s, masked || excused, nil)
	}
}

var (
	succeeds = rx.New(`^(?:(?:/(?:usr/)?bin/)?true|:|exit 0)\s*;?$`)
	// A fallback that only prints or succeeds hides the failure; one that exits or records it does not.
	shrugs  = rx.New(`^[{(]?\s*(?:(?:/(?:usr/)?bin/)?true\b|:(?:\s|;|$)|exit 0|return 0|echo\b|printf\b|warn\b)`)
	reports = rx.New(`\b(?:exit|return)\s*(?:[1-9$;})]|$)|[;&]\s*false\b|>>`)
)

func (w *walker) statement(s *syntax.Stmt, masked bool, from *Command) {
	switch cmd := s.Cmd.(type) {
	case *syntax.CallExpr:
		w.call(s, cmd, Command{Masked: masked, From: from})
	case *syntax.DeclClause:
		c := Command{Name: cmd.Variant.Value}
		for _, a := range cmd.Args {
			c.Env = append(c.Env, w.assigned(a, &c))
		}
		w.add(c)
	case *syntax.BinaryCmd:
		fallback := w.text(cmd.Y)
		w.statement(cmd.X, masked || cmd.Op == syntax.OrStmt && shrugs.Match(fallback) && !reports.Match(fallback), from)
		from = nil
		if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
			from = w.last
		}
		w.statement(cmd.Y, masked, from)
	case *syntax.Subshell:
		outer := w.subshell
		w.subshell = w.inside(int(cmd.Pos().Offset()))
		for _, inner := range cmd.Stmts {
			w.statement(inner, masked, from)
		}
		w.subshell = outer
		w.bareRedirects(s)
	case nil:
		w.bareRedirects(s)
	default:
		syntax.Walk(cmd, func(node syntax.Node) bool {
			inner, ok := node.(*syntax.Stmt)
			if ok {
				w.statement(inner, masked, from)
			}
			return !ok
		})
		w.bareRedirects(s)
	}
}

func (w *walker) call(s *syntax.Stmt, call *syntax.CallExpr, c Command) {
	for _, a := range call.Assigns {
		c.Env = append(c.Env, w.assigned(a, &c))
	}
	words := make([]string, len(call.Args))
	for i, arg := range call.Args {
		words[i] = w.word(arg, &c)
	}
	c.setWords(words)
	w.redirect(s, &c)
	w.add(c)
}

// bareRedirects adds a nameless command for the files that a block, or no command at all, writes.
func (w *walker) bareRedirects(s *syntax.Stmt) {
	if len(s.Redirs) == 0 {
		return
	}
	var c Command
	if w.redirect(s, &c); len(c.Writes) > 0 {
		w.add(c)
	}
}

func (w *walker) redirect(s *syntax.Stmt, c *Command) {
	for _, r := range s.Redirs {
		switch target := w.word(r.Word, c); r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			c.Input = w.word(r.Hdoc, c)
		case syntax.WordHdoc:
			c.Input = target
		case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll, syntax.RdrClob, syntax.RdrInOut:
			c.Writes = append(c.Writes, target)
		case syntax.RdrIn:
			c.Reads = append(c.Reads, target)
		default:
		}
	}
}

// inside names a subshell of the current one.
func (w *walker) inside(id int) string { return w.subshell + "/" + strconv.Itoa(id) }

func (w *walker) add(c Command) {
	c.Subshell = w.subshell
	w.commands = append(append(w.commands, c.Inner...), c)
	w.last = &c
	id := -len(w.commands)
	for _, nested := range parse(c.script(), w.depth+1) {
		nested.Masked = nested.Masked || c.Masked
		nested.Subshell = w.inside(id) + nested.Subshell
		w.commands = append(w.commands, nested)
	}
	if at := slices.Index(c.Args, "-exec"); c.Name == "find" && at >= 0 {
		run := Command{From: &c, Subshell: c.Subshell}
		run.setWords(slices.DeleteFunc(slices.Clone(c.Args[at+1:]), func(arg string) bool { return arg == ";" || arg == "+" }))
		w.commands = append(w.commands, run)
	}
}

func (w *walker) assigned(a *syntax.Assign, owner *Command) string {
	if a.Name == nil {
		return w.word(a.Value, owner)
	}
	return a.Name.Value + "=" + w.word(a.Value, owner)
}

// word unquotes a word, and notes on its owner the commands substituted into it.
func (w *walker) word(word *syntax.Word, owner *Command) string {
	if word == nil {
		return ""
	}
	return w.parts(word.Parts, owner)
}

var escape = rx.New(`\\([^\w\n])|^\\(\w)`)

func unescaped(literal string) string {
	if !strings.Contains(literal, `\`) {
		return literal
	}
	return escape.Replace(literal, "$1$2")
}

func (w *walker) parts(parts []syntax.WordPart, owner *Command) string {
	var b strings.Builder
	for _, part := range parts {
		var substituted []*syntax.Stmt
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(unescaped(part.Value))
			continue
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
			continue
		case *syntax.DblQuoted:
			b.WriteString(w.parts(part.Parts, owner))
			continue
		case *syntax.CmdSubst:
			substituted = part.Stmts
		case *syntax.ProcSubst:
			substituted = part.Stmts
		}
		b.WriteString(w.text(part))
		if w.depth < maxDepth && len(substituted) > 0 {
			inner := walker{source: w.source, depth: w.depth + 1, subshell: w.inside(int(part.Pos().Offset()))}
			inner.list(substituted, false)
			owner.Inner = append(owner.Inner, inner.commands...)
		}
	}
	return b.String()
}

func (w *walker) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(w.source))
	return w.source[min(int(node.Pos().Offset()), end):end]
}
