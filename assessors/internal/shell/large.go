package shell

import (
	"errors"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The parser and the walker recurse as deep as a script nests. Within these
// bounds it cannot nest too deep, whatever it holds.
const (
	maxBrackets = 2000
	// maxPlainScript bounds the recursion that needs no brackets, as in "if if if". It is
	// twice the longest argument that Linux lets a shell be given.
	maxPlainScript = 256 << 10
)

// A large script may be mostly quoted text or here-documents, which do not
// nest. So it is held to bounds on what the parser makes of it.
const (
	// MaxScript is the longest script that is parsed.
	MaxScript     = 4 << 20
	maxFrames     = 400
	maxStatements = 1 << 14
	maxNodes      = 1 << 18
	maxTreeDepth  = 2 * maxBrackets
)

func isLarge(script string) bool {
	return len(script) > maxPlainScript ||
		len(script) > maxBrackets && strings.Count(script, "(")+strings.Count(script, "{")+strings.Count(script, "|")+strings.Count(script, "&") > maxBrackets
}

// parseLarge is [parseTree] for a script that [isLarge].
func parseLarge(script string, depth int) ([]Command, bool) {
	if len(script) > MaxScript || len(script) > maxPlainScript && !strings.ContainsAny(script[:maxPlainScript], `"'<`) {
		return nil, false
	}
	f := &feed{script: strings.NewReader(script)}
	whole := true
	for s, err := range syntax.NewParser().StmtsSeq(f) {
		f.parsed, whole = append(f.parsed, s), whole && err == nil
	}
	if !whole || !isWalkable(f.parsed) {
		return nil, false
	}
	w := walker{source: script, depth: depth}
	w.list(f.parsed, false)
	return w.commands, true
}

// A feed gives the parser a script until it has made too much of it. The parser
// has no bounds of its own, but asks for a kilobyte at a time.
type feed struct {
	script *strings.Reader
	parsed []*syntax.Stmt
}

var errTooLarge = errors.New("the script is too long or too deeply nested")

func (f *feed) Read(into []byte) (int, error) {
	var beyond [1]uintptr
	if len(f.parsed) > maxStatements || runtime.Callers(maxFrames, beyond[:]) > 0 {
		return 0, errTooLarge
	}
	return f.script.Read(into)
}

// isWalkable bounds the tree, which a chain such as "a | b | c" makes deep with no recursion in the parser.
func isWalkable(stmts []*syntax.Stmt) bool {
	nodes, depth, fits := 0, 0, true
	syntax.Walk(&syntax.File{Stmts: stmts}, func(node syntax.Node) bool {
		if node == nil {
			depth--
		} else {
			nodes, depth = nodes+1, depth+1
		}
		fits = fits && nodes <= maxNodes && depth <= maxTreeDepth
		return fits
	})
	return fits
}
