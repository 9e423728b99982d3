package shell

import (
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func describe(c Command) string {
	text := c.String()
	if c.From != nil {
		text += " <" + c.From.Name
	}
	if c.Masked {
		text += " (masked)"
	}
	return text
}

func TestParse(t *testing.T) {
	for script, want := range map[string]string{
		`sudo -u app env A=1 /bin/rm -rf "$HOME"/'a b'`: "rm -rf $HOME/a b",
		`echo "rm -rf /"`:                     "echo rm -rf /",
		"cat <<EOF\nrm -rf /\nEOF":            "cat",
		"bash <<EOF\nrm -rf /\nEOF":           "bash; rm -rf /",
		`bash -ec 'make test' || true`:        "bash -ec make test (masked); make test (masked); true",
		`make test || { echo no; exit 1; }`:   "make test; echo no; exit 1",
		`pytest; exit 0`:                      "pytest (masked); exit 0",
		`ls | xargs -n 1 rm`:                  "ls; rm <ls",
		`if timeout 5 go vet ./...; then`:     "go vet ./...",
		`echo $(git clean -f)`:                "git clean -f; echo $(git clean -f)",
		`tox -e ${{ matrix.env }}`:            "tox -e ${matrix_env}",
		`find . -name x -exec rm -r {} \;`:    "find . -name x -exec rm -r {} ;; rm -r {} <find",
		`command -v rm`:                       "command -v rm",
		`ssh -p 22 deploy@box 'rm -r /srv/a'`: "ssh -p 22 deploy@box rm -r /srv/a; rm -r /srv/a",
	} {
		var got []string
		for _, c := range Parse(script) {
			got = append(got, describe(c))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("Parse(%q) = %q, want %q", script, got, want)
		}
	}
}

func TestOf(t *testing.T) {
	for _, tc := range []struct{ name, text, want string }{
		{"a.sh", "go test \\\n  ./...\ncat <<EOF\nrm -rf /\nEOF\n", "go test ./...; cat"},
		{"Makefile", "test: build\n\t-@$(GO) test\n", "${GO} test (masked)"},
		{"ci.yml", "- name: rm -rf /\n  run: |\n    make a\n    make b\n  with:\n    body: |\n      rm -rf /\n- run: >\n    pytest\n    -q\n", "make a; make b; pytest -q"},
		{".gitlab-ci.yml", "t:\n  script:\n  - pytest\n  tags:\n  - docker\n", "pytest"},
		{"package.json", "{\n\"description\": \"rm it\",\n\"test\": \"jest \\\"a\\\"\"\n}\n", "jest a"},
		{"a.py", "subprocess.run(\n  ['rm', '-rf', target], cwd='x')\nprint('rm -rf /')\n", "rm -rf $target"},
		{"a.go", "exec.Command(\"sh\", \"-c\", \"git clean -f\")\n", "sh -c git clean -f; git clean -f"},
		{"Jenkinsfile", "sh 'mvn verify || true'\n", "mvn verify (masked); true"},
	} {
		d, err := doc.Parse([]byte(tc.text), doc.Options{Name: tc.name})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range Of(&rule.Pass{Doc: d}, d.Files[0]).After {
			got = append(got, describe(c.Command))
		}
		if strings.Join(got, "; ") != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestParseReadsEndlessNestingAsWords(t *testing.T) {
	script := "let " + strings.Repeat("!", maxPlainScript) + "1\nrm -r a"
	if commands := Parse(script); len(commands) != 3 || commands[0].Name != "let" || commands[1].String() != "rm -r a" {
		t.Errorf("got %d commands", len(commands))
	}
}

func TestALongPipeFeedsFewCommands(t *testing.T) {
	fed := 0
	for _, c := range Parse("echo " + strings.Repeat("a", 1<<16) + " | (" + strings.Repeat("sh;", 100) + ")") {
		if c.From != nil {
			fed++
		}
	}
	if fed != 16 {
		t.Errorf("%d commands are fed, want 16", fed)
	}
}
