package gates

import (
	"strings"
	"testing"
)

func FuzzScreensHideNothing(f *testing.F) {
	for _, seed := range []string{
		"npx a", "bunx a", "pnpx a", "uvx a", "pnpm dlx a", "yarn exec a", "npm exec a", "bundle exec a", "composer exec a", "poetry run a", "uv run a",
		"pipenv run a", "pdm run a", "hatch run a", "rye run a", "pipx run a", "conda run a", "coverage run a", "python3 -m a", "${PYTHON} -m a",
		"go tool a", "docker-compose run a b", "c8 a", "nyc a", "dotenv a",
		"\t#![deny(warnings)]", "  #pragma warning disable", `@SuppressWarnings("all")`, "[SuppressMessage(",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if name, _, _ := strings.Cut(line, " "); runner.Match(line) && !launcher.Match(name) {
			t.Errorf("%q is a launcher", name)
		}
		if (fileCode.Match(line) || denyAll.Match(line) || inlineCode.Match(line)) && !isDirective(line) {
			t.Errorf("%q is a directive", line)
		}
	})
}
