package reports

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNamesThatDifferAreNeverCutAlike(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "b", "é", "_", strings.Repeat("long_", 9), strings.Repeat("x", 70)})
	name := rapid.Map(rapid.SliceOfN(piece, 1, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfDistinct(name, rapid.ID).Draw(t, "names")
		for _, cut := range []func(string) string{oneLine(24), wrapped(20, 3)} {
			cutNames := cutApart(names, cut)
			if len(slices.Compact(slices.Sorted(slices.Values(cutNames)))) != len(names) {
				t.Fatalf("cut to %q", cutNames)
			}
		}
	})
	got := cutApart([]string{"hminimax:eval=nearest,depth=3,prune=false,table=true", "hminimax:eval=nearest,depth=4,prune=false,table=true", "bfs"}, oneLine(24))
	if want := []string{"…depth=3,prune…", "…depth=4,prune…", "bfs"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
