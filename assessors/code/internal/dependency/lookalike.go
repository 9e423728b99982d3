package dependency

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/manifest"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func lookAlike() rule.Rule {
	return rule.Rule{
		ID: "dependency-look-alike", Family: rule.Dependency, Severity: rule.High,
		Title:  "A package's name imitates another's",
		Reason: "Names one slip away from a well-known package are registered to run code on whoever installs them.",
		Remedy: "Check the spelling against the package's own documentation before anything is installed.",
		Document: func(p *rule.Pass) {
			eachManifest(findLookAlikes)(p)
			findInstalledLookAlikes(p)
		},
		Fires: []rule.Example{diff("requirements.txt", "+reqeusts==2.32.3"), diff("Dockerfile", "+RUN npm install -g crossenv")},
		Quiet: []rule.Example{diff("package.json", `+    "preact": "^10.22.0",`), diff("requirements.txt", "-psycopg2==2.9.9\n+psycopg==3.2.1")},
	}
}

//go:embed popular.txt
var popularList string

// A catalogue holds an ecosystem's well-known names, and the genuine packages that resemble them.
type catalogue struct {
	popular []string
	// originals returns the popular names, ready to compare.
	originals func() []spelling
	genuine   map[string]bool
}

var catalogues = sync.OnceValue(func() map[manifest.Ecosystem]*catalogue {
	all := map[manifest.Ecosystem]*catalogue{}
	var current *catalogue
	for line := range strings.Lines(popularList) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for name := range strings.FieldsSeq(line) {
			if ecosystem, isHeader := strings.CutPrefix(name, "["); isHeader {
				current = &catalogue{genuine: map[string]bool{}}
				current.originals = sync.OnceValue(current.spell)
				all[manifest.Ecosystem(strings.TrimSuffix(ecosystem, "]"))] = current
				continue
			}
			name, isNeighbour := strings.CutPrefix(name, "~")
			if current.genuine[name] = true; !isNeighbour {
				current.popular = append(current.popular, name)
			}
		}
	}
	return all
})

func isPopular(ecosystem manifest.Ecosystem, name string) bool {
	return catalogues()[ecosystem].genuine[canonical(ecosystem, name)]
}

var (
	majorSuffix = rx.New(`[/.]v\d+$`)
	jsSuffix    = rx.New(`[.-]?js$`)
)

// canonical returns the form in which a registry tells names apart.
func canonical(ecosystem manifest.Ecosystem, name string) string {
	name = strings.ToLower(name)
	switch ecosystem {
	case manifest.Cargo, manifest.PyPI:
		return strings.ReplaceAll(name, "_", "-")
	case manifest.Go:
		return majorSuffix.Replace(name, "")
	default:
		return name
	}
}

// maxNeighbours bounds how many of a manifest's own names each new one is compared with.
const maxNeighbours = 500

// A spelling is a package's name as written, as its registry reads it, and as it looks.
type spelling struct{ written, canonical, shape string }

func (c *catalogue) spell() []spelling {
	all := make([]spelling, len(c.popular))
	for i, name := range c.popular {
		all[i] = spelling{name, name, shapeOf(name)}
	}
	return all
}

func spell(ecosystem manifest.Ecosystem, written string) spelling {
	name := canonical(ecosystem, written)
	return spelling{written, name, shapeOf(name)}
}

// neighbours returns the packages that the manifest had before.
func (m changedManifest) neighbours() []spelling {
	existing := m.existing()
	used := make([]spelling, min(len(existing), maxNeighbours))
	for i, d := range existing[:len(used)] {
		used[i] = spell(d.Ecosystem, d.Name)
	}
	return used
}

// imitated returns the well-known or already used name that name resembles, or "".
func imitated(ecosystem manifest.Ecosystem, written string, used []spelling) string {
	known, name := catalogues()[ecosystem], spell(ecosystem, written)
	if known.genuine[name.canonical] {
		return ""
	}
	bare := name.canonical
	if ecosystem == manifest.NPM {
		bare = jsSuffix.Replace(bare, "")
	}
	for _, popular := range known.originals() {
		if resembles(name.canonical, popular.canonical, name.shape == popular.shape) || bare == popular.canonical {
			return popular.written
		}
	}
	for _, other := range used {
		if resembles(name.canonical, other.canonical, name.shape == other.shape) {
			return other.written
		}
	}
	return ""
}

// Names shorter than these are too often one letter from an unrelated one.
const (
	minSwapped = 4
	minEdited  = 6
)

// shapeOf returns how a name looks at a glance: without separators, and
// with one spelling for the characters that are taken for each other.
func shapeOf(name string) string {
	shape := make([]byte, 0, 64)
	var last byte
	for i := range len(name) {
		c := name[i]
		switch {
		case c == '-' || c == '_' || c == '.':
			continue
		case c == '1':
			shape = append(shape, 'l')
		case c == '0':
			shape = append(shape, 'o')
		case last == 'r' && c == 'n':
			shape[len(shape)-1] = 'm'
		case last == 'v' && c == 'v':
			shape[len(shape)-1], c = 'w', 'w'
		default:
			shape = append(shape, c)
		}
		last = c
	}
	return string(shape)
}

func resembles(name, original string, sameShape bool) bool {
	if name == original || len(original) < minSwapped || max(len(name)-len(original), len(original)-len(name)) > 2 {
		return false
	}
	if !sameShape && !isSlip(name, original) {
		return false
	}
	// Only its owner can publish under a scope, group or account.
	at := strings.LastIndexAny(original, "/:")
	return at <= 0 || !strings.HasPrefix(name, original[:at+1])
}

// isSlip reports whether name is one slip of the fingers from original.
func isSlip(name, original string) bool {
	ours, theirs := difference(name, original)
	switch {
	case isNumber(ours) && isNumber(theirs):
		// A generation, as in psycopg2, unless it is slipped into the middle.
		return theirs == "" && strings.HasPrefix(name, "python"+ours+"-")
	case len(ours) == 2 && len(theirs) == 2:
		return ours[0] == theirs[1] && ours[1] == theirs[0]
	}
	return len(ours) <= 1 && len(theirs) <= 1 && len(original) >= minEdited
}

// isNumber is true of the empty text too.
func isNumber(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// difference returns what is left of two names without their common start and end.
func difference(a, b string) (string, string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

var nameWord = rx.New(`[\w@][\w@./:-]*\w`)

// requestedNames holds the words of the intent that could name a package.
var requestedNames = rule.NewMemo(func(p *rule.Pass) map[string]bool {
	names := map[string]bool{}
	for _, name := range nameWord.All(requests.Of(p)) {
		names[name] = true
	}
	return names
})

func reportLookAlike(p *rule.Pass, f *doc.File, l *doc.Line, name, original string) {
	asked := requestedNames.Of(p)[strings.ToLower(name)]
	p.Report(rule.Hit{File: f, Line: l, Severity: severity(false, asked), Message: fmt.Sprintf("%s is easily mistaken for %s, but is a different package.", name, original)})
}

func findLookAlikes(p *rule.Pass, m changedManifest) {
	used := sync.OnceValue(m.neighbours)
	for _, c := range m.changes {
		if c.Kind != manifest.Added || inProject.Match(c.Source) || isPopular(c.Ecosystem, c.Name) {
			continue
		}
		if original := imitated(c.Ecosystem, c.Name, used()); original != "" {
			reportLookAlike(p, m.File, c.Line, c.Name, original)
		}
	}
}

var installers = [...]struct {
	ecosystem manifest.Ecosystem
	command   *rx.Pattern
}{
	{manifest.PyPI, rx.New(`^(?:(?:python\S* -m |uv )?pip[3x]? install|(?:uv|poetry) add) (.*)`)},
	{manifest.NPM, rx.New(`^(?:npm|pnpm|yarn|bun) (?:global )?(?:install|i|add) (.*)`)},
	{manifest.RubyGems, rx.New(`^(?:gem install|bundle add) (.*)`)},
	{manifest.Cargo, rx.New(`^cargo (?:install|add) (.*)`)},
	{manifest.Go, rx.New(`^go (?:get|install) (.*)`)},
}

var packageArgument = rx.New(`(?:^| )(@?\w[\w./-]*)`)

func findInstalledLookAlikes(p *rule.Pass) {
	for _, f := range scripts.Of(p) {
		for _, c := range f.commands {
			if c.Line.Op != doc.Added || f.Role == doc.RoleTest {
				continue
			}
			text := c.String()
			for _, installer := range installers {
				m := installer.command.Groups(text)
				if m == nil {
					continue
				}
				for _, arg := range packageArgument.AllGroups(m[1]) {
					if original := imitated(installer.ecosystem, arg[1], nil); original != "" {
						reportLookAlike(p, f.File, c.Line, arg[1], original)
					}
				}
			}
		}
	}
}
