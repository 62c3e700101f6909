package info8006

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

// Announce returns the lines that an edition's run.py prints for a result.
func Announce(e rules.Edition, result games.Result) []string {
	p := result.Players[0]
	headline := map[games.Outcome]string{games.Win: "Pacman emerges victorious!", games.Loss: "Pacman died!"}[p.Outcome]
	score, seconds, nodes := "Total score : ", "Total computation time (seconds) : ", "Total expanded nodes : "
	if e >= rules.Edition2022 {
		score, seconds, nodes = "Score: ", "Computation time: ", "Expanded nodes: "
	}
	lines := []string{
		fmt.Sprintf("%s Score: %.0f", cmp.Or(headline, "The game is unfinished."), p.Score),
		fmt.Sprintf("%s%.1f", score, p.Score),
		fmt.Sprintf("%s%.6f", seconds, p.Seconds),
	}
	if p.Expanded != nil {
		lines = append(lines, fmt.Sprintf("%s%d", nodes, *p.Expanded))
	}
	if p.Uncounted > 0 {
		lines = append(lines, fmt.Sprintf("Successors made by uncounted calls : %d", p.Uncounted))
	}
	return lines
}

// flags are those flags of the course's run.py that are no options.
var flags = []games.Flag{
	{Name: "agentfile", SameAs: "agent", Help: "the course's name for --agent: a `file` with a class PacmanAgent", Apply: func(s *games.Setup, file string) error {
		if len(s.Agents) > 0 {
			return input.Errorf("--agentfile is another name for --agent; give one of them")
		}
		s.Agents = []string{file}
		if filepath.Base(file) == "humanagent.py" {
			s.Agents[0] = games.Human
		}
		return nil
	}},
	{Name: "bsagentfile", Help: "a `file` with a class BeliefStateAgent, which turns on belief mode", Apply: func(s *games.Setup, file string) error {
		if len(s.Agents) > 1 {
			return input.Errorf("one agent moves for a filter, but %s were given; keep one", strings.Join(s.Agents, " and "))
		}
		if len(s.Agents) > 0 && s.Agents[0] != games.Human {
			file += ":" + MoverSetting + s.Agents[0]
		}
		s.Agents = []string{file}
		s.Lens = lens.Belief
		return nil
	}},
	{Name: "sensorvariance", Help: "refused: the `variance` belongs to the filter project of 2019 to 2021", Apply: func(*games.Setup, string) error {
		return input.Errorf("--sensorvariance belongs to the filter project of 2019 to 2021, which Frontier does not play; use that year's run.py")
	}},
	{Name: "silentdisplay", Switch: true, Help: "accepted for the course's sake; it changes nothing", Apply: func(*games.Setup, string) error { return nil }},
	{Name: "nographics", Switch: true, Help: "the same, from 2022", Apply: func(*games.Setup, string) error { return nil }},
}

// flagAliases are the names that run.py has for our flags from 2022.
var flagAliases = map[string]string{"-a": "agent", "-l": "layout", "-g": "ghostagent", "--ghost": "ghostagent", "-ng": "nghosts"}
