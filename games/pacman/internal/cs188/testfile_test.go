package cs188

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/cs188test"
)

func TestATestFileIsRead(t *testing.T) {
	got, err := ParseTestFile("a.test", "# a comment\r\nclass: \"Graph\" # another\r\n\r\nlayout_name:\"\"\ngraph: \"\"\"\n  a # b\n\nc: \"d\"\n \"\"\" \nlast: \"x: y\"")
	want := TestFile{"class": "Graph", "layoutname": "", "graph": "  a # b\n\nc: \"d\"", "last": "x: y"}
	if err != nil || !maps.Equal(got, want) || got.Get("Cla_ss") != "Graph" {
		t.Errorf("got %q, %v", got, err)
	}
	for text, where := range map[string]string{"a: \"1\"\nb: 2\n": "a.test:2", "\n\nb: \"\"\"\nopen\n": "a.test:3"} {
		if _, err := ParseTestFile("a.test", text); err == nil || !strings.Contains(err.Error(), where) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestQuestionsAndTestsAreFound(t *testing.T) {
	for _, c := range []struct{ edits, want []string }{
		{[]string{"test_cases/CONFIG", "q1 q2 q3", "q3 q9 q1"}, []string{"q3", "q1"}},
		{[]string{"test_cases/CONFIG", "", ""}, []string{"q1", "q2", "q3"}},
	} {
		f := Recognise(cs188test.Folder(t, "multiagent", c.edits...))
		if got, err := f.Questions(); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("got %q, %v", got, err)
		}
		if test, err := f.ReadTest("test_cases/q3/1-tree"); err != nil || test.File.Get("alg") != "ExpectimaxAgent" || test.Solution.Get("action") != "Right" {
			t.Errorf("got %v, %v", test, err)
		}
	}
}

func FuzzTestFile(f *testing.F) {
	f.Add("a: \"1\" # c\nb: \"\"\"\nx\n\"\"\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		values, _ := ParseTestFile("a.test", text)
		for key, value := range values {
			if !strings.Contains(strings.ReplaceAll(text, "\r\n", "\n"), value) {
				t.Errorf("%s is %q, which the text lacks", key, value)
			}
		}
	})
}
