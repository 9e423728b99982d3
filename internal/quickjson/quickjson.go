// Package quickjson reads JSON that carries a long text, several times faster
// than encoding/json. It says only whether it could: a caller that is told no
// reads the data again with encoding/json, whose errors name the cause.
package quickjson

import (
	"bytes"

	"github.com/segmentio/encoding/json"
)

// Strict fills v from one JSON value that has no field which v lacks.
func Strict[T any](data []byte, v *T) bool { return parse(data, v, json.DisallowUnknownFields) }

// Part fills v from one JSON value and passes over other fields. A RawMessage
// in v is a slice of data, and not a copy.
func Part[T any](data []byte, v *T) bool { return parse(data, v, json.DontCopyRawMessage) }

func parse[T any](data []byte, v *T, flags json.ParseFlags) bool {
	if !shallow(data) {
		return false
	}
	rest, err := json.Parse(data, v, flags|json.DontMatchCaseInsensitiveStructFields)
	return err == nil && len(rest) == 0
}

// mostDepth is above any real message. The parser recurses with no limit of its own.
const mostDepth = 100

func shallow(data []byte) bool {
	depth := 0
	for i := 0; i < len(data) && depth <= mostDepth; i++ {
		switch data[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			i = closingQuote(data, i)
		}
	}
	return depth <= mostDepth
}

// closingQuote returns the end of the string that opens at i, or the length of data.
func closingQuote(data []byte, i int) int {
	for {
		n := bytes.IndexByte(data[i+1:], '"')
		if n < 0 {
			return len(data)
		}
		i += 1 + n
		slashes := 0
		for data[i-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return i
		}
	}
}
