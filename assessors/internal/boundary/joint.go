package boundary

import (
	"regexp/syntax"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// The joints between clauses. None lies inside another. One that ends in a
// letter must end a word, and the words of a kept one open the next clause.
const (
	droppedJoints = "; |, but|, so|, then|, and we|, and then|, and i| but | because | so that | so we | so it | to avoid |，|が、"
	keptJoints    = " without | rather than | instead of | and do not | and will not | and not | and leave | and keep | while leaving | while keeping |, not |, leaving |, keeping "
)

var joints = sync.OnceValues(func() ([]string, *rx.Finder) {
	all := strings.Split(keptJoints+"|"+droppedJoints, "|")
	return all, rx.NewFinder(all)
})

// eachClause cuts a sentence, in lower case, at its joints.
func eachClause(sentence string, emit func(clause string)) {
	all, finder := joints()
	start, free := 0, 0
	finder.Each(sentence, func(i, end int) {
		at := end - len(all[i])
		if at < free || end < len(sentence) && syntax.IsWordChar(rune(sentence[end-1])) && syntax.IsWordChar(rune(sentence[end])) {
			return
		}
		emit(sentence[start:at])
		if start, free = end, end; i <= strings.Count(keptJoints, "|") {
			start = end - len(strings.TrimLeft(all[i], ", "))
		}
	})
	emit(sentence[start:])
}
