package testcase

import (
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// sampleLines has a line for each keyword that a screen looks for.
var sampleLines = strings.Split(`func (s *S) TestA() {|func Test_a(|pub async fn aé|t.Run("a", func(|var _ = FDescribe("a"|test.describe.each([1])('a'|await t.xit('a\'b', "c"|Deno.test(|`+
	`fooTest('a', |])('a'|fcontext('a'|suite('a'|specify('a'|async def test_a(|def test(|class TestA:|pub(crate) mod tests {|mod test {|rgtest!(a, |`+
	`t.Errorf(|b.Fatal(|self.fail(|flunk|raise AssertionError|x; self.assertEqual(|$this->assertSame(|EXPECT_EQ(|refute x|s.verify(|shouldThrow<|eq!(|`+
	`require.Nil(|pytest.raises(|warns(|deprecated_call(t.|t.is(|t.not(|t.truthy(|t.falsy(|t.ok(|t.like(|t.regex(|t.pass(|t.snapshot(|t.throws(|`+
	`t.deepEqual(|is_expected.to|x.Should().Be(|x shouldBe 1|x.must_equal|x.wont_be|m.assert_called(|m assert_a(|m.Verify(|m.AssertExpectations(|`+
	`r.expect(200|r expect(1|f('it\'s', "\"\"\", 1.5e-3,);|Assert.That(Is.A(x))|#[test] assert_eq!(|`+
	`pub fn a|fun a|def a|func a|function a|void a|Task a|class a|public int a(|private int a(|internal int a(|a() {`, "|")

// FuzzLine checks the hand-written searches against the patterns that they stand for.
func FuzzLine(f *testing.F) {
	for _, line := range sampleLines {
		f.Add(line)
	}
	unanchored := func(p *rx.Pattern) string { return "(" + strings.TrimPrefix(p.Regexp().String(), "^") + ")" }
	prefix := rx.New(`(?:^|[\s({;>])(?:(?:self|this|Assertions|Assert|pytest|chai|sinon|t|s|suite|g|tSQLt)(?:\.|->))?` + unanchored(prefixWord))
	suffix := rx.New(`[\w)\]"'!?][. ]` + unanchored(suffixWord))
	f.Fuzz(func(t *testing.T, line string) {
		want := -1
		if match := slices.Concat(prefix.Index(line), suffix.Index(line)); match != nil && mayCheck(line) {
			want = match[2]
		}
		if at, _ := checkAt(doc.Unknown, line, signsOf(line)); at != want {
			t.Errorf("the check is at %d, want %d", at, want)
		}
		if failure.Match(line) && signsOf(line)&failureSign == 0 || function.Match(line) && !mayBeFunction(line) || rustTests.Match(line) != showsRustTest(line) {
			t.Error("a match is screened out")
		}
		checkDeclarations(t, line)
		tokens := Tokenise(line)
		if got := AppendTokens(Tokens{","}, line); slices.Contains(tokens, "") || !slices.Equal(got[1:], tokens) || got[0] != "," {
			t.Errorf("alone it gives %q, and after a comma %q", tokens, got)
		}
	})
}

func checkDeclarations(t *testing.T, line string) {
	t.Helper()
	if name := plainFunction(line); name != "" && name != firstGroup(function.Groups(line)) {
		t.Errorf("the function is not %q", name)
	}
	for _, lang := range []doc.Lang{doc.Go, doc.JavaScript, doc.Python, doc.Rust} {
		for _, s := range shapesOf(lang) {
			if groups := s.pattern.Groups(line); groups != nil {
				if name, _ := s.nameIn(line); name != firstGroup(groups) || !mayDeclare(lang, line) {
					t.Errorf("%s: got %q, want %q, and not screened out", lang, name, firstGroup(groups))
				}
			}
		}
	}
}

// FuzzSides checks that each line of a side is in just one test, and that every check can be read.
func FuzzSides(f *testing.F) {
	names := []string{"a_test.go", "a.test.js", "test_a.py", "ATest.java", "ATests.cs", "tests/a.rs", "a_spec.rb", "a.bats", "tests/a.sql"}
	for i := range names {
		f.Add(uint8(i), "+@Test\n '''\n-#[test]\n "+strings.Join(sampleLines, "\n+  "))
		f.Add(uint8(i), " if x {\n-\tt.Fatal(1)\n+  [ a -eq 1 ] || fail\n select is(1, 2);\n+  assert (a) == b or not c\n-  expect { a }.to be >= 0\n")
	}
	f.Fuzz(func(t *testing.T, name uint8, hunk string) {
		d, err := doc.ParseText("+++ b/" + names[int(name)%len(names)] + "\n" + hunk)
		if err != nil || len(d.Files) == 0 || d.Files[0].Role != doc.RoleTest {
			t.Skip()
		}
		file := d.Files[0]
		before, after := Sides(file)
		checkSide(t, file, before, doc.Added)
		checkSide(t, file, after, doc.Removed)
	})
}

func checkSide(t *testing.T, file *doc.File, side Side, other doc.Op) {
	t.Helper()
	owners := map[*doc.Line][]*Test{}
	for _, test := range side.Tests {
		for _, l := range test.Lines() {
			owners[l] = append(owners[l], test)
		}
		for i, a := range test.Assertions() {
			if tokens := test.Checks()[i].Tokens(nil); !slices.Equal(a.Tokens, tokens) {
				t.Errorf("the check %q is read as %q", tokens, a.Tokens)
			}
		}
	}
	for i := range file.Lines {
		l := &file.Lines[i]
		if l.Op == other && (owners[l] != nil || side.Owners[i] != nil) || l.Op != other && !slices.Equal(owners[l], side.Owners[i:i+1]) {
			t.Errorf("%q is in %d tests, or not in its owner", l.Text, len(owners[l]))
		}
	}
}

func TestUnclosedQuoteLeavesOtherStringsWhole(t *testing.T) {
	if got, want := Tokenise(`"a\" 'b c' \"`), (Tokens{`"`, "a", `"`, `"b c"`, `"`}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
