package doc

import (
	"path"
	"strings"
	"sync"
)

// Lang is the language a file is written in.
type Lang string

// The languages that are told apart. JavaScript covers TypeScript and JSX, and
// C covers C++ and Objective-C.
const (
	Unknown    Lang = ""
	Go         Lang = "go"
	JavaScript Lang = "javascript"
	Python     Lang = "python"
	Java       Lang = "java"
	Kotlin     Lang = "kotlin"
	Groovy     Lang = "groovy"
	Scala      Lang = "scala"
	Rust       Lang = "rust"
	CSharp     Lang = "csharp"
	Ruby       Lang = "ruby"
	SQL        Lang = "sql"
	Shell      Lang = "shell"
	PowerShell Lang = "powershell"
	C          Lang = "c"
	PHP        Lang = "php"
	Swift      Lang = "swift"
	Dart       Lang = "dart"
	Make       Lang = "make"
	Docker     Lang = "dockerfile"
	HCL        Lang = "hcl"
	YAML       Lang = "yaml"
	TOML       Lang = "toml"
	JSON       Lang = "json"
	INI        Lang = "ini"
	XML        Lang = "xml"
	HTML       Lang = "html"
	CSS        Lang = "css"
	Markdown   Lang = "markdown"
	Text       Lang = "text"
)

// IsProse reports whether the language is written for people to read.
func (l Lang) IsProse() bool { return l == Markdown || l == Text }

// IsData reports whether the language holds settings or markup and not statements.
func (l Lang) IsData() bool {
	return l == YAML || l == TOML || l == JSON || l == INI || l == XML || l == HTML || l == CSS
}

func (l Lang) isProgram() bool { return l != Unknown && !l.IsProse() && !l.IsData() }

func langOfPath(name string) Lang {
	base := strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
	if lang := langOfName(base); lang != Unknown {
		return lang
	}
	return langOfExtension(strings.TrimPrefix(path.Ext(base), "."))
}

func langOfName(base string) Lang {
	switch base {
	case "makefile", "gnumakefile", "justfile", ".justfile":
		return Make
	case "gemfile", "rakefile", "podfile", "guardfile", "fastfile", "vagrantfile", ".simplecov":
		return Ruby
	case "jenkinsfile":
		return Groovy
	case "pipfile":
		return TOML
	case "go.mod", "go.work":
		return Go
	case ".coveragerc", ".flake8", ".pylintrc", "pylintrc", ".npmrc", ".editorconfig", ".rspec", "codeowners", ".env", "cmakelists.txt":
		return INI
	case ".eslintrc", ".babelrc", ".prettierrc", ".nycrc", ".c8rc", ".mocharc", ".stylelintrc":
		return JSON
	case ".bashrc", ".zshrc", ".profile", ".envrc", "gradlew", "mvnw":
		return Shell
	case "readme", "license", "licence", "copying", "notice", "authors", "changelog", "changes", "news", "unlicense", "license-mit", "license-apache":
		return Text
	}
	switch {
	case hasAnyPrefix(base, "dockerfile", "containerfile") && langOfExtension(strings.TrimPrefix(path.Ext(base), ".")) == Unknown:
		return Docker
	case strings.HasPrefix(base, ".env."), base != "" && base[0] == '.' && strings.HasSuffix(base, "ignore"), isRequirementsName(base):
		return INI
	}
	return Unknown
}

func isRequirementsName(base string) bool {
	return hasAnySuffix(base, ".txt", ".in") && (strings.Contains(base, "requirements") || strings.HasPrefix(base, "constraints"))
}

var extensions = [...]struct {
	lang Lang
	list string
}{
	{Go, "go"},
	{JavaScript, "js jsx mjs cjs ts tsx mts cts vue svelte astro"},
	{Python, "py pyi pyx bzl"},
	{Java, "java"},
	{Kotlin, "kt kts"},
	{Groovy, "groovy gradle"},
	{Scala, "scala sbt"},
	{Rust, "rs"},
	{CSharp, "cs csx cake"},
	{Ruby, "rb rake gemspec ru"},
	{SQL, "sql psql ddl"},
	{Shell, "sh bash zsh ksh fish bats"},
	{PowerShell, "ps1 psm1"},
	{C, "c h cc cpp cxx hpp hh m mm proto prisma"},
	{PHP, "php"},
	{Swift, "swift"},
	{Dart, "dart"},
	{Make, "mk"},
	{Docker, "dockerfile"},
	{HCL, "tf tfvars hcl"},
	{YAML, "yml yaml"},
	{TOML, "toml"},
	{JSON, "json jsonc json5 jsonl ipynb"},
	{INI, "ini cfg conf properties env cmake"},
	{XML, "xml csproj fsproj vbproj props targets nuspec config runsettings ruleset plist svg xaml resx"},
	{HTML, "html htm xhtml erb ejs hbs jinja j2 cshtml razor tmpl"},
	{CSS, "css scss sass less"},
	{Markdown, "md markdown mdx mdc"},
	{Text, "txt rst adoc asciidoc rdoc org text"},
}

var langByExtension = sync.OnceValue(func() map[string]Lang {
	langs := make(map[string]Lang, 4*len(extensions))
	for _, e := range extensions {
		for ext := range strings.FieldsSeq(e.list) {
			langs[ext] = e.lang
		}
	}
	return langs
})

func langOfExtension(ext string) Lang { return langByExtension()[ext] }

// langOfFile falls back on the content when the name has no extension to go by.
func langOfFile(f *File) Lang {
	lang := langOfPath(f.Path)
	if lang == Text && strings.HasSuffix(f.Path, ".txt") && strings.HasSuffix(path.Dir(f.Path), "requirements") {
		return INI
	}
	if lang != Unknown || path.Ext(f.Path) != "" {
		return lang
	}
	if strings.Contains("/"+f.Path, "/.husky/") || strings.Contains(f.Path, "githooks/") {
		return Shell
	}
	var head strings.Builder
	for _, l := range f.Lines[:min(len(f.Lines), guessLines)] {
		head.WriteString(l.Text)
		head.WriteByte('\n')
	}
	return guessLang(head.String())
}
