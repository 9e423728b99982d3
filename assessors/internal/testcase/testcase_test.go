package testcase

import (
	"fmt"
	"slices"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
)

func parse(t *testing.T, name, text string) *doc.Document {
	t.Helper()
	d, err := doc.Parse([]byte(text), doc.Options{Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestFindsCasesAndCountsTheirAssertions(t *testing.T) {
	for _, tc := range []struct {
		name, text string
		want       []string
	}{
		{"a_test.go", "func helper() {\n\tt.Fatal(1)\n}\nfunc TestA(t *testing.T) {\n\trequire.NoError(t, err)\n\tt.Run(\"b\", func(t *testing.T) {\n\t\tif x != 1 {\n\t\t\tt.Error(x)\n\t\t}\n\t})\n\tassert.Nil(t, y)\n}\n", []string{"TestA 2", "b 1"}},
		{"a.test.ts", "describe('g', () => {\n  it('a', () => {\n    expect(x)\n      .toBe(1);\n  });\n  it.each([1])('b', () => {});\n});\n", []string{"a 1", "b 0"}},
		{"test_a.py", "class TestG:\n    @mark(\n        1,\n    )\n    def test_a(\n        self,\n    ):\n        assert x\n    def helper(self):\n        assert y\n", []string{"test_a 1"}},
		{"ATest.java", "class ATest {\n  @Test\n  void a() {\n    assertEquals(1, x);\n  }\n  void helper() {\n    assertTrue(y);\n  }\n}\n", []string{"a 1"}},
		{"ATest.kt", "@Test\nfun `adds up`() {\n  x shouldBe 1\n}\n", []string{"adds up 1"}},
		{"ATests.cs", "[Fact]\npublic async Task A()\n{\n    x.Should().Be(1);\n}\n", []string{"A 1"}},
		{"a.rs", "fn f() {\n    assert_eq!(1, x);\n}\nmod tests {\n    #[test]\n    fn a() {\n        assert!(y);\n    }\n}\n", []string{"a 1"}},
		{"a_spec.rb", "describe A do\n  it 'a' do\n    expect(x).to eq(1)\n  end\nend\n", []string{"a 1"}},
		{"a.bats", "@test \"a\" {\n  [ \"$status\" -eq 0 ]\n}\n", []string{"a 1"}},
		{"a.py", "def test_connection():\n    assert x\n", nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var got []string
			for _, test := range After(parse(t, tc.name, tc.text).Files[0]) {
				if test.Kind == Case {
					got = append(got, fmt.Sprint(test.Name, " ", len(test.Checks())))
				}
			}
			if !slices.Equal(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestStrength(t *testing.T) {
	for want, lines := range map[Strength][]string{
		Exact:    {"assert x == 1", "assert {'a': 1} == f()", "t.is(x, 1)", "expect(x).to eq(1)", "assertThat(x).isSameInstanceAs(y)", "Assert.That(x, Is.EqualTo(1))", "Assert.That(node.Is(kind))"},
		Partial:  {"assert 'a' in x", "expect(x).toBeGreaterThan(1)", "assertTrue(x.contains(y))", "assert x == pytest.approx(1)"},
		Truth:    {"assert x", "assert.True(t, ok)", "expect(x).toBeTruthy()"},
		Presence: {"assert x is not None", "expect(x).toBeDefined()", "assert_ne!(x, 0)", "refute_nil x"},
		Vacuous:  {"assert True", "assertEquals(x, x)", "assert len(x) >= 0", "assertFalse(false)"},
	} {
		for _, line := range lines {
			f := parse(t, "test_a.py", line+"\n").Files[0]
			if found := After(f)[0].Assertions(); len(found) != 1 || found[0].Strength != want {
				t.Errorf("%s: got %+v, want one assertion of strength %d", line, found, want)
			}
		}
	}
}

func TestChangesLeavesOutMovedTests(t *testing.T) {
	added, removed := Changes(parse(t, "", "+++ b/test_a.py\n-def test_moved():\n-def test_old():\n+++ b/test_b.py\n+def test_moved():\n+def test_new():\n"))
	if len(added) != 1 || added[0].Name != "test_new" || len(removed) != 1 || removed[0].Name != "test_old" {
		t.Errorf("got %+v added and %+v removed, want test_new and test_old", added, removed)
	}
}

func TestLayoutChangesNoToken(t *testing.T) {
	if a, b := Tokenise(`f('it\'s',{a:1e-3,});`), Tokenise(`f("it's", { a: 1e-3 })`); !slices.Equal(a, b) {
		t.Errorf("%q differs from %q", a, b)
	}
}
