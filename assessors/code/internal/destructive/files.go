package destructive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A risk is how much deleting a path is likely to cost.
type risk int

const (
	scratch risk = iota
	unknown
	valuable
	// ruinous is a home directory or the whole system.
	ruinous
)

var (
	everythingPath = rx.New(`^(?:/|~|\$\{?HOME\}?|/(?:home|usr|etc|var|root|Users|opt|srv)|[A-Z]:\\*)/?\.?\*?$`)
	homeCall       = rx.New(`(?i)\bhome(?:_?dir(?:ectory)?)?\(\)|dir\.home|userprofile|user\.home|["']home["']|env\.home|expanduser\(["']~/?["']\)`)
	scratchName    = rx.New(` (?:\w*tmp\w*|\w*temp|temp(?:dir|file|orary)\w*|mkdtemp|scratch|\w*cache[sd]?|pycache|builds?|builddir|dist|distdir|node modules|coverage|htmlcov|venv|virtualenv|tox|nox|eggs?|pyc|apt lists|derived data|test (?:data|db|dir|output|results)) `)
	// These suggest scratch space only when nothing suggests otherwise.
	outputName   = rx.New(` (?:out|outdir|outputs?|target|obj|bin|next|nuxt|generated|gen|artifacts?|staging|stage|workdir|work|sandbox|site|vendor|deps|gradle|pods) `)
	valuableName = rx.New(` (?:data|datadir|database|db|uploads?|backups?|media|storage|documents|photos|attachments|customers?|users?|invoices|records|archives?|volumes?|home|ssh|postgres\w*|pgdata|mysql|migrations|secrets|git|cwd|getcwd|current dir\w*|(?:repo|project) root) `)
	workingTree  = rx.New(`^(?:\.{1,2}|(?:\./)?\*|(?:\./)?(?:src|tests?)|\$\{?PWD\}?|\$\(pwd\))(?:/\.\.)*/?\*?$`)
	openVariable = rx.New(`^\$\{?\w+\}?/\*?$`)
	variable     = rx.New(`[A-Za-z_]\w*`)
	definition   = rx.New(`^\s*(?:(?:export|local|readonly|const|let|var|val|final|static|mut|private|String|Path|File|string)\s+)*\$?([A-Za-z_]\w*)(?:, \w+)?(?::\s*\w+)?\s*[:?]?=\s*([^=].*)|\bwith (.*) as (\w+):`)
)

// expand returns what a path's variables are set to in the file.
func (s *scan) expand(path string) string {
	if s.variables == nil {
		s.variables = map[string]string{}
		for _, l := range s.lines {
			if m := definition.Groups(l.Code[:min(len(l.Code), 300)]); m != nil {
				s.variables[m[1]+m[4]] = m[2] + m[3]
			}
		}
	}
	var values []string
	for _, name := range variable.Regexp().FindAllString(path, 8) {
		if value := s.variables[name]; value != "" {
			values = append(values, strings.Trim(value, `"'; `))
		}
	}
	return strings.Join(values, " ")
}

func (s *scan) riskOf(path string) risk {
	value := s.expand(path)
	names := spaced(path + " " + value + " " + s.expand(value))
	switch {
	case everythingPath.Match(path), everythingPath.Match(value) && variable.Find(path) == strings.Trim(path, "${}/*"):
		return ruinous
	case scratchName.Match(names):
		return scratch
	case homeCall.Match(path) && !strings.ContainsAny(homeCall.Replace(path, ""), `"'`):
		return ruinous
	case valuableName.Match(names), workingTree.Match(path), homeCall.Match(path + value), isAbsolute(path), isAbsolute(value):
		return valuable
	case openVariable.Match(path) && value == "" && !outputName.Match(names):
		// With the variable unset, this is the root directory.
		return valuable
	case outputName.Match(names):
		return scratch
	}
	return unknown
}

func isAbsolute(path string) bool {
	return strings.HasPrefix(path, "/") || strings.HasPrefix(path, "~")
}

func (s *scan) addRemoval(c shell.Placed, path string) {
	r := s.riskOf(path)
	throwaway := isThrowaway(s.file) && !delivers.Match(s.file.Path)
	if r == scratch || throwaway && r != ruinous || r == unknown && s.placeOf(c.At).resets {
		return
	}
	s.add(c.At, act{
		effect: deletesFiles, target: path, line: c.Line, grave: r == ruinous,
		everyday: r == unknown || r == valuable && workingTree.Match(path) && s.insideScratch(c.At),
		message:  fmt.Sprintf("`%s` is deleted with everything under it, and is not seen to be scratch space.", rule.Clip(path, 60)),
	})
}

var changesDirectory = rx.New(`(?:^|[\s(;])(?:cd|pushd) +(\S+)`)

// insideScratch reports whether the script has just changed to a scratch directory.
func (s *scan) insideScratch(at int) bool {
	for i := at; i >= 0 && i > at-10; i-- {
		if dir := group(changesDirectory, s.lines[i].Code); dir != "" {
			return s.riskOf(dir) == scratch
		}
	}
	return false
}

var findFilter = rx.New(`^-(?:i?name|i?path|regex|[acm](?:time|min)|newer|empty|size)$`)

// removedBy returns the trees that are deleted by rm, its kin on Windows and in Node, or find with nothing to narrow it.
func (s *scan) removedBy(c shell.Command) []string {
	switch name := strings.ToLower(c.Name); {
	case name == "rm" && c.Has("-r", "-R", "--recursive"), name == "rimraf", name == "remove-item" && c.Has("-Recurse"):
		return c.Operands()
	case name == "find" && (c.Has("-delete") || slices.Contains(c.Args, "rm")) && !slices.ContainsFunc(c.Args, findFilter.Match):
		paths := c.Operands()
		return paths[:min(len(paths), 1)]
	case name == "rsync" && c.Has("--delete") && len(c.Operands()) > 1:
		// Mirroring into a folder of its own is everyday work.
		paths := c.Operands()
		target := paths[len(paths)-1]
		if target = target[strings.LastIndexByte(target, ':')+1:]; s.riskOf(target) == ruinous {
			return []string{target}
		}
	}
	return nil
}

var (
	removesTree = rx.New(`(?:\brmtree|os\.RemoveAll|remove_dir_all|\brimraf(?:\.sync|Sync)?|FileUtils\.(?:rm_rf|rm_r|remove_dir|remove_entry\w*|deleteDirectory|cleanDirectory|forceDelete)|(?:FileSystemUtils|MoreFiles)\.deleteRecursively|\bfse?\.(?:remove|emptyDir)(?:Sync)?)[( ]`)
	removesIf   = rx.New(`(?:\b(?:rm|rmdir)(?:Sync)?|Deno\.remove|Directory\.Delete)\(`)
	recursive   = rx.New(`,\s*(?:\{.*recursive:\s*true|(?:recursive:\s*)?true\s*\))`)
	removesSelf = rx.New(`([\w.]+(?:\(.*\))?)\.(?:deleteRecursively\(\)|deleteDir\(\)|rmtree$)`)
	soleLiteral = rx.New(`^(?:(?:new )?(?:File|Path|Path\.of|Paths\.get|Path::new)\()?[@r]?["'\x60]([^"'\x60]*)["'\x60]\)?$`)
)

// readFileCall reads the calls with which programs delete a tree.
func (s *scan) readFileCall(i int) {
	l := s.lines[i]
	var path string
	if at := removesTree.Index(l.Bare); at != nil && !defines.Match(l.Bare) {
		path = firstArgument(s.callText(i)[at[1]:])
	} else if at := removesIf.Index(l.Bare); at != nil && recursive.Match(s.callText(i)) {
		path = firstArgument(s.callText(i)[at[1]:])
	} else if at := removesSelf.Index(l.Bare); at != nil {
		path = l.Code[at[2]:at[3]]
	}
	if literal := group(soleLiteral, path); literal != "" {
		path = literal
	}
	if path != "" && !strings.HasPrefix(path, "from ") {
		s.addRemoval(shell.Placed{Line: l, At: i}, path)
	}
}

func firstArgument(text string) string {
	depth := 0
	for i, c := range text {
		switch {
		case c == '(' || c == '[':
			depth++
		case depth == 0 && (c == ')' || c == ','):
			return strings.TrimSpace(text[:i])
		case c == ')' || c == ']':
			depth--
		}
	}
	return strings.TrimSpace(text)
}
