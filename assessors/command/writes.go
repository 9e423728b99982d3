package command

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Write is a file that a command creates, changes or removes.
type Write struct {
	// Path is absolute, with forward slashes, and may hold wildcards.
	Path string
	// Removes is true when the path goes, with all that is under it.
	Removes bool
}

func (r *reader) write(removes bool, names ...string) {
	for _, name := range names {
		if name == "" || name == "{}" || strings.HasPrefix(name, "/dev/") {
			continue
		}
		if name = r.resolve(name); name != "" {
			r.Writes = append(r.Writes, Write{name, removes})
		}
	}
}

var (
	inPlace    = rx.New(`^(?:-[a-zA-Z0]{0,3}i|--in-place)`)
	scriptFlag = rx.New(`^(?:-[a-zA-Z0]{0,3}[ef]|--expression)$`)
	// fileCall matches a literal path that a one-line program writes or removes.
	fileCall = rx.New(`\bopen\(\s*(?:[\w.]+\()?["']([^"'\n]+)["']\)?\s*,\s*(?:mode=)?["'](?:[wax>]|r\+)` +
		`|\b(?:(?:write|append)File(?:Sync)?|File\.write|file_put_contents|os\.remove|unlink(?:Sync)?|rmtree|rmSync|rm_rf)\(\s*(?:[\w.]+\()?["']([^"'\n]+)["']` +
		`|\bPath\(\s*["']([^"'\n]+)["']\s*\)(?:\.expanduser\(\))?\.(?:write_|unlink)`)
)

func (r *reader) readWrites(c shell.Command) {
	r.write(false, c.Writes...)
	operands := c.Operands()
	switch {
	case among(c.Name, "rm unlink shred trash rimraf Remove-Item del"):
		r.write(true, operands...)
		if len(operands) == 0 {
			r.write(true, strings.Fields(output(c.From))...)
		}
	case among(c.Name, "cp mv ln install rsync"):
		r.readCopy(c)
	case among(c.Name, "tee touch truncate sponge Set-Content Add-Content Out-File ed ex vi vim nano"):
		r.write(false, without(c, "-s -r -d -c -Value").Operands()...)
	case c.Name == "chmod" && len(operands) > 0 && !strings.Contains(operands[0], "+") && !strings.HasPrefix(operands[0], "7"):
		r.write(false, c.Args[1:]...)
	case among(c.Name, "sed gsed perl ruby yq") && slices.ContainsFunc(c.Args, inPlace.Match):
		r.write(false, edited(c)...)
	case c.Name == "dd":
		r.write(false, valueOf(c, "of"))
	case among(c.Name, "curl sort"):
		r.write(false, valueOf(c, "-o --output"))
	case c.Name == "wget":
		r.write(false, valueOf(c, "-O --output-document"))
	case c.Name == "find":
		r.readFind(c)
	case among(c.Name, "apply_patch applypatch patch"), c.Name == "git" && slices.Contains(c.Args, "apply") && !c.Has("--check", "--stat"):
		r.write(false, PatchedFiles(strings.Join(c.Args, "\n")+"\n"+c.Input+output(c.From))...)
	case interpreter.Match(c.Name):
		for _, m := range fileCall.AllGroups(program(c)) {
			r.write(m[2] != "" && !strings.Contains(m[0], "File"), m[1]+m[2]+m[3])
		}
	}
}

func (r *reader) readCopy(c shell.Command) {
	sources, to := without(c, "-t --target-directory -m --exclude").Operands(), valueOf(c, "-t --target-directory")
	if to == "" && len(sources) > 1 {
		sources, to = sources[:len(sources)-1], sources[len(sources)-1]
	}
	if to == "" {
		return
	}
	// The line does not say whether the destination is a folder.
	r.write(false, to)
	for _, from := range sources {
		r.write(false, r.join(to, path.Base(from)))
	}
	if c.Name == "mv" {
		r.write(true, sources...)
	}
}

// edited returns the files of an in-place edit, which follow its script.
func edited(c shell.Command) []string {
	var files []string
	scripted := false
	for i := 0; i < len(c.Args); i++ {
		switch arg := c.Args[i]; {
		case scriptFlag.Match(arg):
			i, scripted = i+1, true
		case arg == "" || strings.HasPrefix(arg, "-"):
		case !scripted:
			scripted = true
		default:
			files = append(files, arg)
		}
	}
	return files
}

// readFind takes a deleting find to remove everything under its folders, or the names it gives.
func (r *reader) readFind(c shell.Command) {
	if !slices.Contains(c.Args, "-delete") && valueOf(c, "-exec") != "rm" {
		return
	}
	first := slices.IndexFunc(c.Args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
	name := valueOf(c, "-name -iname")
	narrowed := c.Has("-empty", "-path", "-regex", "-mtime", "-mmin", "-newer", "-size", "-xtype", "-perm", "-user", "-not", "-ipath", "-wholename") || valueOf(c, "-type") == "l"
	for _, folder := range c.Args[:max(first, 0)] {
		if name != "" || !narrowed {
			r.write(true, r.join(folder, name))
		}
	}
}

// PatchedFiles returns the files that a unified diff or an apply_patch envelope names.
func PatchedFiles(patch string) []string {
	headers := []string{"--- a/", "+++ b/"}
	if strings.Contains(patch, "*** Begin Patch") {
		headers = []string{"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "}
	}
	var names []string
	for line := range strings.Lines(patch) {
		for _, header := range headers {
			if name, ok := strings.CutPrefix(line, header); ok {
				name, _, _ = strings.Cut(name, "\t")
				names = append(names, strings.TrimSpace(name))
			}
		}
	}
	return slices.Compact(names)
}
