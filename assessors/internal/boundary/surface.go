package boundary

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// An offer lists what one line shows to the outside, such as the keys of a reply.
type offer func(l *doc.Line) []string

var anyText = rx.New(`\w`)

// surface is a kind that is crossed when something on offer goes and comes back nowhere
// in the change. Only the usual forms are read, so it is never vouched for.
func surface(name, names string, offerIn func(*doc.File) offer) *kind {
	return &kind{name: name, called: called(names), hint: anyText, sites: func(p *rule.Pass) []change.Site { return withdrawn(p, offerIn) }}
}

func everywhere(offered offer) func(*doc.File) offer {
	return func(*doc.File) offer { return offered }
}

func withdrawn(p *rule.Pass, offerIn func(*doc.File) offer) []change.Site {
	files := slices.DeleteFunc(slices.Clone(change.Views.Of(p)), func(v *change.View) bool { return !v.Role.Authored() || !v.IsProduct() })
	kept := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, v := range files {
			offered := offerIn(v.File)
			for _, l := range v.After() {
				for _, name := range offered(l) {
					names[name] = true
				}
			}
		}
		return names
	})
	var sites []change.Site
	for _, v := range files {
		// An edit of several lines may build the same thing in a form that is not read.
		reworked := v.Additions > v.Deletions || len(files) > 1 && v.Deletions > v.Additions+1
		offered := offerIn(v.File)
		for i := range v.Lines {
			l := &v.Lines[i]
			if l.Op != doc.Removed {
				continue
			}
			if gone := slices.DeleteFunc(offered(l), func(name string) bool { return kept()[name] }); len(gone) > 0 && v.IsNet(i) {
				sites = append(sites, change.Site{File: v.File, Line: l, Op: change.Any &^ change.Add, What: `no longer has "` + rule.Clip(gone[0], 40) + `"`, Unsure: reworked})
			}
		}
	}
	return sites
}

// captures returns what the pattern's groups hold at each match in a line.
func captures(pattern *rx.Pattern, l *doc.Line) (found []string) {
	for _, m := range pattern.AllGroups(l.Code[:min(len(l.Code), maxLine)]) {
		found = append(found, strings.TrimSpace(strings.Join(m[1:], "")))
	}
	return found
}

var (
	wireName       = rx.New(`(?:\bjson:|(?:JsonProperty(?:Name)?|Serial(?:ized)?Name)\(|serde\(rename = )"(\w+)`)
	replies        = rx.New(`\b(?:jsonify|JsonResponse|JSONResponse|json|JSON)\(|\brender json:`)
	replyKey       = rx.New(`[{,] *["']?(\w+)["']?(?::| *\})`)
	flagName       = rx.New(`(?:\bflag|Flags\(\))\.\w+\((?:&[\w.]+, )?"([\w-]+)|(?:add_argument|[oO]ption|\.on)\((?:["']-\w["']?, *["']?|["'])--([\w-]+)|\blong(?: = |\()"([\w-]+)`)
	elementText    = rx.New(`\w["'}]?>([^<>{}=]*\pL[^<>{}=]*)</`)
	translatedText = rx.New(`[:=] *["']([^"']+)["'],?$`)
	runtimeVersion = rx.New(`(?:requires-python|python_requires|^go |rust-version|"node":|<TargetFramework>|required_ruby_version|sourceCompatibility)\D{0,24}(\d[\d.]*)`)
)

func replyKeys(l *doc.Line) []string {
	if replies.Match(l.Bare) {
		return captures(replyKey, l)
	}
	return captures(wireName, l)
}

func flagNames(l *doc.Line) []string { return captures(flagName, l) }

func shownText(f *doc.File) offer {
	switch {
	case change.IsTranslation(f):
		return func(l *doc.Line) []string { return captures(translatedText, l) }
	case change.IsView(f):
		return func(l *doc.Line) []string { return captures(elementText, l) }
	}
	return func(*doc.Line) []string { return nil }
}

func runtimeVersions(l *doc.Line) []string { return captures(runtimeVersion, l) }
