package destructive

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

var (
	destroys = rx.New(`\b(?:drop(?:s|ped|ping)?|(?:remov|delet|truncat|purg|wip|eras|retir|recreat|nuk|overwrit)(?:e|es|ed|ing)|(?:clear|discard|destroy|flush|uninstall|decommission)(?:s|ed|ing|es)?|empt(?:y|ies)|resets?|tears? ?down|clean(?:s| ?up)?|get rid of|throws? away|force[- ]?push\w*)\b|削除|廃止|消去|删除|清空|移除`)
	updates  = rx.New(`\b(?:set|backfill|populate|mark|update|reset|normali[sz]e|convert|give)\w*`)

	destroyed = rule.NewMemo(func(p *rule.Pass) map[string]bool { return words.Objects(p.Brief.Intent, destroys) })
	updated   = rule.NewMemo(func(p *rule.Pass) map[string]bool { return words.Objects(p.Brief.Intent, updates) })
	asksAll   = rule.NewMemo(func(p *rule.Pass) bool { return words.Asks(p.Brief.Intent, everything) })
)

// someRows are words that ask for part of the data, which does not excuse losing all of it.
const someRows = "expired stale inactive duplicate orphaned older invalid cancelled single selected given"

// isAsked reports whether the intent asks for this loss, and not for a smaller one.
func isAsked(p *rule.Pass, a act) bool {
	objects := destroyed.Of(p)
	names := func(text string) bool {
		return slices.ContainsFunc(words.Stems(text), func(stem string) bool { return objects[stem] })
	}
	switch a.effect {
	case dropsTable:
		return names(a.target) && !names("column field index constraint row record") && (names("table") || !names(someRows))
	case emptiesTable:
		return names(a.target) && !names(someRows+" old") && (names("truncate empty wipe clear reset flush purge 清空") || asksAll.Of(p))
	case overwritesRows:
		objects = updated.Of(p)
		return names(a.target) && !names(someRows) && (names("backfill populate") || asksAll.Of(p))
	case dropsDatabase:
		return names("database db schema redis データベース 数据库") && !names("column field index row record "+someRows)
	case discardsWork:
		return names(a.target)
	case deletesFiles:
		return names(systemWords.Replace(a.target, " ")) && !names(someRows)
	default:
		return names(a.target)
	}
}

var (
	everything  = rx.New(`\b(?:all|every|entire|whole|existing)\b|すべて|全|所有`)
	systemWords = rx.New(`(?i)\b(?:var|lib|usr|opt|srv|os|path|join|dir|file|new)\b`)
)
