package manifest

import (
	"cmp"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	dependencySection = rx.New(`dependencies$|^(?:dev-)?packages$|^patch\.|^dependency-groups$|^tool\.uv\.sources$`)
	dependencyTable   = rx.New(`(?:dependencies|^patch\.[\w-]+)\.([\w-]+)$`)
	tomlVersion       = rx.New(`^["'][\^~<>=! ]*[\d*][^"']*["']$`)
	tomlSetting       = rx.New(`^(?:edition|resolver|python|name|requires|opt-level|debug|target|minversion)$|version$|^(?:requires|min|max)[-_]`)
)

// A tomlScan reads Cargo.toml, pyproject.toml and Pipfile.
type tomlScan struct {
	ecosystem Ecosystem
	// section is empty when its header is not shown.
	section string
	// inSection is true under a list of dependencies, and inTable under the header of one.
	inSection, inTable bool
	list               requirementList
	found              []Dependency
}

func tomlReader(ecosystem Ecosystem) reader {
	return func(_ *doc.File, side []*doc.Line) []Dependency {
		s := tomlScan{ecosystem: ecosystem}
		for i, l := range side {
			if startsHunk(side, i) {
				s.enter("")
				s.list.open(false, false)
			}
			s.read(l)
		}
		return append(s.found, s.list.found...)
	}
}

func (s *tomlScan) enter(section string) {
	s.section, s.inSection, s.inTable = section, dependencySection.Match(section), dependencyTable.Match(section)
}

// tomlHeader returns the section that a line opens, or "".
func tomlHeader(code string) string {
	c := cursor.Cursor(code)
	if !c.Take("[") {
		return ""
	}
	section := c.Until("]=,")
	if c != "]" && c != "]]" {
		return ""
	}
	return cmp.Or(strings.TrimPrefix(section, "["), section)
}

// tomlEntry splits a line such as `log = "0.4"`. The key is empty for any other line.
func tomlEntry(code string) (key, value string, inherited bool) {
	const suffix = ".workspace"
	c := cursor.Cursor(code)
	c.Take(`"`)
	key = c.Word(".-")
	if c.Take(`"`) {
		inherited = c.Take(suffix)
	} else if key != suffix {
		key, inherited = strings.CutSuffix(key, suffix)
	}
	if c.Space(); key == "" || !c.Take("=") {
		return "", "", false
	}
	c.Space()
	return key, string(c), inherited
}

func (s *tomlScan) read(l *doc.Line) {
	code := strings.TrimSpace(l.Code)
	if header := tomlHeader(code); header != "" {
		if s.enter(header); s.inTable {
			s.found = append(s.found, Dependency{Ecosystem: s.ecosystem, Name: group(dependencyTable, header), Line: l})
		}
		return
	}
	key, value, inherited := tomlEntry(code)
	switch {
	case key != "" && s.inTable:
		d := &s.found[len(s.found)-1]
		d.setFields(code)
		d.extend(l)
	case key == "" && s.ecosystem == PyPI && !strings.HasPrefix(code, "{"):
		s.list.addQuoted(code, l)
	case key == "":
	case strings.HasPrefix(value, "[") && s.ecosystem == PyPI:
		holds := s.inSection || requiresList.Match(key)
		s.list.open(holds || s.section != "", holds)
		s.list.addQuoted(value, l)
	case (s.inSection || s.section == "") && !tomlSetting.Match(key):
		d := Dependency{Ecosystem: s.ecosystem, Name: key, Line: l}
		switch {
		case inherited:
			d.Version = "workspace"
		case strings.HasPrefix(value, "{"):
			d.setFields(value)
		case tomlVersion.Match(value):
			d.Version = value[1 : len(value)-1]
		}
		if s.ecosystem == PyPI {
			d.Name = pythonName(d.Name)
		}
		if d.Version != "" || d.Source != "" {
			s.found = append(s.found, d)
		}
	}
}

// tomlField takes the next field of a dependency that matters. The name is empty when there is none.
func tomlField(c *cursor.Cursor) (name, value string) {
	for *c != "" {
		switch name = c.Word(""); name {
		case "":
			*c = (*c)[1:]
		case "version", "git", "url", "path", "registry", "source", "index", "rev", "tag", "package", "workspace":
			field := *c
			if field.Space(); !field.Take("=") {
				continue
			}
			spaced := field.Space()
			unquoted := field
			field.TakeOne(`"'`)
			if value = field.Until(`"'}`); value != "" {
				*c = field
				return name, strings.TrimSpace(value)
			}
			if spaced {
				*c = unquoted
				return name, ""
			}
		}
	}
	return "", ""
}

func (d *Dependency) setFields(text string) {
	for c := cursor.Cursor(text); c != ""; {
		switch name, value := tomlField(&c); name {
		case "":
		case "version":
			d.Version = cmp.Or(d.Version, value)
		case "rev", "tag":
			d.Version = value
		case "workspace":
			d.Version = "workspace"
		case "path":
			d.Source = localPath(value)
		case "package":
			d.Source = cmp.Or(d.Source, "crate:"+value)
		default:
			d.Source = value
		}
	}
}
