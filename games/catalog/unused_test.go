package catalog

import (
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

func TestWhatHasNoEffectIsNamed(t *testing.T) {
	for _, c := range []struct{ game, layout, agents, options, want string }{
		{"arena", "", "astar bfs bfs", "snakes=2", "only the first 2 of the 3 agents"},
		{"arena", "", "astar bfs bfs", "snakes=3", ""},
		{"snake", "", "astar", "noise=3", "noise has no effect here; it needs hidden food"},
		{"snake", "", "bayes", "noise=1", ""},
		{"snake", "", "bayes", "hidden=false", "hidden follows from the agent, and is true"},
		{"soccer", "", "striker", "sight=60", "it needs fog"},
		{"soccer", "", "striker", "fog=on sight=60", ""},
		{"soccer", "", "striker", "mates=idle", "the agent human"},
		{"soccer", "", "striker human", "mates=idle", ""},
		{"ropasci", "", "greedy", "memory-budget=100", "a program of your own"},
		{"ropasci", "", "greedy exec:x", "cpu-budget=60", ""},
		{"ropasci", "chase", "exec:x", "cpu-budget=60", "the two-player game"},
		{"ropasci", "chase", "exec:x", "memory-budget=100", ""},
		{"pacman", "small", "bfs", "ghostagent=smarty", "a maze with a ghost"},
		{"pacman", "arcade", "random", "nghosts=0 ghostagent=smarty", "ghostagent has no effect here; it needs a ghost"},
		{"pacman", "arcade", "random", "p=1", "the ghostagent rightrandy"},
		{"pacman", "arcade", "random", "p=1 ghostagent=leftrandy", ""},
		{"pacman", "arcade", "random", "w=2", "the sonar"},
		{"pacman", "arcade", "random", "sonar=true", "sonar follows from the agent"},
		{"pacman", "arcade", "human", "hiddenghosts=true w=2 mapevery=1", "mapevery has no effect here; it needs a filter"},
		{"pacman", "", "bayes", "w=2 p=1 mapevery=1 ghostagent=greedy sonar=true", ""},
	} {
		game, _ := All().Find(c.game)
		setup := games.Setup{Layout: c.layout, Agents: strings.Fields(c.agents), Options: map[string]string{}}
		for option := range strings.FieldsSeq(c.options) {
			name, value, _ := strings.Cut(option, "=")
			setup.Options[name] = value
		}
		got := gametest.Prepare(t, game, setup).Unused()
		if len(got) != min(1, len(c.want)) || len(got) == 1 && !strings.Contains(got[0], c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
