// Package skills holds a library of working methods in the Agent Skills format,
// and routes a need to the ones that fit. It is pure, and parses nothing until
// it is first used.
package skills

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/edagent/ed-agent/assessors/doc"
)

// FileName is the file that makes a folder a skill.
const FileName = "SKILL.md"

// The limits of the Agent Skills format, in characters.
const (
	longestName        = 64
	longestDescription = 1024
)

// A Skill is one working method.
type Skill struct {
	Name, Description string
	// Domain groups the catalogue. It may be empty.
	Domain string
	// Body is the Markdown after the frontmatter, and Text the whole file, both with LF line ends.
	Body, Text string
	// Path is the file that a user's own skill was read from, and empty for a built-in one.
	Path string

	missions, keywords, symptoms []string
	// manual is set on a skill whose author allows it to be loaded only by name.
	manual bool
}

type frontmatter struct {
	Name, Description string
	Manual            bool `yaml:"disable-model-invocation"`
	Metadata          struct {
		Domain                               string
		Missions, Keywords, Symptoms, Ja, Zh list
	}
}

// A list is a YAML sequence, or one string with separators.
type list []string

// UnmarshalYAML accepts either form, and takes any other as empty: metadata is
// free-form, and another host may use the same key differently.
func (l *list) UnmarshalYAML(node *yaml.Node) error {
	for _, item := range append([]*yaml.Node{node}, node.Content...) {
		for part := range strings.FieldsFuncSeq(item.Value, func(r rune) bool { return r == ',' || r == ';' || r == '、' || r == '，' || r == '；' }) {
			*l = append(*l, strings.TrimSpace(part))
		}
	}
	return nil
}

// Parse reads a SKILL.md in any encoding that [doc.Decode] knows. A skill that
// gives no name takes its folder's, and unknown keys are ignored.
func Parse(folder string, data []byte) (*Skill, error) {
	text, err := doc.Decode(data)
	if err != nil {
		return nil, err
	}
	head, body, found := cutFrontmatter(text)
	if !found {
		return nil, errors.New("it has no frontmatter: start it with a name and a description between two --- lines")
	}
	var front frontmatter
	if err := yaml.Unmarshal([]byte(head), &front); err != nil && yaml.Unmarshal([]byte(quoteColons(head)), &front) != nil {
		return nil, fmt.Errorf("its frontmatter is not valid YAML (%s)", oneLine(strings.TrimPrefix(err.Error(), "yaml: ")))
	}
	meta := front.Metadata
	s := &Skill{
		Name: cmp.Or(oneLine(front.Name), folder), Description: oneLine(front.Description), Domain: strings.ToLower(oneLine(meta.Domain)),
		Body: strings.TrimSpace(body), Text: text, manual: front.Manual,
		missions: meta.Missions, keywords: meta.Keywords, symptoms: append(append(meta.Symptoms, meta.Ja...), meta.Zh...),
	}
	if err := s.validate(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Skill) validate() error {
	foreign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_. ", r)
	}
	switch {
	case utf8.RuneCountInString(s.Name) > longestName || strings.ContainsFunc(s.Name, foreign):
		return fmt.Errorf("its name must be at most %d letters, digits and hyphens", longestName)
	case s.Description == "":
		return errors.New("its frontmatter has no description: say what it does and when to load it")
	case utf8.RuneCountInString(s.Description) > longestDescription:
		return fmt.Errorf("its description is over %d characters: move the detail into the body", longestDescription)
	case s.Body == "":
		return errors.New("it has no instructions after the frontmatter")
	}
	return nil
}

// cutFrontmatter keeps the opening fence in head, so that YAML errors give the file's line numbers.
func cutFrontmatter(text string) (head, body string, found bool) {
	end, opened := 0, false
	for line := range strings.Lines(text) {
		switch trimmed := strings.TrimRight(line, " \t\n"); {
		case trimmed == "---" && opened:
			return text[:end], text[end+len(line):], true
		case trimmed == "---":
			opened = true
		case trimmed != "" && !opened:
			return "", "", false
		}
		end += len(line)
	}
	return "", "", false
}

// quoteColons mends "description: Use when: ...", which is not YAML but which hosts accept.
func quoteColons(head string) string {
	lines := strings.Split(head, "\n")
	for i, line := range lines {
		value, found := strings.CutPrefix(line, "description: ")
		if first, _ := utf8.DecodeRuneInString(value); found && unicode.IsLetter(first) {
			lines[i] = "description: " + strconv.Quote(value)
		}
	}
	return strings.Join(lines, "\n")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
