package extract

import (
	"bytes"
	"errors"
	"fmt"
)

// The limits on one Word document, which docs/input.md states.
const (
	maxEntries  = 50_000
	maxUnpacked = 64 << 20
	// maxTextTags is for the parts that hold text, and maxOtherTags for those that are kept whole in memory.
	maxTextTags   = 5_000_000
	maxOtherTags  = 1_000_000
	maxNesting    = 256
	maxAttributes = 1000
)

// A limitError says which limit a document exceeds.
type limitError struct {
	// format has a place for the limit.
	format string
	limit  int
}

func (e limitError) Error() string { return "the Word document " + fmt.Sprintf(e.format, e.limit) }

var (
	errEntries    = limitError{"holds over %d files: split it", maxEntries}
	errUnpacked   = limitError{"unpacks to over %d MiB of text: split it", maxUnpacked >> 20}
	errTextTags   = limitError{"has over %d XML tags in its text: split it", maxTextTags}
	errOtherTags  = limitError{"has over %d XML tags in its styles, lists and links: save it as text", maxOtherTags}
	errNesting    = limitError{"nests XML elements over %d deep: save it as text", maxNesting}
	errAttributes = limitError{"has an XML tag with over %d attributes: save it as text", maxAttributes}

	errDeclaration = errors.New("it has a document type declaration")
)

// A tagAllowance counts tags against the limit of an error.
type tagAllowance struct {
	used     int
	exceeded limitError
}

// admit checks XML against the limits, at a small part of the cost of decoding
// it. Faults of syntax are left to the decoder.
func (a *tagAllowance) admit(rest []byte) error {
	for depth := 0; ; {
		_, rest, _ = bytes.Cut(rest, []byte("<"))
		if len(rest) == 0 {
			return nil
		}
		if a.used++; a.used > a.exceeded.limit {
			return a.exceeded
		}
		switch {
		case rest[0] == '/':
			depth--
		case rest[0] == '?':
			_, rest, _ = bytes.Cut(rest, []byte("?>"))
		case bytes.HasPrefix(rest, []byte("!--")):
			_, rest, _ = bytes.Cut(rest[len("!--"):], []byte("-->"))
		case bytes.HasPrefix(rest, []byte("![CDATA[")):
			_, rest, _ = bytes.Cut(rest, []byte("]]>"))
		case rest[0] == '!':
			return errDeclaration
		default:
			end, attributes := tagEnd(rest)
			if attributes > maxAttributes {
				return errAttributes
			}
			if !bytes.HasSuffix(rest[:end], []byte("/")) {
				depth++
			}
			if rest = rest[end:]; depth > maxNesting {
				return errNesting
			}
		}
	}
}

// tagEnd returns the offset of a start tag's closing bracket, or the length of the text.
func tagEnd(tag []byte) (end, attributes int) {
	var quote byte
	for i, c := range tag {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
			attributes++
		case c == '>':
			return i, attributes
		}
	}
	return len(tag), attributes
}
