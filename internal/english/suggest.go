package english

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Closest returns the option that word is probably a slip for, or "".
func Closest(word string, options []string) string {
	word = strings.ToLower(word)
	best, bestDistance := "", min(len(word)/4+1, 3)+1
	letters := utf8.RuneCountInString(word)
	for _, option := range options {
		// The distance is at least the difference in length, and costs the product.
		if letters >= len(option)+bestDistance {
			continue
		}
		distance := levenshtein.ComputeDistance(word, strings.ToLower(option))
		if len(word) > 3 && (strings.HasPrefix(option, word) || sameLetters(word, option)) {
			distance = min(distance, 1)
		}
		if distance < bestDistance {
			best, bestDistance = option, distance
		}
	}
	return best
}

func sameLetters(a, b string) bool {
	return len(a) == len(b) && !strings.ContainsFunc(a, func(r rune) bool { return strings.Count(a, string(r)) != strings.Count(b, string(r)) })
}

// Unknown returns the error for a name that is not among options, with the
// closest one or, when they are few, all of them.
func Unknown(kind, name string, options []string) error {
	const listable = 30
	if closest := Closest(name, options); closest != "" {
		return fmt.Errorf("unknown %s %q: did you mean %q?", kind, name, closest)
	}
	if len(options) == 0 || len(options) > listable {
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	return fmt.Errorf("unknown %s %q: use one of %s", kind, name, strings.Join(options, ", "))
}
