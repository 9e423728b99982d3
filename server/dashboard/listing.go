package dashboard

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Past these limits a page says what it leaves out, and links to the whole text.
const (
	mostRows     = 3000
	mostFiles    = 200
	mostFindings = 500
	longestLine  = 4000
	contextLines = 3
)

// A listing is one file as numbered lines, with its findings on them.
type listing struct {
	Path, Note     string
	Diff, Prose    bool
	Added, Removed int
	Rows           []row
	// Findings are about the file as a whole, and Flags counts those on lines too.
	Findings []rule.Finding
	Flags    int
	// Stops is true when one of them is a stopping finding.
	Stops bool
	// Folded starts the file closed, unless it Stops.
	Folded bool
	// Cut is true when changed text was left out, and Whole is the address of all of it.
	Cut   bool
	Whole string
}

// A row is a line, or a gap where lines are left out.
type row struct {
	// Style is add, del, title-line, gap or empty.
	Style    string
	Number   int
	Text     string
	Findings []rule.Finding
}

// A lister lays out the files of one page, within one budget of rows.
type lister struct {
	Listings []listing
	// Unplaced holds the findings that belong to no listed file.
	Unplaced []rule.Finding
	// Unlisted counts the files past mostFiles, and Unshown the findings past mostFindings.
	Unlisted, Unshown int
	rows              int
}

// newLister takes findings that come most severe first.
func newLister(findings []rule.Finding) lister {
	shown := min(len(findings), mostFindings)
	return lister{Unplaced: findings[:shown], Unshown: len(findings) - shown}
}

// add lists a text: each file of a diff, or else its lines as they are, markup and all.
func (l *lister) add(file listing, text string) {
	d, err := doc.Parse([]byte(text), doc.Options{Name: file.Path})
	if err != nil || d.Kind != doc.Diff {
		file.Prose, file.Rows = err == nil && d.Kind == doc.Prose, plainRows(text)
		l.put(file)
		return
	}
	if strings.TrimSpace(d.Message) != "" {
		l.put(listing{Path: "Text with the diff", Whole: file.Whole, Prose: true, Rows: plainRows(d.Message)})
	}
	for _, f := range d.Files {
		l.put(listing{Path: f.Path, Note: describe(f), Whole: file.Whole, Diff: true, Added: f.Additions, Removed: f.Deletions, Rows: diffRows(f), Cut: len(d.Unread) > 0})
	}
}

// put lists a file, and takes its findings from those not yet placed.
func (l *lister) put(file listing) {
	if len(l.Listings) == mostFiles {
		l.Unlisted++
		return
	}
	byNumber := map[int][]*row{}
	for i := range file.Rows {
		byNumber[file.Rows[i].Number] = append(byNumber[file.Rows[i].Number], &file.Rows[i])
	}
	l.Unplaced = slices.DeleteFunc(slices.Clone(l.Unplaced), func(f rule.Finding) bool {
		if f.File != file.Path {
			return false
		}
		file.Stops = file.Stops || f.Severity.Stops()
		if file.Flags++; f.Line == 0 || byNumber[f.Line] == nil {
			file.Findings = append(file.Findings, f)
		} else {
			at := rowOf(f, byNumber[f.Line])
			at.Findings = append(at.Findings, f)
		}
		return true
	})
	l.fold(&file)
	l.Listings = append(l.Listings, file)
}

// rowOf tells a diff's two sides apart, where both have the finding's line number.
func rowOf(f rule.Finding, candidates []*row) *row {
	evidence := strings.TrimSpace(strings.Trim(f.Evidence, "…+- "))
	for _, r := range slices.Backward(candidates) {
		if evidence != "" && strings.Contains(r.Text, evidence) {
			return r
		}
	}
	return candidates[len(candidates)-1]
}

// fold drops a diff's distant context, and whatever is past the budget. A line with a finding always stays.
func (l *lister) fold(file *listing) {
	var kept []row
	for i, r := range file.Rows {
		near := file.Rows[max(i-contextLines, 0):min(i+contextLines+1, len(file.Rows))]
		wanted := !file.Diff || slices.ContainsFunc(near, func(r row) bool { return r.Style == "add" || r.Style == "del" || r.Findings != nil })
		if wanted && l.rows >= mostRows && r.Findings == nil {
			wanted, file.Cut = false, true
		}
		if !wanted || r.Style == "gap" {
			if len(kept) > 0 && kept[len(kept)-1].Style != "gap" {
				kept = append(kept, row{Style: "gap"})
			}
			continue
		}
		if utf8.RuneCountInString(r.Text) > longestLine {
			r.Text, file.Cut = rule.Clip(r.Text, longestLine), true
		}
		kept, l.rows = append(kept, r), l.rows+1
	}
	if last := len(kept) - 1; last >= 0 && kept[last].Style == "gap" {
		kept = kept[:last]
	}
	file.Rows = kept
}

func plainRows(text string) []row {
	var rows []row
	for line := range strings.Lines(text) {
		r := row{Number: len(rows) + 1, Text: strings.TrimRight(line, "\r\n")}
		if strings.HasPrefix(r.Text, "#") {
			r.Style = "title-line"
		}
		rows = append(rows, r)
	}
	return rows
}

func diffRows(f *doc.File) []row {
	styles := map[doc.Op]string{doc.Added: "add", doc.Removed: "del"}
	rows := make([]row, 0, len(f.Lines))
	for i, line := range f.Lines {
		if i > 0 && line.Hunk != f.Lines[i-1].Hunk {
			rows = append(rows, row{Style: "gap"})
		}
		rows = append(rows, row{Style: styles[line.Op], Number: line.Number(), Text: line.Text})
	}
	return rows
}

func describe(f *doc.File) string {
	switch {
	case f.OldPath != "":
		return "renamed from " + f.OldPath
	case f.Binary:
		return "binary, " + string(cmp.Or(f.Status, doc.Modified))
	case f.Status == doc.Modified:
		return ""
	}
	return string(f.Status)
}

// patchListing lays out what changed between two versions.
func patchListing(patch string) []listing {
	var l lister
	if patch != "" {
		l.add(listing{}, patch)
	}
	return l.Listings
}
