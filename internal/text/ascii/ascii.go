// Package ascii classifies single bytes, for scanners that do not decode runes.
package ascii

// IsDigit reports whether c is 0 to 9.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsUpper reports whether c is A to Z.
func IsUpper(c byte) bool { return c-'A' < 26 }

// IsLower reports whether c is a to z.
func IsLower(c byte) bool { return c-'a' < 26 }

// Lower returns a capital letter in lower case, and any other byte as it is.
func Lower(c byte) byte {
	if IsUpper(c) {
		return c | 0x20
	}
	return c
}
