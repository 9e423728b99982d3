package prose

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
)

var singleQuoted = regexp.MustCompile(`(?:^|[ (])'([^' ][^']{0,200})'(?:$|[ ,.;:)!?])`)

func FuzzOwnWords(f *testing.F) {
	pieces := []string{"'", "'", " '", "' ", "(", ")", " ", ". A", "it's", `"`, "`", "「", "」", "『", "』", "\n\n", strings.Repeat("é", 100), "x"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var text strings.Builder
		for range random.IntN(16) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		f.Add(text.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		for block := range blocksOf(doc.ParseProse(text).Sentences()) {
			var joined, got strings.Builder
			for s, own := range ownWords(block) {
				joined.WriteString(s.Lower + " ")
				got.WriteString(own + " ")
			}
			want := []byte((&doc.Sentence{Lower: joined.String()}).Own())
			for _, at := range singleQuoted.FindAllSubmatchIndex(want, -1) {
				copy(want[at[2]:], strings.Repeat(" ", at[3]-at[2]))
			}
			if got.String() != string(want) {
				t.Fatalf("got %q, want %q", got.String(), want)
			}
		}
	})
}
