package textbook

import (
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
)

func TestAlphabeticalTies(t *testing.T) {
	const crossed = "start: S\ngoal: zz\nS -> b 1\nS -> A 1\nA -> Z 1\nb -> N10 1\nb -> N2 1\nb -> É 1\nZ -> zz 9\n"
	for agent, want := range map[string]string{
		"ucs": "S A b É N2 N10 Z zz",
		"bfs": "S A b Z É N2 N10 zz", // a queue
		"dfs": "S A Z zz",
	} {
		recording := watch(t, setupOf(crossed, agent+":ties=alphabetical", 1))[0].(*lens.SearchRecording)
		var order []string
		for position := 2; position <= recording.Len(); position++ {
			if e := recording.Event(position); e.Kind == trace.Pop {
				name := recording.Node(e.Node).Label
				order = append(order, name)
				if first := recording.View(lens.SearchQuery{Position: position - 1, Rows: 1, Selected: -1}).Frontier[0].Label; first != name {
					t.Errorf("%s: the frontier shows %s first, but %s left it", agent, first, name)
				}
			}
		}
		if got := strings.Join(order, " "); got != want {
			t.Errorf("%s: got %s, want %s", agent, got, want)
		}
	}
}
