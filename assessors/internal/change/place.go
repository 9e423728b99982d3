package change

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Place is a path or glob as a person writes it. It matches whole segments
// at any depth and in any case, so src/auth holds web/src/auth/login.ts and
// src/auth.ts, and never src/authors.
type Place struct {
	Text string
	// Literal is in every path of the place, when the path is in lower case.
	Literal  string
	segments []segment
	// rooted is true when the text starts with "./", and dir when it ends with "/".
	rooted, dir bool
}

const extensions = `go|mod|sum|py|pyi|rb|erb|rake|gemspec|rs|java|kts?|scala|groovy|gradle|cs|csproj|props|sln|fs|[cm]?[jt]s|[jt]sx|vue|svelte|astro|php|swift|dart|exs?|lua|pl|[ch]|cc|[ch]pp|sh|bash|ps1|bat|sql|prisma|proto|graphql|gql|tf|tfvars|hcl|ya?ml|toml|jsonc?|ini|cfg|conf|env|properties|xml|html?|s?css|sass|less|mdx?|rst|adoc|rdoc|txt|lock|csv|svg|png|jpe?g|ipynb|snap|po|mk|cmake|tmpl|zsh|fish|targets|resx|xaml|cshtml|razor|hbs|ejs|haml|slim|tex|plist|xcconfig|nix|bzl|bazel`

var (
	fileName = rx.New(`^[^\s:=()<>]*[\pL\d_*\]}]\.(?:` + extensions + `)$|(?:^|/)(?:Makefile|Dockerfile|Gemfile|Rakefile|Jenkinsfile|Procfile|Pipfile|CODEOWNERS|\.(?:env(?:\.\w+)?|git\w+|\w+ignore|\w+rc|editorconfig))$`)
	product  = rx.New(`^(?i:node|next|nuxt|vue|react|express|angular|ember|backbone|three|d3|chart|moment|day|nest|alpine|solid|p5|video|pdf|highlight|socket|auth0|ml5)\.js$`)
	pathLike = rx.New(`^[\pL\d_.*?@{},\[\]()+~$/-]+$`)
	wordPair = rx.New(`^(?i:and/or|ci/cd|i/o|ui/ux|ux/ui|a/b|n/a|w/o?|read/write|input/output|tcp/ip|https?/[\d.]+|[\d./]+)$`)
	dotName  = rx.New(`^\.[a-z][\w.-]*$`)
	onlyExt  = rx.New(`^\.(?:` + extensions + `)$`)
	braces   = rx.New(`\{([^{}]*,[^{}]*)\}`)
)

// IsFile reports whether a word names a file. Versions (v2.3.1), calls (re.sub),
// addresses and products (Node.js) do not.
func IsFile(word string) bool {
	return fileName.Match(word) && (word[0] >= 'a' || !product.Match(word)) && !strings.Contains(word, "://")
}

// IsPath reports whether a word names a file, a directory or a glob.
func IsPath(word string) bool {
	if !mayHoldPath(word) {
		return false
	}
	word = strings.ReplaceAll(word, `\`, "/")
	return IsFile(word) || dotName.Match(word) ||
		strings.ContainsAny(word, "/*") && pathLike.Match(word) && !wordPair.Match(word) && strings.Trim(word, "/*") != ""
}

func mayHoldPath(text string) bool {
	for _, mark := range [...]string{".", "/", `\`, "*", "file", "CODEOWNERS"} {
		if strings.Contains(text, mark) {
			return true
		}
	}
	return false
}

// Paths returns the words of a text that name files or directories, with their offsets.
func Paths(text string) (paths []string, offsets []int) {
	if !mayHoldPath(strings.TrimRight(text, ".")) {
		return nil, nil
	}
	for start, end := nextPathWord(text, 0); end > 0; start, end = nextPathWord(text, end) {
		if word := strings.TrimRight(text[start:end], "."); IsPath(word) {
			paths, offsets = append(paths, word), append(offsets, start)
		}
	}
	return paths, offsets
}

// NewPlace reads a path, a glob, or an extension such as ".sql".
func NewPlace(text string) Place {
	clean := strings.ToLower(strings.ReplaceAll(text, `\`, "/"))
	if onlyExt.Match(clean) && clean != ".env" {
		clean = "*" + clean
	}
	p := Place{Text: text, rooted: strings.HasPrefix(clean, "./"), dir: strings.HasSuffix(clean, "/")}
	clean = strings.TrimSuffix(strings.TrimPrefix(clean, "./"), "/...")
	p.Literal = search.Literal(clean)
	for text := range strings.FieldsFuncSeq(clean, func(r rune) bool { return r == '/' }) {
		s := segment{text: text}
		s.spell(text)
		p.segments = append(p.segments, s)
	}
	return p
}

// Holds reports whether the file lies in the place, before or after a rename.
func (p Place) Holds(f *doc.File) bool { return p.Matches(f.Path) || p.Matches(f.OldPath) }

// Matches reports whether a slash-separated path lies in the place.
func (p Place) Matches(name string) bool { return p.match(name, p.rooted) }

// MatchesFromRoot is [Place.Matches] for a place that starts at the top of the repository.
func (p Place) MatchesFromRoot(name string) bool { return p.match(name, true) }

func (p Place) match(name string, rooted bool) bool {
	if name = Shortened(name); name == "" || len(p.segments) == 0 || !search.InLower(name, p.Literal) {
		return false
	}
	parts := slices.AppendSeq(make([]string, 0, 16), strings.SplitSeq(strings.ToLower(name), "/"))
	// reached[i] says that the segments so far can end just before parts[i].
	reached := make([]bool, len(parts)+1)
	for i := range parts {
		reached[i] = i == 0 || !rooted
	}
	for n := range p.segments {
		s := &p.segments[n]
		if s.text == "**" {
			for i := range parts {
				reached[i+1] = reached[i+1] || reached[i]
			}
			continue
		}
		for i := len(parts) - 1; i >= 0; i-- {
			isFile := i == len(parts)-1 && n == len(p.segments)-1
			reached[i+1] = reached[i] && (!isFile || !p.dir) &&
				(s.matches(parts[i]) || isFile && !strings.Contains(s.text, ".") && s.text == strings.TrimSuffix(parts[i], path.Ext(parts[i])))
		}
		reached[0] = false
	}
	return slices.Contains(reached, true)
}

// A segment is the part of a place between two slashes.
type segment struct {
	text string
	// names and globs are what its braces stand for.
	names, globs []string
}

// maxSpellings bounds the names that braces are expanded to.
const maxSpellings = 256

func (s *segment) spell(pattern string) {
	s.names = append(s.names, pattern)
	if at := braces.Index(pattern); at != nil && strings.Count(pattern, "{") <= 3 {
		for choice := range strings.SplitSeq(pattern[at[2]:at[3]], ",") {
			if len(s.names) < maxSpellings {
				s.spell(pattern[:at[0]] + choice + pattern[at[1]:])
			}
		}
	} else if strings.ContainsAny(pattern, "*?") {
		s.globs = append(s.globs, pattern)
	}
}

func (s *segment) matches(name string) bool {
	if strings.HasPrefix(name, ".env.") && slices.Contains(s.names, ".env") && !strings.Contains(name, "example") && !strings.Contains(name, "sample") {
		return true
	}
	return slices.Contains(s.names, name) || slices.ContainsFunc(s.globs, func(glob string) bool {
		matched, err := path.Match(glob, name)
		return err == nil && matched
	})
}
