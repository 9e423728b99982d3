package change

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const tableName = `["'\x60\[:\\]*([\w.]+(?:["\x60\]]\.["\x60\[]\w+)?)`

// The patterns read lower-case code.
var (
	sqlDefinition = rx.New(`\b(?:(?:create|alter|drop|rename) (?:or replace |unique |materialized |virtual |unlogged )*(?:table|index|view|type|trigger|sequence|schema)|(?:add|drop|alter|rename|modify) (?:column|constraint))\b`)
	sqlInString   = rx.New(`["'\x60]\s*(?:create|alter|drop|rename) |^\s*(?:create|alter|drop|add|rename) `)
	ormDefinition = rx.New(`\b(?:(?:create|drop|alter|change|rename)_?table|(?:add|drop|remove|rename|alter|change)_?(?:column|index|reference|foreign_?key|constraint|timestamps)\w*|create_?index|batch_alter_table)\b|migrations\.(?:add|remove|alter|rename|create|delete)\w+|schema(?:::|\.)(?:create|table|drop|rename)|\b(?:create|alter|drop) table\(`)
	modelField    = rx.New(`= *(?:models\.(?:\w+field|foreignkey)|(?:\w+\.)?column|mapped_column)\(|@(?:primarygenerated|primary|join)?column\b|\bgorm:"|\b(?:pg|mysql|sqlite)table\(`)
	sqlData       = rx.New(`^\s*(?:insert into|update|delete from|select|with)\b`)
	schemaPath    = rx.New(`\.prisma$|(?:^|/)(?:db/)?(?:schema\.(?:rb|sql)|structure\.sql)$|\.dbml$|(?:^|/)(?:db|database|drizzle)/schema\.[jt]s$|(?:^|/)(?:schema|ddl)/.*\.sql$`)

	subjects = []*rx.Pattern{
		rx.New(`\b(?:index|trigger)\b.*?\bon (?:only )?` + tableName),
		rx.New(`\b(?:create|alter|drop|rename) (?:\w+ )*?(?:table|view) (?:if (?:not )?exists )?(?:only )?` + tableName),
		rx.New(`\b(?:model_name|table_?name|__tablename__|table) *[=:] *["']([\w.]+)`),
		rx.New(`\bop\.create_(?:index|foreign_key|\w+_constraint)\( *[^,]+, *["']([\w.]+)`),
		rx.New(`(?:table|column\w*|index|reference|foreign_?key|constraint|timestamps|schema(?:::|\.)\w+|model)(?:\( *| +)(?:name *[=:] *)?["':]([\w.]+)`),
	}
	modelName = rx.New(`^\s*(?:export |public |data )*(?:model|class|type) (\w+)`)
)

// Schema returns the changes to a database schema: SQL, migrations and ORM
// models. A site's name is its table, when that can be seen.
var Schema = rule.NewMemo(func(p *rule.Pass) []Site {
	var sites []Site
	for _, v := range Views.Of(p) {
		if !IsTest(v.File) && !v.Lang.IsProse() && v.Role != doc.RoleVendored && v.Role != doc.RoleLockfile && !p.Cancelled() {
			sites = append(sites, schemaOf(v)...)
		}
	}
	return sites
})

// A schemaReader follows one file's statements, remembering which table they are about.
type schemaReader struct {
	file *doc.File
	// dedicated is true for a file that holds nothing but schema.
	dedicated bool
	// defining is true inside a statement that defines a table.
	defining bool
	table    string
}

func schemaOf(v *View) []Site {
	f := v.File
	r := schemaReader{file: f, dedicated: schemaPath.Match(lowerPath(f))}
	var sites []Site
	seen := map[string]bool{}
	for _, h := range f.Hunks {
		if !r.dedicated && !mayDefine(h.Section, f.Lines[h.Start:h.End]) {
			continue
		}
		r.table, r.defining = "", false
		r.follow(strings.ToLower(h.Section), "")
		for i := h.Start; i < h.End; i++ {
			l := &f.Lines[i]
			if r.read(i) && !seen[r.table] && v.IsNet(i) {
				seen[r.table] = true
				sites = append(sites, r.site(l))
			}
		}
	}
	if len(sites) == 0 && f.Role == doc.RoleMigration && len(v.Net(doc.Added))+len(v.Net(doc.Removed)) > 0 {
		s := OfFile(f)
		s.Unsure, s.What = true, "is a migration with no schema statement that could be recognised"
		sites = append(sites, s)
	}
	return sites
}

// definitions are what a line of a schema matches, or follows, outside a dedicated file.
var definitions = rx.NewSet(sqlDefinition, ormDefinition, modelField)

// mayDefine reports whether a hunk matches one of the definitions before its changes end.
func mayDefine(section string, lines []doc.Line) bool {
	for len(lines) > 0 && lines[len(lines)-1].Op == doc.Context {
		lines = lines[:len(lines)-1]
	}
	for i := range lines {
		if definitions.Candidates(lines[i].Code) != 0 && definitions.Matching(lowerCode(&lines[i])) != 0 {
			return true
		}
	}
	return definitions.Candidates(section) != 0
}

var unquoted = strings.NewReplacer(`"`, "", "`", "", "[", "", "]", "")

func (r *schemaReader) site(l *doc.Line) Site {
	s := Site{File: r.file, Line: l, Op: opOf(l) | Edit, Name: r.table, What: "changes the database schema"}
	if r.table != "" {
		s.What = "changes the schema of " + r.table
	}
	if code := strings.ToLower(l.Code); strings.Contains(code, "drop") || strings.Contains(code, "remove") {
		s.Op = Remove | Edit
	} else if strings.Contains(code, "rename") {
		s.Op = Rename | Edit
	}
	return s
}

// read takes in line i and reports whether it is part of a schema.
func (r *schemaReader) read(i int) bool {
	code := lowerCode(&r.file.Lines[i])
	if code == "" {
		return false
	}
	if r.opens(code) {
		// The table may be named a few lines into the statement.
		ahead := code
		for j, n := r.file.Next(i), 0; j >= 0 && n < 3 && !strings.Contains(ahead, ";"); j, n = r.file.Next(j), n+1 {
			ahead += " " + lowerCode(&r.file.Lines[j])
		}
		r.follow(code, ahead)
	} else if m := modelName.Groups(code); m != nil && r.file.Role != doc.RoleMigration {
		r.table = m[1]
	}
	inside := r.defining && !sqlData.Match(code)
	r.defining = inside && !r.ends(code)
	return inside || r.dedicated && len(code) > 1 || modelField.Match(code)
}

func (r *schemaReader) opens(code string) bool {
	if r.file.Lang == doc.SQL || r.file.Role == doc.RoleMigration || r.dedicated {
		return sqlDefinition.Match(code) || ormDefinition.Match(code)
	}
	// Elsewhere the words may be a message, or a method of a spreadsheet or a data frame.
	isSQL := sqlDefinition.Match(code) && sqlInString.Match(code)
	return isSQL || strings.Contains(code, "schema.") && ormDefinition.Match(code) && strings.Contains(code, "table(")
}

// follow notes the statement that code opens, looking for its table in ahead too.
func (r *schemaReader) follow(code, ahead string) {
	r.defining = sqlDefinition.Match(code) || ormDefinition.Match(code)
	for _, text := range []string{code, ahead} {
		for _, subject := range subjects {
			if !r.defining {
				break
			}
			if m := subject.Groups(text); m != nil {
				r.table = unquoted.Replace(m[1])
				return
			}
		}
	}
	if m := modelName.Groups(code); m != nil && r.file.Role != doc.RoleMigration {
		r.table = m[1]
	}
}

func (r *schemaReader) ends(code string) bool {
	if r.file.Lang == doc.SQL {
		return strings.HasSuffix(code, ";")
	}
	return code == "end" || strings.HasPrefix(code, ")") || strings.HasPrefix(code, "}") ||
		r.file.Role != doc.RoleMigration && !strings.HasSuffix(code, "(") && !strings.HasSuffix(code, ",")
}

func lowerCode(l *doc.Line) string {
	return strings.ToLower(strings.TrimSpace(l.Code[:min(len(l.Code), maxLine)]))
}
