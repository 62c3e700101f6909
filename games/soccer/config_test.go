package soccer

import (
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func TestAConfigOfTheOriginalSetsTheMatch(t *testing.T) {
	path := gametest.WriteFiles(t, "config.yaml", "\ufeff"+strings.Join([]string{
		"team1_name: Lions", "team2_name: 'Night Owls'", "play_timeout: 2", "MAX_CYCLE: 640 # longer", "cycle_delay: 0.1",
		"additional_delay: False", "graphical_output: no", "print_decision_errors: false",
	}, "\r\n"))
	setup := games.Setup{Agents: []string{agents.Striker, agents.Idle}, Layout: path}
	at, result := begin(t, setup), gametest.Run(t, Game{}, setup)
	want := rules.Config{Names: [2]string{"Lions", "Night Owls"}, Cycles: 640, Timeout: 2 * time.Second, Pace: 10}
	if at.rules.config != want || result.Steps != 640 || result.Players[Red].Outcome != games.Win {
		t.Errorf("%+v gave %+v", at.rules.config, result)
	}
	if remarks := at.Play([]games.Action{[]Decision{rules.KickBy(1, 0, 60)}, nil}, seeded(1)); len(remarks) != 1 || !remarks[0].Quiet || len(at.notes) > 0 {
		t.Errorf("errors are not to be printed, yet %v", remarks)
	}
}
