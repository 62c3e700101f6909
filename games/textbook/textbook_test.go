package textbook

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

func setupOf(layout, agent string, seed int64) games.Setup {
	return games.Setup{Layout: layout, Agents: []string{agent}, Seed: seed}
}

func play(t *testing.T, layout, agent string, seed int64) games.Player {
	t.Helper()
	return gametest.Run(t, Game{}, setupOf(layout, agent, seed)).Players[0]
}

// watch plays a game and returns the recordings of its turns.
func watch(t *testing.T, s games.Setup) (recordings []lens.Recording) {
	t.Helper()
	match, err := gametest.Prepare(t, Game{}, s).Start(games.Conduct{})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	for !match.Over() {
		w := &lens.Watch{}
		if err := match.Step(t.Context(), games.StepInput{Watch: w}); err != nil {
			t.Fatal(err)
		}
		if w.Recording() != nil {
			recordings = append(recordings, w.Recording())
		}
	}
	return recordings
}

// steps returns the fields of a game's steps of some kinds.
func steps(t *testing.T, s games.Setup, kinds ...string) (found []map[string]any) {
	t.Helper()
	for _, recording := range watch(t, s) {
		for step := 1; step <= recording.StepAt(recording.Len()); step++ {
			if line := recording.Line(recording.End(step), false); slices.Contains(kinds, line.Kind) {
				fields := map[string]any{}
				for _, f := range line.Fields {
					fields[f.Name] = f.Value
				}
				found = append(found, fields)
			}
		}
	}
	return found
}

func TestRomaniaByAStar(t *testing.T) {
	var got []string
	for _, s := range steps(t, games.Setup{Lens: lens.Search}, "expand", "goal") {
		got = append(got, fmt.Sprint(s["node"], " ", s["g"].(float64)+s["h"].(float64)))
	}
	if want := []string{"Arad 366", "Sibiu 393", "Rimnicu Vilcea 413", "Fagaras 415", "Pitesti 417", "Bucharest 418"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTwoPlyByAlphaBeta(t *testing.T) {
	var got []float64
	for _, s := range steps(t, games.Setup{Lens: lens.Tree}, "leaf", "decide") {
		got = append(got, s["value"].(float64))
	}
	if want := []float64{3, 12, 8, 2, 14, 5, 2, 3}; !slices.Equal(got, want) {
		t.Errorf("the leaves and then the decision are %v, want %v", got, want)
	}
}

func TestUmbrellaByBayes(t *testing.T) {
	var got []string
	for _, s := range steps(t, games.Setup{Lens: lens.Belief}, "correct") {
		got = append(got, fmt.Sprintf("%.3f", s["belief"].(map[string]float64)["rain"]))
	}
	if want := []string{"0.818", "0.883", "0.191", "0.731", "0.867"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachLayoutShowsWhatItIsFor(t *testing.T) {
	for _, c := range []struct {
		layout, agent string
		score         float64
		outcome       games.Outcome
	}{
		{"romania", "greedy", 450, games.Win}, {"romania", "bfs", 450, games.Win}, {"romania", "ucs", 418, games.Win},
		{"detour", "bfs", 13, games.Win}, {"detour", "greedy", 14, games.Win}, {"detour", "astar", 9, games.Win},
		{"inconsistent", "astar", 5, games.Win}, {"inconsistent", "astar:reopen=false", 6, games.Win},
		{"horizon", "hminimax:depth=1", -8, games.Loss}, {"horizon", "hminimax", -8, games.Loss}, {"horizon", "hminimax:depth=3", 2, games.Win},
		{"dice", "minimax", 2.1, games.Win}, {"min [[1,9],[4,5]]", "alphabeta", 5, games.Win}, {"[[0,100],[1,2]]", "expectimax", 0, games.Loss},
		{"start: A\ngoal: A\nA - B", "bfs", 0, games.Win}, {"start: A\ngoal: B\nB -> A", "astar", 0, games.Loss},
	} {
		if p := play(t, c.layout, c.agent, 1); math.Abs(p.Score-c.score) > 1e-9 || p.Outcome != c.outcome {
			t.Errorf("%s on %q: %s with %v, want %s with %v", c.agent, c.layout, p.Outcome, p.Score, c.outcome, c.score)
		}
	}
	if p := play(t, "[[1,100],[2,3]]", "expectimax", 1); !strings.HasSuffix(p.Answer, "at random it is the best, worth 50.5.") {
		t.Error(p.Answer)
	}
	if leaves := steps(t, setupOf("pruning", "", 1), "leaf"); len(leaves) != 7 {
		t.Errorf("alphabeta read %d leaves of pruning, want 7", len(leaves))
	}
}

func TestEveryAgentKeepsTheContractOnEveryLayout(t *testing.T) {
	info := Game{}.Info()
	for _, layout := range info.Layouts {
		if f := gametest.Prepare(t, Game{}, games.Setup{Layout: layout.Name}); f.Lens() != layout.Lenses[0] || f.Warnings() != nil {
			t.Errorf("%s opens under the %s lens, with the warnings %q", layout.Name, f.Lens(), f.Warnings())
		}
		for _, agent := range info.Agents {
			if s := setupOf(layout.Name, agent.Name, 3); agent.Lens == layout.Lenses[0] {
				gametest.CheckContract(t, Game{}, s)
			} else if _, err := games.Prepare(Game{}, s); err == nil || !strings.Contains(err.Error(), "use the "+string(layout.Lenses[0])+" lens") {
				t.Errorf("%s on %s: got %v", agent.Name, layout.Name, err)
			}
		}
	}
}

func TestRandomGraphsAreSolvedAtTheirTrueCost(t *testing.T) {
	for seed := range int64(60) {
		layout := fmt.Sprintf("random-graph:nodes=%d,loops=%d", 2+seed, seed%3*50)
		g := gametest.Prepare(t, Game{}, setupOf(layout, "", seed)).Rules.(*graphRules).graph
		costs := g.costsToGoal()
		if len(costs) != int(2+seed) || math.IsInf(slices.Max(costs), 1) {
			t.Fatalf("%s, seed %d: the costs to the goal are %v", layout, seed, costs)
		}
		for n, out := range g.steps {
			for _, step := range out {
				if g.h[n] > step.Cost+g.h[step.State] {
					t.Errorf("%s, seed %d: h is inconsistent at %s", layout, seed, g.names[n])
				}
			}
		}
		for _, agent := range []string{"ucs", "astar", "idastar"} {
			if p := play(t, layout, agent, seed); p.Score != costs[g.start] {
				t.Errorf("%s on %s, seed %d: cost %v, want %v", agent, layout, seed, p.Score, costs[g.start])
			}
		}
	}
}

func TestRandomTrees(t *testing.T) {
	for seed := range int64(24) {
		b, d := 2+int(seed%3), 1+int(seed%4)
		layout := fmt.Sprintf("random-tree:branching=%d,depth=%d", b, d)
		for _, agent := range []string{"minimax", "alphabeta", "hminimax:depth=4"} {
			for _, chance := range []string{"", ",chance"} {
				if p := play(t, layout+chance, agent, seed); p.Outcome != games.Win {
					t.Errorf("%s on %s, seed %d: %s", agent, layout+chance, seed, p.Answer)
				}
			}
		}
		knuthMoore := math.Pow(float64(b), float64((d+1)/2)) + math.Pow(float64(b), float64(d/2)) - 1
		if leaves := steps(t, setupOf(layout+",order=best", "alphabeta", seed), "leaf"); len(leaves) != int(knuthMoore) {
			t.Errorf("%s, seed %d: %d leaves in the best order, want %v", layout, seed, len(leaves), knuthMoore)
		}
	}
}

func TestGeneratorsFollowTheSeed(t *testing.T) {
	for _, g := range generators {
		text := func(layout string, seed int64) string {
			return gametest.Prepare(t, Game{}, setupOf(layout, "", seed)).Layout.Text
		}
		if first := text(g.Name, 1); first == text(g.Name, 2) || first != text(g.Name+":seed=1", 2) {
			t.Errorf("%s does not follow its seed", g.Name)
		}
	}
}

func TestParticlesApproachTheExactBelief(t *testing.T) {
	few, many := play(t, "machine", "particle:particles=20", 1), play(t, "machine", "particle:particles=20000", 1)
	if exact := play(t, "machine", "bayes", 1); exact.Score != 0 || many.Score > 0.01 || few.Score <= many.Score {
		t.Errorf("the distances are %v, %v and %v", few.Score, many.Score, exact.Score)
	}
}

func TestAnImpossibleReadingRestartsTheFilter(t *testing.T) {
	const stuck = "states: a b\ntransition:\n1 0\n0 1\nsensor: x y\n1 0\n0 1\nevidence: x y"
	if restarts := steps(t, setupOf(stuck, "", 1), "restart"); len(restarts) != 1 {
		t.Errorf("%d restarts, want 1", len(restarts))
	}
	if p := play(t, stuck, "", 1); p.Answer != "After 2 readings the belief is a 0, b 1." {
		t.Error(p.Answer)
	}
}

func TestAnInadmissibleHIsWarnedOf(t *testing.T) {
	f := gametest.Prepare(t, Game{}, games.Setup{Layout: "start: A\ngoal: C\nA - B 1\nB - C 2\nh: B 5"})
	if w := f.Warnings(); len(w) != 1 || !strings.Contains(w[0], "it is 5 at B, where the rest costs 2") {
		t.Errorf("got %q", w)
	}
}

func TestTheBoardFollowsTheLens(t *testing.T) {
	cuts := watch(t, games.Setup{Lens: lens.Tree})[0].(*lens.TreeRecording)
	var notes []string
	for _, n := range cuts.View(lens.TreeQuery{Position: cuts.Len()}).Scene.Network.Nodes {
		if notes = append(notes, n.Name+n.Note); n.State == scene.Skipped {
			notes[len(notes)-1] += "x"
		}
	}
	if got, want := strings.Join(notes, " "), "A3 B3 3 12 8 C≤2 2 4x 6x D2 14 5 2"; got != want {
		t.Errorf("the tree shows %q, want %q", got, want)
	}

	day := watch(t, games.Setup{Lens: lens.Belief})[1].(*lens.BeliefRecording)
	if net := day.View(day.Len(), 0).Scene.Network; net.Nodes[0].Note != "0.883" || net.Caption != "evidence: yes [yes] no yes yes" {
		t.Errorf("the second day shows %+v", net)
	}

	large := watch(t, setupOf("random-tree:depth=6,branching=3", "", 1))[0].(*lens.TreeRecording)
	if nodes := large.View(lens.TreeQuery{Position: large.End(7), Selected: -1}).Scene.Network.Nodes; len(nodes) != 1+6*3 {
		t.Errorf("a large tree shows %d nodes at its first leaf", len(nodes))
	}
}
