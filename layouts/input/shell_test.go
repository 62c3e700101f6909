package input

import "testing"

func TestWordsAreQuotedAlikeOnEverySystem(t *testing.T) {
	for _, word := range []string{"astar:weight=2", "--", "--w=0.5", "-t", "2/8", "../a_b.py"} {
		if got := ShellWord(word); got != word {
			t.Errorf("%s is written %s", word, got)
		}
	}
	for _, word := range []string{"a:b=1,c=2", `C:\work\bfs.py`, "o'brien (2).py", "###/#P#", "@a", "-t=0.5", "f>40", "*.lay", "=x", "~", "é", ""} {
		for _, system := range []string{"linux", "windows"} {
			if got := quote(word, system); got != `"`+word+`"` {
				t.Errorf("on %s, %s is written %s", system, word, got)
			}
		}
	}
}

func TestAWordWithNoCommonFormIsQuotedForThisSystem(t *testing.T) {
	for _, c := range []struct{ word, unix, windows string }{
		{`C:\My Work\`, `'C:\My Work\'`, `"C:\My Work\\"`},
		{`\\server\a`, `'\\server\a'`, `"\\server\a"`},
		{`exec:"a b" c`, `'exec:"a b" c'`, `"exec:""a b"" c"`},
		{"$(x)'.py", `'$(x)'\''.py'`, `'$(x)''.py'`},
		{"“a’s”", "'“a’s”'", "'“a’’s”'"},
		{"go!.py", "'go!.py'", `"go!.py"`},
	} {
		if unix, windows := quote(c.word, "linux"), quote(c.word, "windows"); unix != c.unix || windows != c.windows {
			t.Errorf("%s is written %s and %s, want %s and %s", c.word, unix, windows, c.unix, c.windows)
		}
	}
}
