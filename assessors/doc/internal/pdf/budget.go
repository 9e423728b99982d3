package pdf

import "fmt"

// The limits on one file, which docs/input.md states.
const (
	// maxWork is in units of about a byte read or kept.
	maxWork = 512 << 20
	// maxStream bounds one stream and the streams of one page, and maxUnpacked all of them.
	maxStream   = 64 << 20
	maxUnpacked = 256 << 20
	maxObjects  = 1_000_000
	maxItems    = 1_000_000
	maxPages    = 100_000
	maxLines    = 1_000_000
	maxCodes    = 10_000_000
)

// What things cost of maxWork.
const (
	costOfValue = 8
	costOfItem  = 100
	costOfGlyph = 24
	costOfForm  = 400
	costOfCodec = 16 << 10
)

// A limitError says which limit a file exceeds.
type limitError struct {
	// format has a place for the limit, in units of 1<<shift.
	format       string
	limit, shift int
}

func (e limitError) Error() string {
	return "the PDF " + fmt.Sprintf(e.format, e.limit>>e.shift) + ": split it, or save it as text"
}

var (
	errWork     = limitError{"takes more work than reading %d MiB, the limit for one file", maxWork, 20}
	errStream   = limitError{"has a page or stream that unpacks to over %d MiB", maxStream, 20}
	errUnpacked = limitError{"unpacks to over %d MiB", maxUnpacked, 20}
	errObjects  = limitError{"has over %d objects", maxObjects, 0}
	errItems    = limitError{"has an array or dictionary of over %d values", maxItems, 0}
	errPages    = limitError{"has over %d pages", maxPages, 0}
	errLines    = limitError{"has over %d lines of text", maxLines, 0}
	errCodes    = limitError{"has fonts with over %d characters and widths in all", maxCodes, 0}
)

// A budget bounds the time and memory that one file may take, without a clock,
// so that the same file always gets the same answer.
type budget struct {
	work, unpacked, lines, codes int
	// exceeded is the first limit that was passed. All reading stops once it is set.
	exceeded error
}

func (b *budget) spend(units int) {
	b.work += units
	b.check(b.work, &errWork)
}

func (b *budget) check(count int, e *limitError) {
	if count > e.limit && b.exceeded == nil {
		b.exceeded = *e
	}
}

func (b *budget) spent() bool { return b.exceeded != nil }
