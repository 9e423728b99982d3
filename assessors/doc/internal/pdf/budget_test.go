package pdf

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func numbered(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, 100+i)
	}
	return out.String()
}

// lower sets a limit for the length of a test, so that a small file can pass it.
func lower(t testing.TB, e *limitError, limit int) {
	t.Helper()
	usual := e.limit
	e.limit = limit
	t.Cleanup(func() { e.limit = usual })
}

func TestEachLimitIsNamed(t *testing.T) {
	const small = 1000
	padding := strings.Repeat(" ", small/2)
	for _, c := range []struct {
		want        *limitError
		words, data string
	}{
		{&errWork, "512 MiB", build(hello)},
		{&errStream, "64 MiB", build(padding + padding + hello)},
		{&errStream, "64 MiB", build(padding+hello) + "7 0 obj <</Contents[8 0 R 8 0 R]>>"},
		{&errUnpacked, "256 MiB", build(padding, padding, hello)},
		{&errObjects, "1000000 objects", numbered(small+1, "%d 0 obj a ")},
		{&errItems, "1000000 values", strings.Repeat("[", 2*small)},
		{&errPages, "100000 pages", build(hello) + "2 0 obj <</Kids[" + numbered(small+1, "%d 0 R ") + "]>>"},
		{&errLines, "1000000 lines", build(hello, hello+" 20 TL "+strings.Repeat("(a)'", small-1))},
		{&errCodes, "10000000 characters", build(hello, hello, hello, hello, hello)},
	} {
		t.Run(c.words, func(t *testing.T) {
			if _, _, err := Text([]byte(c.data)); errors.As(err, new(limitError)) || !strings.Contains(c.want.Error(), c.words) {
				t.Errorf("within %q: got %v", c.want, err)
			}
			lower(t, c.want, small)
			if _, _, err := Text([]byte(c.data)); !errors.Is(err, *c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}

func TestAFormThatDrawsItselfManyTimesRunsOutOfWork(t *testing.T) {
	lower(t, &errWork, 1<<20)
	if _, _, err := Text([]byte(build("/Loop Do") + "6 0 obj " + stream("", "/Loop Do /Loop Do /Loop Do"))); !errors.Is(err, errWork) {
		t.Errorf("got %v", err)
	}
}

func TestAChartMayDrawOneFormManyTimes(t *testing.T) {
	data := build(hello+strings.Repeat(" /Form Do", 50_000)) + "5 0 obj " + stream("", "0 0 1 1 re f")
	if got, unread, err := Text([]byte(data)); got != "Hello.\n" || unread != nil {
		t.Errorf("got %q, %q, %v", got, unread, err)
	}
}

func TestTheLastOfARepeatedKeyWins(t *testing.T) {
	s := scanner{data: "<</B 1/A 2/B 3/C>>", budget: &budget{}}
	if o := s.next(); o.key("A").number != 2 || o.key("B").number != 3 || o.key("C").kind != null {
		t.Errorf("got %+v", o)
	}
}
