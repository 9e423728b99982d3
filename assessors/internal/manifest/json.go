package manifest

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	jsonSection = rx.New(`^(?:\w*[dD]ependencies|overrides|resolutions|require|require-dev)$`)
	jsonVersion = rx.New(`^(?:[\^~<>= v]*\d[\w.*+-]*(?:[ |,]+[\^~<>= v-]*\d[\w.*+-]*)*|[*x]|latest|next|canary|dev-\S+|(?:workspace|catalog):.*)$`)
	jsonSource  = rx.New(`^(?:(?:git(?:\+\w+)?|github|gitlab|bitbucket|npm|file|link):|git@|https?://\S+(?:\.tgz|\.tar\.gz|\.git|/tarball/|#)|[\w-]+/[\w-]+(?:#\S+)?$)`)
	jsonSetting = rx.New(`^(?:version|name|node|npm|pnpm|yarn|bun|vscode|php|ext-.*|url|repository|homepage|bugs|funding|main|module|types|typings|browser|bin|import|require|default|directory|source|timeout|port|packageManager|description|license|type)$`)
	npmAlias    = rx.New(`^(npm:@?[^@]+)@(.*)`)
)

// jsonReader reads package.json and composer.json.
func jsonReader(ecosystem Ecosystem) reader {
	return func(_ *doc.File, side []*doc.Line) []Dependency {
		var found []Dependency
		var open []string
		for i, l := range side {
			if startsHunk(side, i) {
				open = nil
			}
			for c := cursor.Cursor(l.Code); c != ""; {
				switch kind, key, value := jsonToken(&c); {
				case kind == '}':
					open = open[:max(len(open)-1, 0)]
				case kind == '{':
					open = append(open, key)
				case kind == ':' && declares(open, key, value):
					d := jsonDependency(key, value)
					d.Ecosystem, d.Line = ecosystem, l
					found = append(found, d)
				}
			}
		}
		return found
	}
}

// jsonToken takes the next brace or pair of strings. Its kind is the brace, ':'
// for a pair, or 0 when there is none. An object's opening comes with its key.
func jsonToken(c *cursor.Cursor) (kind byte, key, value string) {
	for *c != "" {
		first := (*c)[0]
		*c = (*c)[1:]
		if first == '{' || first == '}' {
			return first, "", ""
		}
		if first != '"' {
			continue
		}
		pair := *c
		key = pair.Until(`"`)
		pair.Take(`"`)
		if pair.Space(); !pair.Take(":") {
			continue
		}
		if pair.Space(); pair.Take("{") {
			*c = pair
			return '{', key, ""
		}
		if end := stringEnd(string(pair)); end > 0 {
			*c = pair[end+1:]
			return ':', key, string(pair[1:end])
		}
	}
	return 0, "", ""
}

// stringEnd returns the offset of the quote that closes the string that text starts with, or 0.
func stringEnd(text string) int {
	for i := 1; i < len(text) && text[0] == '"'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return 0
}

// declares reports whether a pair is a dependency, given the objects seen to be open around it.
func declares(open []string, key, value string) bool {
	if len(open) > 0 {
		return jsonSection.Match(open[len(open)-1]) && key != "php" && !strings.HasPrefix(key, "ext-")
	}
	return !jsonSetting.Match(key) && (jsonVersion.Match(value) || jsonSource.Match(value))
}

func jsonDependency(name, value string) Dependency {
	d := Dependency{Name: name, Version: value}
	if m := npmAlias.Groups(value); m != nil {
		d.Source, d.Version = m[1], m[2]
	} else if jsonSource.Match(value) || strings.Contains(value, "://") {
		d.Source, d.Version, _ = strings.Cut(value, "#")
	}
	return d
}
