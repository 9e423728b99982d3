package shell

import (
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func FuzzEntriesAgreeWithTheirPatterns(f *testing.F) {
	quoted := regexp.MustCompile(`^(?:"?([\w:.*{},@/ -]+?)"?\s*[:=]\s*)?\[?\s*(?:"(.*)"|'(.*)')\s*\]?,?$`)
	yaml := regexp.MustCompile(`^(?:-\s+)?["']?([\w.<$/-]+)["']?:(?:\s+(.*))?$`)
	for _, seed := range []string{`"test:unit": "jest \"a\"",`, `a b = [ 'x' ],`, `"a", "b"`, `- "run": make`, `-: x`, `  : "`, `a: :"b"`, "- a:\tb"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		code = strings.ReplaceAll(code, "\n", "")
		m := append(quoted.FindStringSubmatch(code), "", "", "", "")
		if key, value := quotedEntry(code); key != m[1] || value != m[2]+m[3] {
			t.Errorf("quotedEntry(%q) = %q, %q; want %q", code, key, value, m)
		}
		m = append(yaml.FindStringSubmatch(code), "", "", "")
		if key, value := yamlEntry(code); key != m[1] || value != m[2] {
			t.Errorf("yamlEntry(%q) = %q, %q; want %q", code, key, value, m)
		}
	})
}

func FuzzCallStartAgreesWithItsPattern(f *testing.F) {
	starts := regexp.MustCompile(`(?:subprocess\.\w+|check_call|check_output|Popen|popen|system|shell_exec|exec|execSync|execAsync|execFile|execFileSync|execa|execaSync|spawn|spawnSync|exec\.Command|exec\.CommandContext|Command::new|ProcessBuilder|Process\.Start|ProcessStartInfo|Open3\.\w+|\brun|\bsh|\bbat|commandLine)\(|^\s*(?:sh|bat|system|commandLine)\s+(?:script:\s*)?["']|\$\x60`)
	for name := range strings.FieldsSeq(`subprocess.a check_call check_output Popen popen system shell_exec exec execSync execAsync execFile execFileSync execa
		execaSync spawn spawnSync exec.Command exec.CommandContext Command::new ProcessBuilder Process.Start ProcessStartInfo Open3.a run sh bat commandLine`) {
		f.Add("  f(a." + name + "(b)) $`")
		f.Add("a" + name + "(")
		f.Add(" " + name + " script: ' '")
	}
	f.Fuzz(func(t *testing.T, bare string) {
		want := -1
		if at := starts.FindStringIndex(bare); at != nil && len(bare) <= MaxLine {
			if want = at[0]; bare[at[1]-1] == '(' {
				want = at[1] - 1
			}
		}
		if got := callStart(bare); got != want {
			t.Errorf("callStart(%q) = %d, want %d", bare, got, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"sudo -u a env A=1 rm -rf ~/b", "^1.2.0", "let x", "elif a", "a+=b", "find . -exec rm +", "eval ssh h ls", "time make", "export A",
		`"$A" b="${C}/d" '(e)'f $G.h`, `sh -c "a 'b'"`, `a"b"=c d`, `$A=b "" ''`,
		"(cd a && make) | tee >(cat) || true", "bash <<EOF\n$(a `b`)\nEOF", "if a; then", "case $a in b) c;; esac", "[[ $(a) =~ (b) ]]", "${{ a.b }} $((1+2))",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		commands := Parse(script)
		for _, c := range commands {
			if c.Subshell != "" && c.Subshell[0] != '/' || c.Name == "" && len(c.Args) > 0 && !strings.Contains(script, ".exe") {
				t.Errorf("Parse(%q) has %+v", script, c)
			}
		}
		if !reflect.DeepEqual(commands, Parse(script)) {
			t.Errorf("Parse(%q) differs the second time", script)
		}
		if _, whole := parseTree(script, 0); !whole && !strings.ContainsAny(script, "\\\x00") {
			for _, pair := range unclosed {
				if _, closed := parseTree(script+pair.closing, 0); closed && !strings.Contains(script, pair.opening) {
					t.Errorf("%q is closed by %q", script, pair.closing)
				}
			}
		}
		if plainWords(script) != nil && !strings.Contains(script, "${{") {
			if want, _ := parseTree(script, 0); !reflect.DeepEqual(commands, want) {
				t.Errorf("Parse(%q) = %+v, want %+v", script, commands, want)
			}
		}
	})
}
