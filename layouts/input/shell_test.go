package input

import "testing"

func TestWordsAreQuotedForEachSystem(t *testing.T) {
	for _, c := range []struct{ word, posix, windows string }{
		{"astar:weight=2", "astar:weight=2", "astar:weight=2"},
		{"a:b=1,c=2", "a:b=1,c=2", `"a:b=1,c=2"`},
		{`C:\work\bfs.py:opt=1`, `'C:\work\bfs.py:opt=1'`, `C:\work\bfs.py:opt=1`},
		{`C:\My Work\`, `'C:\My Work\'`, `"C:\My Work\\"`},
		{"o'brien.py", `'o'\''brien.py'`, `"o'brien.py"`},
		{`exec:"a b" c`, `'exec:"a b" c'`, `"exec:""a b"" c"`},
		{"$(x)'.py", `'$(x)'\''.py'`, `'$(x)''.py'`},
		{"", "''", `""`},
	} {
		if posix, windows := quotePOSIX(c.word), quoteWindows(c.word); posix != c.posix || windows != c.windows {
			t.Errorf("%s is written %s and %s, want %s and %s", c.word, posix, windows, c.posix, c.windows)
		}
	}
}
