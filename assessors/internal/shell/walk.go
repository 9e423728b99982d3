package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/edagent/ed-agent/internal/text/rx"
)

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

// A pipe feeds the commands of a statement. Callers read its source again for
// each of them, so the longer that is, the fewer it feeds.
type pipe struct {
	source *Command
	left   int
}

func newPipe(source *Command, size int) *pipe {
	const leastReaders, mostBytes = 16, 64 << 10
	return &pipe{source, leastReaders + mostBytes/(size+1)}
}

// take returns the source for one more command, or nil.
func (p *pipe) take() *Command {
	if p == nil || p.left == 0 {
		return nil
	}
	p.left--
	return p.source
}

func (w *walker) statement(s *syntax.Stmt, masked bool, from *pipe) {
	switch cmd := s.Cmd.(type) {
	case *syntax.CallExpr:
		w.call(s, cmd, Command{Masked: masked, From: from.take()})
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
			from = newPipe(w.last, len(w.text(cmd.X)))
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
		} else if len(substituted) > 0 {
			owner.Inner = append(owner.Inner, Command{Unread: true, Subshell: w.subshell})
		}
	}
	return b.String()
}

func (w *walker) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(w.source))
	return w.source[min(int(node.Pos().Offset()), end):end]
}
