package redact

import (
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// The values are made up, and joined here so that no scanner sees them whole.
const madeUpValue = "q7Zk2LmX" + "9vRb4TnW" + "c8Yd3HsJ" + "6fPg5AeU1oKi"

func addSeeds(f *testing.F) {
	f.Helper()
	for _, frame := range []string{
		"Bearer §", "Authorization: Basic §", "curl -u a:§", "mariadb -p§", "sshpass -p §", "docker login -p §", "redis-cli -a §",
		"IDENTIFIED WITH x BY §", "login password §", "密钥是§", "basic_auth(a, §)", "auth = (a, §)", "x.login(a, §)", " --api-key §",
		"token for me is §", "passphrase is §", "secret key: §", "<token>§", `key="ApiKey" value="§"`, "ENV TOKEN §", "setKey(§)",
		`get( 'TOKEN', '§')`, `e["KEY"] or '§'`, "a_key  or §", "${A_SECRET:-§}", "a_token ?? '§'", "db_pw2 := '§'", "var a_key string = '§'",
		"- name: API_KEY\n  value: §", "Server=a;\nPassword=hello;", "a://b:§@c", `\nghp` + "_§", "MIIEow" + "IBAAK§§", "LS0tLS1CRUdJTiB" + "QUklWQVRF§§",
		strings.Repeat("so, ", 20) + "the token is §, --key §",
	} {
		f.Add(strings.ReplaceAll(frame, "§", madeUpValue))
	}
}

func FuzzScreensHideNothing(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, line string) {
		cued, lower := cues().In(line), rx.LowerASCII(line)
		if cued&openingCue == 0 && bareKeys(line) != nil || cued&prefixCue == 0 && tokens(line) != nil {
			t.Errorf("%q has a credential and no cue", line)
		}
		if OpensKey(line) != keyHeader.Match(line) {
			t.Errorf("OpensKey(%q) is wrong", line)
		}
		for i, p := range phraseList {
			got, want := p.indexes(lower), p.pattern.AllIndexes(lower)
			if !slices.EqualFunc(got, want, slices.Equal) || want != nil && phraseCues().In(line)&(1<<i) == 0 {
				t.Errorf("phrase %d in %q: got %v, want %v with a cue", i, line, got, want)
			}
		}
		name := strings.Map(func(r rune) rune {
			if r > 'z' || !isAlnum(byte(r)) {
				return -1
			}
			return r
		}, lower)
		if (passwordName.Match(name) || secretName.Match(name)) && !endsLikeSecret(line) {
			t.Errorf("%q ends with a secret's name", line)
		}
	})
}

func FuzzLinesAgreeWithTheirText(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		want, end := Find(text), 0
		for _, m := range want {
			if m.Start < end || m.End <= m.Start || strings.Contains(text[m.Start:m.End], "\n") {
				t.Fatalf("Find(%q) = %v", text, want)
			}
			end = m.End
		}
		var got []Match
		offset := 0
		for line := range strings.SplitSeq(text, "\n") {
			got = appendAt(got, FindInLine(line, func() string { return text[:offset] }), offset)
			offset += len(line) + 1
		}
		if !OpensKey(text) && !slices.Equal(got, want) {
			t.Errorf("%q by line gives %v, want %v", text, got, want)
		}
	})
}

func TestCleanTextIsNotCopied(t *testing.T) {
	const text = "The loop in main.go: off by one, see https://example.com/a?b=c."
	Text(text)
	if n := testing.AllocsPerRun(10, func() { Text(text) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
