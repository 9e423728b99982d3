package filler

import (
	"math/bits"
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	falseContrast = "a contrast with something nobody claimed"
	everyReader   = "an address to every reader at once"
	stagedReveal  = "a staged reveal"
	trailingMoral = "a moral tacked on the end"
	praiseTriple  = "praise in a set of three"
	notOnly       = "a not-only-but-also pair"

	praise = `(?:fast(?:er)?|smart(?:er)?|simple|simpler|better|powerful|scalable|secure|intuitive|flexible|reliable|efficient|innovative|robust|seamless|elegant|beautiful|engaging|dynamic|effortless|stronger|easier|innovation|excellence|creativity|efficiency|collaboration|growth|agility|success|inspire|empower|innovate|transform|thrive)`
)

var shapes = []struct {
	name    string
	weight  int
	pattern *rx.Pattern
}{
	{falseContrast, Strong, rx.New(`(?:n't|\bnot) (?:just|merely|simply|only) [^.;—]{2,70}?(?:[,;:—–]| -+) ?(?:it|they|we|this|that|you)(?:'s|'re| is| are)\b`)},
	{falseContrast, Strong, rx.New(`(?:n't|\bnot) about [^.;—]{2,60}?(?:[,;:—–]| -+) ?(?:it's|it is) about\b`)},
	{falseContrast, Strong, rx.New(`(?:\bisn't just|\bis not just|'s not just|'re not just|\bmore than just) (?:an?|another|about)\b`)},
	{falseContrast, Strong, rx.New(`\bwe don't just \w+|^(?:it|this)(?:'s not| isn't| is not) about \w+`)},
	{falseContrast, Strong, rx.New(`(?:単なる|ただの)[^。]{1,24}?(?:ではなく|ではありません|にとどまら)`)},
	{falseContrast, Strong, rx.New(`不(?:仅仅|只|仅)是[^。]{1,30}?(?:更是|而是)`)},
	{notOnly, 1, rx.New(`\bnot only [^.;]{2,90}?\bbut also\b`)},
	{notOnly, 1, rx.New(`不仅[^。]{1,40}?(?:而且|还能|还可以|更能)|だけでなく、`)},
	{everyReader, Strong, rx.New(`\bwhether you(?:'re| are) (?:an? |just |new |looking )[^.;]{2,70}?\bor\b`)},
	{everyReader, Strong, rx.New(`无论(?:你|您)是[^。]{1,30}?还是|初心者から[^。]{1,12}まで`)},
	{stagedReveal, Strong, rx.New(`^(?:and |but )?the (?:best part|result|secret|catch|kicker|bottom line|good news|answer)\?$`)},
	{stagedReveal, Strong, rx.New(`^ready to (?:transform|take|unlock|elevate|revolutioni[sz]e|supercharge|level up)\b`)},
	{stagedReveal, Strong, rx.New(`^that's where [^.]{2,40} comes? in\b`)},
	{trailingMoral, Strong, rx.New(`, (?:highlighting|underscoring|showcasing|emphasi[sz]ing|reflecting|demonstrating|solidifying|cementing) (?:the|its|their|our|a) (?:\w+ )?(?:importance|significance|commitment|need|power|potential|value|role|position|status|dedication)\b`)},
	{trailingMoral, 1, rx.New(`, (?:ensuring|fostering|empowering|making it (?:an? )?(?:ideal|essential|perfect|invaluable))\b`)},
	{praiseTriple, Strong, rx.New(`\b` + praise + `, ` + praise + `,? (?:and )?(?:more )?` + praise + `\b`)},
	{praiseTriple, Strong, rx.New(`更[^，、。]{1,3}[，、]更[^，、。]{1,3}[，、]更[^，、。]{1,3}|より[^、。]{1,5}、より[^、。]{1,5}、(?:そして)?より`)},
}

// longestShape bounds the search: a longer "sentence" is data, not rhetoric.
const longestShape = 2000

var shapeSet = sync.OnceValue(func() *rx.Set {
	patterns := make([]*rx.Pattern, len(shapes))
	for i, shape := range shapes {
		patterns[i] = shape.pattern
	}
	return rx.NewSet(patterns...)
})

// structures returns each of the shapes that a sentence has, at most once.
func structures(own string) []Match {
	own = own[:min(len(own), longestShape)]
	var matches []Match
	for left := shapeSet().Candidates(own); left != 0; left &= left - 1 {
		shape := &shapes[bits.TrailingZeros64(left)]
		if len(matches) > 0 && matches[len(matches)-1].Plain == shape.name {
			continue
		}
		if at := shape.pattern.Index(own); at != nil {
			start := at[0]
			for start > 0 && isWordByte(own[start]) && isWordByte(own[start-1]) {
				start--
			}
			matches = append(matches, Match{start, at[1], Structure, shape.weight, None, shape.name})
		}
	}
	return matches
}
