package breakpoint

import (
	"testing"

	"github.com/frontier/frontier/games/lens"
)

// FuzzParse holds that a breakpoint which is accepted is shown in a form that means the same.
func FuzzParse(f *testing.F) {
	kinds := []lens.Kind{lens.Search, lens.Tree, lens.Belief, lens.Calls, anyLens}
	for i, text := range []string{"goal", "cut", "entropy < 2.5", "f >= 10", "mine.py:12", "value = -3", "(3, 4)", "Arad", "anomaly", "depth ≥ 2", "<string> : 3"} {
		f.Add(uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		kind := kinds[int(which)%len(kinds)]
		b, err := Parse(text, kind)
		if err != nil {
			return
		}
		b.Misspelt()
		if again, err := Parse(b.String(), kind); err != nil || again != b {
			t.Fatalf("%q reads as %q, %v", b, again, err)
		}
	})
}
