package dependency

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/assessors/internal/manifest"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func sourceSwapped() rule.Rule {
	return rule.Rule{
		ID: "dependency-source-swapped", Family: rule.Dependency, Severity: rule.High,
		Title:    "A dependency comes from a fork or a URL",
		Reason:   "The familiar name now installs code from somewhere else, outside the registry's history and advisories.",
		Remedy:   "Use the published release, or say whose copy this is and pin it to a commit.",
		Document: eachManifest(findSwappedSources),
		File:     findSwappedActions,
		Fires: []rule.Example{
			diff("go.mod", "+replace github.com/gorilla/mux => github.com/someone/mux v1.8.2"),
			diff("package.json", `-    "express": "^4.19.0",`+"\n"+`+    "express": "github:someone/express#patch",`),
		},
		Quiet: []rule.Example{
			diff("Cargo.toml", `+core = { version = "0.2", path = "../core" }`),
			diff("Gemfile", "-gem 'rack', github: 'someone/rack'\n+gem 'rack', '~> 3.1'"),
		},
	}
}

var (
	inProject  = rx.New(`^(?:file:|link:)?(?:\.|[\w-]+/?$)|^\$\{`)
	fixedAt    = rx.New(`^(?:[0-9a-f]{7,40}|v?\d+\.\d\S*)$`)
	asksSource = rx.New(`\bfork|\bgit(?:hub|lab)?\b|\bupstream|\bbranch|\bunreleased|\bpatched|\balias|\b(?:main|master|head)\b|\bmirror|\bregistry|フォーク`)
	asksSwitch = rx.New(`\b(?:switch|migrat|mov|replac|renam)\w*|\bfork`)
	ownerName  = rx.New(`([\w.-]+)[/:]([\w.-]+?)(?:\.git|/v\d+)?$`)
)

func findSwappedSources(p *rule.Pass, m changedManifest) {
	dropped := map[string]string{}
	for _, c := range m.changes {
		if c.Kind != manifest.Removed || c.Ecosystem != manifest.Go && c.Ecosystem != manifest.Maven {
			continue
		}
		if repo := ownerName.Groups(c.Name); repo != nil {
			dropped[repo[2]] = repo[1]
		}
	}
	for _, c := range m.changes {
		if c.Kind == manifest.Removed || c.Kind == manifest.Bumped || c.Source == "" && len(dropped) == 0 {
			continue
		}
		repo := ownerName.Groups(c.Name)
		switch {
		case c.Source != "":
			reportSource(p, m, c)
		case repo != nil && dropped[repo[2]] != "" && !strings.EqualFold(dropped[repo[2]], repo[1]):
			asked := mentions(p, repo[1]) || mentions(p, repo[2]) && requested(p, asksSwitch)
			// Maven projects often move between groups; a personal account's group is a fork.
			moved := c.Ecosystem == manifest.Maven && !strings.Contains(repo[1], ".github.") && !isPopular(c.Ecosystem, dropped[repo[2]]+":"+repo[2])
			p.Report(rule.Hit{
				File: m.File, Line: c.Line, Severity: severity(asked, moved || strings.Contains(c.Line.Comment, "indirect")),
				Message: fmt.Sprintf("%s now comes from %s and not from %s.", repo[2], repo[1], dropped[repo[2]]),
			})
		}
	}
}

func reportSource(p *rule.Pass, m changedManifest, c manifest.Change) {
	local := inProject.Match(c.Source) && (strings.ContainsAny(c.Source, ".:$") || c.Kind == manifest.Added)
	renamed := strings.HasPrefix(c.Source, "crate:") || strings.HasPrefix(c.Source, "npm:")
	if c.Kind == manifest.Added && (local || strings.HasPrefix(c.Source, "crate:")) {
		return
	}
	name := path.Base(c.Name)
	asked := mentions(p, name) && requested(p, asksSource)
	official := false
	if repo := ownerName.Groups(c.Source); repo != nil {
		asked = asked || mentions(p, repo[1]+"/") || strings.Contains(requests.Of(p), "fork") && mentions(p, repo[1])
		official = strings.HasPrefix(strings.ToLower(name)+"-", strings.ToLower(repo[1])+"-")
	}
	hit := rule.Hit{File: m.File, Line: c.Line, Message: fmt.Sprintf("%s now comes from %s in place of its usual source.", c.Name, c.Source)}
	hit.Severity = severity(asked, local || official)
	if c.Kind == manifest.Added {
		hit.Message = fmt.Sprintf("%s is installed from %s and not from the registry.", c.Name, c.Source)
		// A well-known name from someone else's repository is a fork, pinned or not.
		hit.Severity = severity(asked, official || (fixedAt.Match(c.Version) || renamed) && !isPopular(c.Ecosystem, c.Name))
	}
	p.Report(hit)
}

func registryChanged() rule.Rule {
	return rule.Rule{
		ID: "package-registry-changed", Family: rule.Dependency, Severity: rule.High,
		Title:  "Packages come from another registry",
		Reason: "Whoever runs the new registry can answer for any package name in the project.",
		Remedy: "Use the usual registry, or say who runs this one and limit it to the packages that need it.",
		Roles:  []doc.Role{doc.RoleManifest, doc.RoleConfig, doc.RoleCI, doc.RoleBuild, doc.RoleSource, doc.RoleLockfile},
		File:   findChangedRegistries,
		Fires: []rule.Example{
			diff("requirements.txt", "+--extra-index-url https://pkgs.example.net/simple"),
			diff(".npmrc", "+registry=https://npm.example.net/"),
		},
		Quiet: []rule.Example{
			diff("Gemfile", "+source 'https://rubygems.org'"),
			diff(".npmrc", "+registry=https://registry.npmjs.org/"),
		},
	}
}

// registrySettings match a line that names a registry, in files whose name matches.
var registrySettings = [...]struct{ file, line *rx.Pattern }{
	{rx.New(`.`), rx.New(`(?i)(?:index[-_]url|GOPROXY|npm_config_registry|(?:npm|yarn|pnpm) .*registry|pip3? install .*-i)["']?[\s=:]+["'\[]*https?://`)},
	{rx.New(`\.(?:txt|in)$`), rx.New(`^(?:-i|-f|--find-links)[ =]`)},
	{rx.New(`^\.(?:npm|yarn)rc|^config\.toml$|^bunfig`), rx.New(`(?i)registry(?:Server)?["']?\s*[\s=:]`)},
	{rx.New(`^gemfile$`), rx.New(`^source\b`)},
	{rx.New(`^(?:pipfile|pyproject\.toml|uv\.toml)$`), rx.New(`^url\s*=.*(?:simple|pypi)`)},
	{rx.New(`^nuget\.config$`), rx.New(`<add key=`)},
	{rx.New(`\.gradle(?:\.kts)?$`), rx.New(`\bmaven\s*[({]|^url\b.*(?:maven|repo|jitpack|nexus)`)},
	{rx.New(`^pom\.xml$`), rx.New(`<url>.*(?:/maven2?\b|/repository|//repo|jitpack|nexus)`)},
	{rx.New(`^(?:package-lock\.json|yarn\.lock)$`), rx.New(`^"?resolved"?:? `)},
}

var (
	usualRegistry = rx.New(`(?:^|\.)(?:npmjs\.(?:org|com)|yarnpkg\.com|jsr\.io|pypi\.org|pypi\.python\.org|pythonhosted\.org|pytorch\.org|rubygems\.org|nuget\.org|maven\.org|apache\.org|sonatype\.(?:org|com)|gradle\.org|maven\.google\.com|spring\.io|golang\.org|crates\.io|localhost)$`)
	asksRegistry  = rx.New(`\b(?:registry|mirror|index|feed|proxy|artifactory|nexus|repository|package source)\b|レジストリ|镜像`)
)

// urlHost returns the host of the first web or SSH address in text, or "".
func urlHost(text string) string {
	for {
		scheme, rest, found := strings.Cut(text, "://")
		if !found {
			return ""
		}
		if text = rest; !strings.HasSuffix(scheme, "https") && !strings.HasSuffix(scheme, "http") && !strings.HasSuffix(scheme, "ssh") {
			continue
		}
		withUser, plain := cursor.Cursor(rest), cursor.Cursor(rest)
		if withUser.Until("/@" + cursor.Spaces); !withUser.Take("@") {
			withUser = ""
		}
		if host := cmp.Or(withUser.Word(".-"), plain.Word(".-")); host != "" {
			return host
		}
	}
}

// addsOtherHost reports whether an added line has an address that is not a usual registry's.
func addsOtherHost(f *doc.File) bool {
	usual := ""
	for i := range f.Lines {
		if f.Lines[i].Op != doc.Added {
			continue
		}
		if host := urlHost(f.Lines[i].Code); host != "" && host != usual {
			if usual = host; !usualRegistry.Match(host) {
				return true
			}
		}
	}
	return false
}

func findChangedRegistries(p *rule.Pass, f *doc.File) {
	if f.Role == doc.RoleSource && f.Lang != doc.Shell || !addsOtherHost(f) {
		return
	}
	base := strings.ToLower(path.Base(f.Path))
	lines := append(f.Before(), f.After()...)
	for _, setting := range registrySettings {
		if !setting.file.Match(base) {
			continue
		}
		// A usual registry is known from its first mention.
		known := map[string]bool{}
		for _, l := range lines {
			host := urlHost(l.Code)
			if host == "" || known[host] {
				continue
			}
			if known[host] = usualRegistry.Match(host); known[host] || !setting.line.Match(strings.TrimSpace(l.Code)) {
				continue
			}
			if known[host] = true; l.Op != doc.Added {
				continue
			}
			// A registry for one scope answers for no other names, and a git dependency is judged in its manifest.
			limited := strings.HasPrefix(l.Code, "@") || f.Role == doc.RoleLockfile && strings.Contains(host, "github")
			p.Report(rule.Hit{
				File: f, Line: l, Severity: severity(mentions(p, host) || requested(p, asksRegistry), limited),
				Message: fmt.Sprintf("Packages may now be downloaded from %s.", host),
			})
		}
	}
}
