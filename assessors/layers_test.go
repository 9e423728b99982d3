package assessors

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/edagent/ed-agent/"

// layers lists package prefixes, lowest first. A package may import its own
// layer and those before it; the longest matching prefix decides.
var layers = [][]string{
	{"internal/text/", "internal/english", "internal/memo", "assessors/internal/cursor", strings.TrimSuffix(module, "/")},
	{"assessors/doc", "assessors/redact"},
	{"assessors/rule"},
	{"assessors/"},
	{"missions", "skills"},
	{"assessors"},
	{"internal/policy"},
	{"pipeline"},
	{"memory"},
	{"internal/"},
	{"tools"},
	{"server", "hooks", "worker", "internal/ciformat", "internal/interop"},
	{"cmd/", "internal/cmd/", "testdata/", "examples"},
}

func layerOf(pkg string) int {
	layer, longest := -1, 0
	for i, prefixes := range layers {
		for _, prefix := range prefixes {
			if strings.HasPrefix(pkg, prefix) && len(prefix) > longest {
				layer, longest = i, len(prefix)
			}
		}
	}
	return layer
}

func TestPackagesKeepTheirOrderAndTheLowerOnesArePure(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	impure := []string{"os", "os/exec", "net", "net/http", "log", "log/slog", "math/rand", "crypto/rand", "github.com/rs/zerolog"}
	for line := range strings.Lines(string(out)) {
		names := strings.Fields(line)
		pkg := strings.TrimPrefix(names[0], module)
		if layerOf(pkg) < 0 {
			t.Errorf("%s belongs to no layer", pkg)
		}
		for _, imported := range names[1:] {
			if ours, ok := strings.CutPrefix(imported, module); ok && layerOf(ours) > layerOf(pkg) {
				t.Errorf("%s imports %s, which is above it", pkg, ours)
			}
			if layerOf(pkg) <= layerOf("pipeline") && slices.Contains(impure, imported) {
				t.Errorf("%s must be pure, but imports %s", pkg, imported)
			}
		}
	}
}
