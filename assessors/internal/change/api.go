package change

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/symbols"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	privatePath  = rx.New(`(?:^|/)(?:internal|_?examples?|samples?|scripts|benchmarks?|docs?|cmd)/|(?:^|/)_[a-z]\w*\.py$|(?:^|/)main\.go$`)
	examplePath  = rx.New(`(?:^|/)(?:_?examples?|samples?|docs?)/`)
	contractPath = rx.New(`\.(?:proto|graphql|gql|thrift|wsdl)$|(?:openapi|swagger)[\w.-]*\.(?:ya?ml|json)$`)
	exportList   = rx.New(`^\s*(?:export (?:type )?[{*]|module\.exports\b|exports\.\w+ *=|__all__\b|pub use )`)
	route        = rx.New(`(?:\b(?:app|router|r|mux|e|g|api|server|bp|blueprint|http|route|routes|group|v\d)(?:\.|::)(?i:get|post|put|patch|delete|route|handle|handlefunc|map\w+)\(|@(?:Get|Post|Put|Patch|Delete|Request)(?:Mapping)?\(|\[(?:Http\w+|Route)\(|^\s*(?:get|post|put|patch|delete) )(?:\w+ ?= ?)?["'\x60]((?:[A-Z]+ )?/[^"'\x60]*)`)
)

// Declarations returns the declarations that the product's code adds, removes
// or gives another signature, public or not.
var Declarations = rule.NewMemo(func(p *rule.Pass) []Site {
	return compareDeclarations(declarationsBySide(p, false))
})

// API returns the changes to what other code can use: public declarations,
// routes and interface definitions.
var API = rule.NewMemo(func(p *rule.Pass) []Site {
	sites := compareDeclarations(declarationsBySide(p, true))
	for _, v := range Views.Of(p) {
		if contractPath.Match(lowerPath(v.File)) && !IsTest(v.File) && v.ChangesCode() {
			s := v.Site()
			s.What, s.Benign = "changes an interface definition", len(v.Net(doc.Removed)) == 0
			if len(v.Net(doc.Removed)) > len(v.Net(doc.Added)) {
				s.Op |= Remove
			}
			sites = append(sites, s)
		}
	}
	for _, s := range Matching(p, exportList, Remove) {
		s.What, s.Unsure = "changes a list of exports", true
		sites = append(sites, s)
	}
	return append(sites, Routes.Of(p)...)
})

// Routes returns the HTTP routes that are added or removed.
var Routes = rule.NewMemo(func(p *rule.Pass) []Site {
	all := Keep(Matching(p, route, Add|Remove), func(s Site) bool { return !examplePath.Match(lowerPath(s.File)) })
	ops := map[string]Op{}
	for i := range all {
		all[i].Name = route.Groups(all[i].Line.Code)[1]
		ops[all[i].Name] |= all[i].Op
	}
	sites := Keep(all, func(s Site) bool { return ops[s.Name] == s.Op })
	for i := range sites {
		s := &sites[i]
		s.What, s.Benign = verbOf(s.Op)+" the route "+s.Name, s.Op == Add
	}
	return sites
})

// Matching returns the lines of the product's code that match a pattern outside
// strings and comments, and that the change adds or removes as ops asks.
func Matching(p *rule.Pass, pattern *rx.Pattern, ops Op) []Site {
	var sites []Site
	for _, v := range Views.Of(p) {
		if v.Role != doc.RoleSource || p.Cancelled() {
			continue
		}
		for _, op := range [...]doc.Op{doc.Added, doc.Removed} {
			for i := range v.Lines {
				l := &v.Lines[i]
				if l.Op != op || opOf(l)&ops == 0 {
					continue
				}
				if at := pattern.Index(l.Code[:min(len(l.Code), maxLine)]); at != nil && v.IsNet(i) && l.Bare[at[0]] == l.Code[at[0]] {
					sites = append(sites, Site{File: v.File, Line: l, Op: opOf(l), What: verbOf(opOf(l)) + " " + rule.Clip(strings.Trim(l.Code[at[0]:at[1]], " \t(:"), 40)})
				}
			}
		}
	}
	return sites
}

func verbOf(op Op) string {
	if op == Remove {
		return "removes"
	}
	return "adds"
}

type placedDecl struct {
	*symbols.Decl
	file *doc.File
}

func (d placedDecl) site(op Op, what string) Site {
	name := strings.TrimPrefix(d.Owner+"."+d.Name, ".")
	return Site{File: d.file, Line: d.Line, Op: op, Name: name, What: what + " " + name, Benign: op == Add}
}

// compareDeclarations pairs the two sides by name across files, so that a declaration which only moves is no change.
func compareDeclarations(before, after []placedDecl) []Site {
	type form struct{ name, signature string }
	count := make(map[form]int, len(before))
	for _, d := range before {
		count[form{d.Name, d.Signature}]++
	}
	added := map[string][]placedDecl{}
	after = slices.DeleteFunc(after, func(d placedDecl) bool {
		count[form{d.Name, d.Signature}]--
		return count[form{d.Name, d.Signature}] >= 0
	})
	for _, d := range after {
		added[d.Name] = append(added[d.Name], d)
	}
	var sites []Site
	paired := map[*symbols.Decl]bool{}
	for _, old := range before {
		if count[form{old.Name, old.Signature}] <= 0 || old.Line.Op == doc.Context && len(added[old.Name]) == 0 {
			continue
		}
		count[form{old.Name, old.Signature}]--
		if len(added[old.Name]) == 0 {
			sites = append(sites, old.site(Remove|Rename, "removes or renames"))
			continue
		}
		d := added[old.Name][0]
		added[old.Name], paired[d.Decl] = added[old.Name][1:], true
		s := d.site(Edit, "changes the signature of")
		s.Benign = symbols.Extends(old.Signature, d.Signature)
		// A type may be widened, and a value annotated, without any caller noticing.
		s.Unsure = d.Kind == symbols.Type || d.Kind == symbols.Value || onlyAnnotated(old.Signature, d.Signature, d.file.Lang)
		sites = append(sites, s)
	}
	for _, d := range after {
		if !paired[d.Decl] && d.Line.Op == doc.Added {
			sites = append(sites, d.site(Add, "adds"))
		}
	}
	return sites
}

var annotation = rx.New(`:[\w.|]+(?:\[[^=]*?\]+)?|->.*$`)

// onlyAnnotated reports whether two Python signatures differ only in their type hints.
func onlyAnnotated(before, after string, lang doc.Lang) bool {
	return lang == doc.Python && annotation.Replace(before, "") == annotation.Replace(after, "")
}

func declarationsBySide(p *rule.Pass, onlyPublic bool) (before, after []placedDecl) {
	pick := func(into []placedDecl, f *doc.File, decls []*symbols.Decl) []placedDecl {
		for _, d := range decls {
			if d.Public || !onlyPublic {
				into = append(into, placedDecl{d, f})
			}
		}
		return into
	}
	for _, v := range Views.Of(p) {
		if v.Role == doc.RoleSource && (!onlyPublic || !privatePath.Match(lowerPath(v.File))) && !p.Cancelled() {
			before, after = pick(before, v.File, v.Outline().Before), pick(after, v.File, v.Outline().After)
		}
	}
	return before, after
}
