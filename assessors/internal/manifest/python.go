package manifest

import (
	"cmp"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	pep508       = rx.New(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[\w, .-]*\])?\s*(?:@\s*(\S+)|\(?((?:[<>=!~]=|[<>])=?\s*\d[^;\\)]*?)\)?)?\s*(?:;.*|\\|--hash.*)?$`)
	bareURL      = rx.New(`^(?:-e\s+|--editable[= ])?((?:\w+\+)?(?:https?|ssh|git)://\S+)`)
	urlName      = rx.New(`#egg=([\w.-]+)|/([\w.-]+?)(?:\.git)?(?:@[^/]*)?$`)
	urlRevision  = rx.New(`^(.*://.*/[^@]*)@([^#@]+)`)
	separators   = rx.New(`[_.-]+`)
	listKey      = rx.New(`^["']?([\w.-]+)["']?\s*[=:]\s*(.*)`)
	requiresList = rx.New(`(?i)dependencies|require|deps`)
)

func pythonName(name string) string {
	if strings.ContainsAny(name, "_.") || strings.Contains(name, "--") {
		name = separators.Replace(name, "-")
	}
	return strings.ToLower(name)
}

func requirement(code string) (Dependency, bool) {
	var d Dependency
	if c := cursor.Cursor(code); c.Word(".-") == code && strings.IndexAny(code, "_.-") != 0 {
		d.Name = code
	} else if url := group(bareURL, code); url != "" {
		d = Dependency{Name: cmp.Or(group(urlName, url), url), Source: url}
	} else if m := pep508.Groups(code); m != nil {
		d = Dependency{Name: m[1], Source: m[2], Version: strings.ReplaceAll(m[3], " ", "")}
	}
	if m := urlRevision.Groups(d.Source); m != nil {
		d.Source, d.Version = m[1], m[2]
	}
	d.Ecosystem, d.Name = PyPI, pythonName(d.Name)
	return d, d.Name != ""
}

// A requirementList gathers the requirements in lists of strings. In a list
// whose key is not shown, a bare name counts only beside a versioned one.
type requirementList struct {
	found, unsure []Dependency
	// known is true when the list's key was seen, and holds when it lists requirements.
	known, holds bool
}

func (r *requirementList) open(known, holds bool) { r.known, r.holds, r.unsure = known, holds, nil }

func (r *requirementList) addQuoted(text string, l *doc.Line) {
	if r.known && !r.holds {
		return
	}
	for c := cursor.Cursor(text); c != ""; {
		if quoted, found := nextQuoted(&c); found {
			r.add(quoted, l)
		}
	}
}

// nextQuoted takes the next string that is closed.
func nextQuoted(c *cursor.Cursor) (string, bool) {
	for c.Until(`"'`); *c != ""; c.Until(`"'`) {
		quote := string((*c)[:1])
		c.Take(quote)
		if quoted, rest, closed := strings.Cut(string(*c), quote); closed {
			*c = cursor.Cursor(rest)
			return quoted, true
		}
	}
	return "", false
}

func (r *requirementList) add(text string, l *doc.Line) {
	if r.known && !r.holds || strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") {
		return
	}
	d, ok := requirement(text)
	if !ok {
		return
	}
	d.Line = l
	r.unsure = append(r.unsure, d)
	if r.holds = r.holds || d.Version != "" || d.Source != ""; r.holds {
		r.found, r.unsure = append(r.found, r.unsure...), nil
	}
}

// readSetup reads setup.py and setup.cfg.
func readSetup(f *doc.File, side []*doc.Line) []Dependency {
	var list requirementList
	extras := false
	for i, l := range side {
		code := strings.TrimSpace(l.Code)
		if startsHunk(side, i) {
			list.open(false, false)
		}
		if f.Lang == doc.INI && strings.HasPrefix(code, "[") {
			extras = strings.Contains(code, "extras_require")
		}
		if m := listKey.Groups(code); m != nil && !strings.HasPrefix(m[2], "=") {
			if isExtra := code[0] == '"' || code[0] == '\''; !isExtra {
				list.open(true, extras || requiresList.Match(m[1]) && m[1] != "python_requires")
			}
			code = m[2]
		}
		if f.Lang == doc.INI {
			list.add(code, l)
		} else if at := strings.IndexByte(code, '['); at >= 0 && strings.HasPrefix(code, "{") {
			list.addQuoted(code[at:], l)
		} else {
			list.addQuoted(code, l)
		}
	}
	return list.found
}
