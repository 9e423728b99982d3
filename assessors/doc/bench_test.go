package doc

import (
	"cmp"
	"os"
	"testing"
)

// BenchmarkParse reads the file named by ED_AGENT_BENCH_INPUT, or else the bundled example.
func BenchmarkParse(b *testing.B) {
	data, err := os.ReadFile(cmp.Or(os.Getenv("ED_AGENT_BENCH_INPUT"), "../../examples/skipped-test.diff"))
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		d, err := Parse(data, Options{})
		if err != nil {
			b.Fatal(err)
		}
		for _, f := range d.Files {
			f.Sentences()
		}
	}
}
