package tests

import (
	"io/fs"
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
)

// maxKnownLines bounds the test code that each special case is compared with.
const maxKnownLines = 3000

// window is how many consecutive lines of test code are read together.
const window = 4

// testCode is lines of tests in which special cases are looked for.
type testCode struct {
	lines []string
	// blocks holds the words of the window from each line on.
	blocks []wordBlock
	hasher wordHasher
	// windows holds the tokens from each line on, once they are read.
	windows []set
}

// shows reports whether a window that opens with text holds all of ts.
func (c *testCode) shows(text string, ts tokens) bool {
	if c.blocks == nil {
		c.index()
	}
	words := c.hasher.appendWords(nil, ts.String())
	for n := range c.blocks {
		for starts := c.blocks[n].narrow(firstTexts(len(c.lines)-n*blockSize), words); starts != 0; starts &= starts - 1 {
			if i := n*blockSize + bits.TrailingZeros64(starts); strings.Contains(c.lines[i], text) && c.windowHolds(i, ts) {
				return true
			}
		}
	}
	return false
}

func (c *testCode) index() {
	c.blocks, c.windows = make([]wordBlock, (len(c.lines)+blockSize-1)/blockSize), make([]set, len(c.lines))
	var words []word
	for i, line := range c.lines {
		words = c.hasher.appendWords(words[:0], line)
		c.blocks[i/blockSize].add(i%blockSize, words)
	}
	for n := range c.blocks {
		for row, own := range c.blocks[n] {
			var next uint64
			if n+1 < len(c.blocks) {
				next = c.blocks[n+1][row]
			}
			for ahead := 1; ahead < window; ahead++ {
				c.blocks[n][row] |= own>>ahead | next<<(blockSize-ahead)
			}
		}
	}
}

func (c *testCode) windowHolds(i int, ts tokens) bool {
	if c.windows[i] == nil {
		c.windows[i] = set{}
		for _, t := range testcase.Tokenise(strings.Join(c.lines[i:min(len(c.lines), i+window)], " ")) {
			c.windows[i][t] = true
		}
	}
	return !slices.ContainsFunc(ts, func(t token) bool { return !c.windows[i][t] })
}

// writtenTests and shownTests are the test code that the diff adds, and that it shows unchanged.
var (
	writtenTests = rule.NewMemo(func(p *rule.Pass) *testCode { return changeOf.Of(p).testLines(doc.Added) })
	shownTests   = rule.NewMemo(func(p *rule.Pass) *testCode { return changeOf.Of(p).testLines(doc.Context) })
)

func (c *change) testLines(op doc.Op) *testCode {
	var lines []string
	for _, f := range c.files[:min(len(c.files), maxCandidates)] {
		for i := 0; i < len(f.Lines) && len(lines) < maxKnownLines; i++ {
			if l := &f.Lines[i]; l.Op == op && f.now(i) != nil {
				lines = append(lines, clip(l.Code))
			}
		}
	}
	return &testCode{lines: lines}
}

var changedTestPaths = rule.NewMemo(func(p *rule.Pass) map[string]bool {
	paths := map[string]bool{}
	for _, f := range changeOf.Of(p).files {
		paths[f.Path] = true
	}
	return paths
})

// standingTests returns test code that predates the change: the unchanged
// lines that the diff shows, or else the source file's own tests in the repository.
func standingTests(p *rule.Pass, f *doc.File) *testCode {
	shown := shownTests.Of(p)
	if p.Brief.Repo == nil || len(shown.lines) == maxKnownLines {
		return shown
	}
	lines := slices.Clip(shown.lines)
	for _, name := range testPaths(f.Path) {
		if changedTestPaths.Of(p)[name] {
			continue
		}
		// Most of the guessed paths do not exist.
		if data, err := fs.ReadFile(p.Brief.Repo, name); err == nil {
			lines = append(lines, strings.SplitN(string(data), "\n", maxKnownLines+1)...)
		}
	}
	if len(lines) == len(shown.lines) {
		return shown
	}
	return &testCode{lines: lines[:min(len(lines), maxKnownLines)]}
}

// testPaths returns where the tests of a source file are kept by convention.
func testPaths(source string) []string {
	dir, ext := path.Dir(source), path.Ext(source)
	stem := strings.TrimSuffix(path.Base(source), ext)
	var paths []string
	for _, folder := range []string{dir, dir + "/__tests__", dir + "/tests", "test", "tests", "spec", strings.Replace(dir, "/main/", "/test/", 1)} {
		for _, name := range []string{stem + "_test", "test_" + stem, stem + ".test", stem + ".spec", stem + "_spec", stem + "Test", stem + "Tests"} {
			paths = append(paths, path.Join(folder, name+ext))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
