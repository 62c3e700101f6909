package lens

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// twoPly is figure 5.2 of Russell and Norvig. A position is the moves made so far.
type twoPly struct{}

func (twoPly) ToMove(s string) adversarial.Player {
	return []adversarial.Player{adversarial.Max, adversarial.Min, adversarial.Nobody}[len(s)]
}
func (twoPly) Key(s string) string { return s }
func (twoPly) Value(s string) float64 {
	return map[string]float64{"aa": 3, "ab": 12, "ac": 8, "ba": 2, "bb": 4, "bc": 6, "ca": 14, "cb": 5, "cc": 2}[s]
}

func (twoPly) Successors(s string, into []adversarial.Step[string]) []adversarial.Step[string] {
	for _, move := range "abc" {
		into = append(into, adversarial.Step[string]{State: s + string(move)})
	}
	return into
}

func watchTwoPly(t *testing.T, o adversarial.Options) *TreeRecording {
	var w Watch
	adversarial.Search(t.Context(), twoPly{}, "", o, WatchTree(&w, TreeSearch{Prunes: o.Prune}, TreeAdapter[string]{
		Label: func(s string) string { return s },
		Scene: func([]string, iter.Seq2[string, TreeNode]) scene.Scene { return scene.Scene{} },
	}))
	return w.Recording().(*TreeRecording)
}

func outline(r *TreeRecording, position int) (rows []string) {
	for _, row := range r.View(TreeQuery{Position: position, Selected: trace.None, Rows: 99}).Rows {
		line := row.Label
		if row.Valued {
			line += " " + row.Sign + text.Number(row.Value)
		}
		if row.Best {
			line += " best"
		}
		rows = append(rows, strings.TrimSpace(line+" "+row.Cut))
	}
	return rows
}

func TestTheFinishedTreeIsTheTextbooks(t *testing.T) {
	r := watchTwoPly(t, adversarial.Options{Prune: true})
	want := []string{
		"root 3 best", "a 3 best", "aa 3 best", "ab 12", "ac 8", "b ≤2", "ba 2", "bb 2 ≤ α=3", "bc 2 ≤ α=3", "c 2", "ca 14", "cb 5", "cc 2",
	}
	if got := outline(r, r.Len()); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryBoundShownOnTheWayIsTrue(t *testing.T) {
	truth := map[string]float64{"root": 3, "a": 3, "b": 2, "c": 2}
	for _, o := range []adversarial.Options{{}, {Prune: true}, {Prune: true, Order: true, Table: true}} {
		r, checked := watchTwoPly(t, o), 0
		for position := range r.Len() + 1 {
			for _, row := range r.View(TreeQuery{Position: position, Selected: trace.None, Rows: 99}).Rows {
				want, inner := truth[row.Label]
				holds := map[string]bool{"": want == row.Value, "≤": want <= row.Value, "≥": want >= row.Value, "≈": true}[row.Sign]
				if checked++; inner && row.Valued && !holds {
					t.Errorf("%+v at %d: %s is shown as %s%v", o, position, row.Label, row.Sign, row.Value)
				}
			}
		}
		if checked < 100 {
			t.Errorf("%+v: only %d rows", o, checked)
		}
	}
}

func TestACutIsExplainedWithItsNumbers(t *testing.T) {
	r := watchTwoPly(t, adversarial.Options{Prune: true})
	var cuts []string
	for step := 1; step <= r.StepAt(r.Len()); step++ {
		if line := r.Line(r.End(step), false); line.Kind == "cut" {
			cuts = append(cuts, fmt.Sprint(line.Fields[0], " ", line.Sentence))
		}
	}
	want := "{value 2} Cut, as 2 ≤ α=3: at b, MIN can hold the value to 2 or less, but MAX already has 3 elsewhere and will not come here. Skipped 2 moves."
	if !slices.Equal(cuts, []string{want}) {
		t.Errorf("got %q", cuts)
	}
}
