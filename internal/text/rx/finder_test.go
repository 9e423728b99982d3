package rx

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func randomText(random *rand.Rand, parts []string, most int) string {
	var out strings.Builder
	for range random.IntN(most) {
		out.WriteString(parts[random.IntN(len(parts))])
	}
	return out.String()
}

func TestFinderAndKeywordsAgreeWithAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	letters := []string{"a", "A", "b", "B", "c", " ", "@", "`", "本", "\x00"}
	for range 3000 {
		keywords, groups := make([]string, random.IntN(8)), make([][]string, 3)
		for i := range keywords {
			keywords[i] = randomText(random, letters, 6)
			groups[i%3] = append(groups[i%3], keywords[i])
		}
		text := randomText(random, letters, 90)
		var got, want [][2]int
		var mask uint64
		for end := range len(text) + 1 {
			for i, keyword := range keywords {
				if end < len(keyword) || !strings.EqualFold(text[end-len(keyword):end], keyword) {
					continue
				}
				if mask |= 1 << (i % 3); keyword != "" {
					want = append(want, [2]int{end, i})
				}
			}
		}
		NewFinder(keywords).Each(text, func(keyword, end int) { got = append(got, [2]int{end, keyword}) })
		slices.SortFunc(got, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
		if in := NewKeywords(groups...).In(text); !slices.Equal(got, want) || in != mask {
			t.Fatalf("%q in %q: found %v and %b, want %v and %b", keywords, text, got, in, want, mask)
		}
	}
}

func BenchmarkKeywords(b *testing.B) {
	k := NewKeywords(strings.Fields("skip ignore disable todo fixme assert expect catch except --no-verify password"))
	const line = "    result = parse_header(stream.read(length), strict=True)"
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		k.In(line)
	}
}
