package gates

import (
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// cues holds the patterns without which some rule has nothing to find in a file.
var cues = sync.OnceValue(func() *rx.WordSet {
	patterns := []*rx.Pattern{
		taskList, taskListKey, linterScope, optionsKey, excludeKey, plainKey, testPaths, omitKey,
		failingLevel, ceilingName, styleCeiling, floorName, vagueFloor, ownCommand, allHooksOff, inherits,
	}
	for i := range settings {
		if patterns = append(patterns, settings[i].off); settings[i].on != nil {
			patterns = append(patterns, settings[i].on)
		}
	}
	return rx.NewWordSet(patterns...)
})

// mayHold is false only if none of the patterns, which are among [cues], matches
// a line of the file or its [gateFile.context].
func (f *gateFile) mayHold(patterns ...*rx.Pattern) bool {
	return f.cued != 0 && f.cued&cues().Mask(patterns...) != 0
}
