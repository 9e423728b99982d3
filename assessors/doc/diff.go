package doc

import (
	"fmt"
	"strings"
)

// diffParser reads diffs as people and models really write them. Hunk counts
// only settle doubts: a line marked as changed is never dropped because a
// header miscounted.
type diffParser struct {
	doc *Document
	// line is the one being read, at its index, and rest what follows it.
	line string
	at   int
	rest cursor
	// arena backs every file's Lines, so a large diff is one allocation.
	arena []Line
	start int // where the current file's lines begin in arena

	file *File
	// named is true once a "diff --git" line has given the file its path.
	named   bool
	inHunk  bool
	header  hunkHeader // counts down as lines are read
	old     int
	new     int
	message strings.Builder
	// inCommit is true between a commit line and its first file.
	inCommit bool
	// nextChange caches the look-ahead of changeFollows.
	nextChange struct {
		until int
		found bool
	}
}

func parseDiff(d *Document, text string, whole bool) {
	p := &diffParser{doc: d, at: -1, rest: cursor{text: strings.TrimSuffix(text, "\n")}}
	p.arena = make([]Line, 0, strings.Count(text, "\n")+1)
	if onlyChangedLines(text) && !strings.Contains(text, "+++ ") {
		p.openFile("", Modified)
	}
	for p.advance() {
		line := p.line
		if p.inHunk && p.header.columns == 1 && isPlainHunkLine(line) {
			p.add(Op(line[0]), line[1:])
			continue
		}
		if p.structure(line) || p.inHunk && p.hunkLine(line) || p.fileHeader(line) {
			continue
		}
		p.outside(line)
	}
	p.closeFile()
	d.Message = strings.TrimSpace(p.message.String())
	var r reader
	for _, f := range d.Files {
		f.Whole = f.Whole || whole && len(f.Hunks) == 1
		f.finish(&r)
	}
	if len(d.Files) == 0 {
		d.Unread = append(d.Unread, Unread{Reason: "the patch names no file and changes no line"})
	}
}

// A cursor hands out the lines of a text.
type cursor struct {
	text string
	done bool
}

func (c *cursor) next() (line string, ok bool) {
	if end := strings.IndexByte(c.text, '\n'); end >= 0 {
		line, c.text = c.text[:end], c.text[end+1:]
		return line, true
	}
	line, ok = c.text, !c.done
	c.text, c.done = "", true
	return line, ok
}

func (p *diffParser) advance() (ok bool) {
	p.at++
	p.line, ok = p.rest.next()
	return ok
}

// peek returns a later line, or "" past the end.
func (p *diffParser) peek(ahead int) (line string) {
	rest := p.rest
	for range ahead {
		line, _ = rest.next()
	}
	return line
}

// owed reports whether the hunk's header promises more lines.
func (p *diffParser) owed() bool {
	return p.inHunk && (p.header.before.count > 0 || p.header.after.count > 0)
}

// structure consumes a line that starts a commit, file or hunk.
func (p *diffParser) structure(line string) bool {
	if line == "" || isPlainHunkLine(line) {
		return false
	}
	switch {
	case strings.HasPrefix(line, "diff --git "):
		_, path := gitPaths(line[len("diff --git "):])
		p.openFile(path, Modified)
		p.named = true
	case hasAnyPrefix(line, "diff --cc ", "diff --combined "):
		p.openFile(unquotePath(strings.SplitN(line, " ", 3)[2]), Modified)
		p.named = true
	case strings.HasPrefix(line, "@@"):
		p.openHunk(parseHunkHeader(line))
	case p.atPathPair():
		p.namePair(headerPath(line[4:]), headerPath(p.peek(1)[4:]))
		p.advance()
	case strings.HasPrefix(line, "+++ b/") && !p.owed():
		p.namePair("", headerPath(line[4:]))
	case strings.HasPrefix(line, "*** "):
		return p.patchLine(line)
	case isCommitLine(line):
		p.closeFile()
		p.doc.Commits++
		p.inCommit = true
	case hasAnyPrefix(line, "```", "~~~"):
		if !isDiffFence(line) || p.file != nil && len(p.file.Hunks) > 0 {
			p.endHunk()
		}
	default:
		return false
	}
	return true
}

// atPathPair tells a file header from a removed "-- x" beside an added "++ y".
func (p *diffParser) atPathPair() bool {
	if !strings.HasPrefix(p.line, "--- ") || !strings.HasPrefix(p.peek(1), "+++ ") {
		return false
	}
	lastOfHunk := p.header.before.count == 1 && p.header.after.count == 1 && !hasAnyPrefix(p.peek(1), "+++ b/", "+++ "+devNull)
	return !p.owed() || strings.HasPrefix(p.peek(2), "@@") && !lastOfHunk
}

func (p *diffParser) namePair(oldPath, newPath string) {
	if p.file == nil || !p.named || len(p.file.Hunks) > 0 {
		p.openFile(newPath, Modified)
	}
	switch {
	case oldPath == devNull:
		p.file.Status = Created
	case newPath == devNull:
		p.file.Status = Deleted
		if !p.named {
			p.file.Path = oldPath
		}
	}
}

func (p *diffParser) patchLine(line string) bool {
	if path, status, ok := patchFileHeader(line); ok {
		p.openFile(path, status)
		return true
	}
	if target, ok := strings.CutPrefix(line, "*** Move to:"); ok && p.file != nil {
		p.file.OldPath, p.file.Path, p.file.Status = p.file.Path, strings.TrimSpace(target), Renamed
		return true
	}
	if hasAnyPrefix(line, "*** Begin Patch", "*** End Patch") {
		p.closeFile()
		return true
	}
	return strings.HasPrefix(line, "*** End of File")
}

// fileHeader consumes the lines between a file's name and its first hunk.
func (p *diffParser) fileHeader(line string) bool {
	if binary, ok := strings.CutPrefix(line, "Binary files "); ok && strings.HasSuffix(line, " differ") {
		if p.file == nil || !p.named || len(p.file.Hunks) > 0 {
			_, path, _ := strings.Cut(strings.TrimSuffix(binary, " differ"), " and ")
			p.openFile(headerPath(path), Modified)
		}
		p.file.Binary = true
		return true
	}
	f := p.file
	if f == nil || len(f.Hunks) > 0 {
		return false
	}
	switch {
	case f.Binary: // the encoded data of a binary patch
	case strings.HasPrefix(line, "new file mode"):
		f.Status = Created
	case strings.HasPrefix(line, "deleted file mode"):
		f.Status = Deleted
	case strings.HasPrefix(line, "rename from "):
		f.OldPath, f.Status = unquotePath(line[len("rename from "):]), Renamed
	case strings.HasPrefix(line, "rename to "):
		f.Path = unquotePath(line[len("rename to "):])
	case strings.HasPrefix(line, "copy to "):
		f.Path = unquotePath(line[len("copy to "):])
	case line == "GIT binary patch":
		f.Binary = true
	case line == "-- ":
		p.closeFile()
	case strings.HasPrefix(line, "+++ ") && p.named:
	case line != "" && strings.ContainsRune("+- ", rune(line[0])):
		p.openHunk(parseHunkHeader("@@"))
		return p.hunkLine(line)
	default:
		return hasAnyPrefix(line, "index ", "old mode", "new mode", "similarity index", "dissimilarity index", "copy from ", "mode ")
	}
	return true
}

// outside keeps the text around the diff, less mail headers and statistics.
func (p *diffParser) outside(line string) {
	if strings.HasPrefix(line, "+") && !p.inCommit && !strings.HasPrefix(line, "+ ") {
		p.unread("looks added but belongs to no file or hunk")
	}
	if strings.HasPrefix(line, "Only in ") && strings.Contains(line, ": ") && !p.inCommit {
		p.unread("names a file whose content the diff leaves out: make it with diff -ruN")
		return
	}
	if subject, ok := strings.CutPrefix(line, "Subject: "); ok {
		if _, rest, tagged := strings.Cut(subject, "] "); tagged && subject[0] == '[' {
			subject = rest
		}
		line = subject
	}
	noise := hasAnyPrefix(line, "Author:", "Date:", "From:", "Merge:", "Index: ", "=====", "diff -", "---", "MIME-", "Content-", " create mode", " delete mode") ||
		strings.HasPrefix(line, " ") && (strings.Contains(line, " | ") || strings.Contains(line, " changed, "))
	if !noise {
		p.message.WriteString(strings.TrimPrefix(line, "    "))
		p.message.WriteByte('\n')
	}
}

func (p *diffParser) unread(reason string) {
	p.doc.Unread = append(p.doc.Unread, Unread{Line: p.at + 1, Reason: reason})
}

func (p *diffParser) openFile(path string, status Status) {
	p.closeFile()
	p.file = &File{Path: path, Status: status, Commit: p.doc.Commits}
	p.start, p.old, p.new = len(p.arena), 1, 1
	p.inCommit = false
}

func (p *diffParser) closeFile() {
	p.endHunk()
	if f := p.file; f != nil {
		f.Path, f.OldPath = p.bounded(f.Path), p.bounded(f.OldPath)
		f.Lines = p.arena[p.start:len(p.arena):len(p.arena)]
		if (f.Status == Created || f.Status == Deleted) && len(f.Hunks) == 1 {
			f.Whole, f.Hunks[0].fromTop = true, true
		}
		p.doc.Files = append(p.doc.Files, f)
	}
	p.file, p.named = nil, false
}

// longestPath is Linux's limit. Every finding carries its file's path, so a longer one would multiply the work.
const longestPath = 4096

// bounded keeps both ends of a path that is too long.
func (p *diffParser) bounded(path string) string {
	if len(path) <= longestPath {
		return path
	}
	p.doc.Unread = append(p.doc.Unread, Unread{Reason: fmt.Sprintf("The middle of a path of over %d bytes", longestPath)})
	return strings.ToValidUTF8(path[:longestPath/4]+"…"+path[len(path)-longestPath/4:], "")
}
