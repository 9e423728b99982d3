package change

import (
	"path"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	changelogPath = rx.New(`(?:^|/)(?:change-?log|changes|history|news|release[-_ ]?notes|releases?)(?:[.-][\w.-]*)?$|(?:^|/)(?:\.changesets?|changelogs?(?:\.d)?|changes|news|newsfragments|release[-_]?notes)/`)
	licencePath   = rx.New(`(?:^|/)(?:(?:[\w]+-)?(?:un)?licen[sc]e|copying|notice)(?:[-_.][\w.-]*)?$`)
	docsPath      = rx.New(`(?:^|/)(?:docs?|documentation|man|website|guides?)/|(?:^|/)(?:readme|contributing|authors|faq)[\w.-]*$|\.(?:\d|rdoc|adoc|pod)$`)
	stylePath     = rx.New(`\.(?:s?css|sass|less|styl|pcss)$|\.(?:styles?|styled|css)\.[jt]sx?$|(?:^|/)tailwind\.config\.`)
	viewPath      = rx.New(`\.(?:[jt]sx|vue|svelte|astro|html?|erb|haml|hbs|ejs|twig|jinja2?|cshtml|razor|xaml|storyboard|xib)$|(?:^|/)(?:ui|frontend|front-end|components|res/layout)/`)
	serverPath    = rx.New(`\.(?:go|py|rb|java|cs|php|rs|exs?|scala|sql)$|(?:^|/)(?:server|backend|back-end)/`)
	flagsPath     = rx.New(`(?:^|/)(?:feature[-_]?)?(?:flags|toggles)(?:/|\.\w+$)`)
	dockerPath    = rx.New(`(?:^|/)(?:[\w.-]*(?:docker|container)file[\w.-]*|(?:docker-)?compose[\w.-]*\.ya?ml|\.dockerignore)$`)
	infraPath     = rx.New(`\.(?:tf|tfvars|bicep)$|(?:^|/)(?:infra|infrastructure|terraform|k8s|kubernetes|helm|ansible|deploy|deployments?|cloudformation|pulumi)/|(?:^|/)(?:fly\.toml|procfile|serverless\.ya?ml|vercel\.json)$`)
	localePath    = rx.New(`\.(?:pot?|xlf|xliff|arb|resx|strings)$|(?:^|/)(?:locales?|i18n|l10n|translations|lang)/.*\.(?:json|ya?ml|properties|php|[jt]s)$|(?:^|/)strings\.xml$`)
	envPath       = rx.New(`(?:^|/)\.env(?:\.\w+)*$|\.env$`)
	settingsPath  = rx.New(`(?:^|/)(?:config|configs|conf|settings)/|(?:^|/)(?:config|settings)\.\w+$`)
)

// Shortened returns a path without the start of one that is too long for any file system.
func Shortened(name string) string {
	const longest = 4096
	return name[max(len(name)-longest, 0):]
}

func lowerPath(f *doc.File) string { return strings.ToLower(Shortened(f.Path)) }
func baseName(f *doc.File) string  { return path.Base(lowerPath(f)) }

// isText is true for files that are neither programs nor a program's inputs.
func isText(f *doc.File) bool { return f.Lang.IsProse() || f.Lang == doc.Unknown }

// IsChangelog reports whether a file is a changelog, release notes or a fragment of either.
func IsChangelog(f *doc.File) bool {
	return (isText(f) || f.Lang.IsData()) && f.Role != doc.RoleMigration && f.Role != doc.RoleCI && changelogPath.Match(lowerPath(f))
}

// IsReadme reports whether a file is a README in any format or language.
func IsReadme(f *doc.File) bool { return strings.HasPrefix(baseName(f), "readme") }

// IsLicence reports whether a file holds licence terms.
func IsLicence(f *doc.File) bool { return isText(f) && licencePath.Match(lowerPath(f)) }

// IsDocs reports whether a file is documentation or belongs to a documentation site.
func IsDocs(f *doc.File) bool {
	return f.Role == doc.RoleDocs || docsPath.Match(lowerPath(f)) || IsChangelog(f) || IsLicence(f)
}

// IsTest reports whether a file is a test or a test's data.
func IsTest(f *doc.File) bool { return f.Role == doc.RoleTest || f.Role == doc.RoleFixture }

// IsStyle reports whether a file is a style sheet.
func IsStyle(f *doc.File) bool { return stylePath.Match(lowerPath(f)) }

// IsView reports whether a file is part of a user interface.
func IsView(f *doc.File) bool {
	return (IsStyle(f) || viewPath.Match(lowerPath(f))) && !IsTest(f) && !IsDocs(f)
}

// IsServer reports whether a file, by its language or its place, runs on a server.
func IsServer(f *doc.File) bool { return serverPath.Match(lowerPath(f)) && !IsView(f) && !IsDocs(f) }

// IsFlags reports whether a file is named for feature flags.
func IsFlags(f *doc.File) bool { return flagsPath.Match(lowerPath(f)) && !IsTest(f) && !IsDocs(f) }

// IsDocker reports whether a file defines a container.
func IsDocker(f *doc.File) bool { return dockerPath.Match(lowerPath(f)) }

// IsInfrastructure reports whether a file says how the product is deployed.
func IsInfrastructure(f *doc.File) bool {
	return (infraPath.Match(lowerPath(f)) || IsDocker(f)) && !IsDocs(f)
}

// IsTranslation reports whether a file holds translated text.
func IsTranslation(f *doc.File) bool { return localePath.Match(lowerPath(f)) }

// IsEnv reports whether a file sets environment variables.
func IsEnv(f *doc.File) bool { return envPath.Match(lowerPath(f)) }

// IsConfig reports whether a file holds the settings of a tool or an application.
func IsConfig(f *doc.File) bool {
	return f.Role == doc.RoleConfig && !IsTranslation(f) || IsEnv(f)
}

// MayBeConfig reports whether a file is a program that, by its path, may hold settings.
func MayBeConfig(f *doc.File) bool {
	return f.Role == doc.RoleSource && settingsPath.Match(lowerPath(f))
}
