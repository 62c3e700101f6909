package pacman

import (
	"embed"
	"io/fs"
	"iter"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/layouts/input"
)

//go:embed python/*.py python/*/*.py starter/*.py
var pythonFiles embed.FS

// standIn returns the Python modules that take the place of the course's.
func standIn() fs.FS { return pythonFiles }

// moverSetting, after a BeliefStateAgent's path and a colon, names the file of a PacmanAgent to move for it.
const moverSetting = "agentfile="

var (
	beliefClass = regexp.MustCompile(`(?m)^\W*class\s+BeliefStateAgent\b`)
	ghostMoves  = regexp.MustCompile(`(?m)^[^#\n]*\.generateGhostSuccessors\b`)
	treeName    = regexp.MustCompile(`(?i)mini?.?max|expectimax|alpha.?beta`)
	searchName  = regexp.MustCompile(`(?i)bfs|dfs|ucs|a.?star`)
)

// layoutFolder is where the course's folder keeps its mazes.
var layoutFolder = filepath.Join(courseModule, "layouts")

// Counting is how generatePacmanSuccessors and generateGhostSuccessors count.
var Counting = wire.Counting{StopIsSuccessor: false}

// Course is the course's interface for students' programs.
var Course = &games.Course{
	Name: "INFO8006", Flags: flags, FlagAliases: flagAliases,
	Summary: "a file with a class PacmanAgent or BeliefStateAgent",
	Starter: pythonFiles, Entry: "agent.py",
	Defines: regexp.MustCompile(`(?m)^(class\s+(Pacman|BeliefState)Agent\b|(Pacman|BeliefState)Agent\s*=)`),
	Lens:    programLens,

	NamesModules: func() bool { return readCourseFolder(".").edition >= rules.Edition2022 },
}

// programLens goes by the agent's own text, then by its file's name, and then by what it imports.
func programLens(sources iter.Seq2[string, string]) lens.Kind {
	own := true
	for path, source := range sources {
		switch name := filepath.Base(path); {
		case own && beliefClass.MatchString(source):
			return lens.Belief
		case filepath.Base(filepath.Dir(path)) == "pacman_module" && !own:
		case ghostMoves.MatchString(source), own && treeName.MatchString(name):
			return lens.Tree
		case own && (searchName.MatchString(name) || strings.Contains(source, ".generatePacmanSuccessor")):
			return lens.Search
		}
		own = false
	}
	return lens.Search
}

// flags are those flags of the course's run.py that are no options.
var flags = []games.Flag{
	{Name: "agentfile", SameAs: "agent", Help: "the course's name for --agent: a `file` with a class PacmanAgent", Apply: func(s *games.Setup, file string) error {
		if len(s.Agents) > 0 {
			return input.Errorf("--agentfile is another name for --agent; give one of them")
		}
		if s.Agents = []string{file}; filepath.Base(file) == "humanagent.py" {
			s.Agents[0] = games.Human
		}
		return nil
	}},
	{Name: "bsagentfile", Help: "a `file` with a class BeliefStateAgent, which turns on belief mode", Apply: func(s *games.Setup, file string) error {
		if len(s.Agents) > 1 {
			return input.Errorf("one agent moves for a filter, but %s were given; keep one", strings.Join(s.Agents, " and "))
		}
		if len(s.Agents) > 0 && s.Agents[0] != games.Human {
			file += ":" + moverSetting + s.Agents[0]
		}
		s.Agents, s.Lens = []string{file}, lens.Belief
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

// programLayouts is where a program plays if no layout is named.
var programLayouts = map[lens.Kind]string{lens.Search: "small", lens.Tree: "small_adv", lens.Belief: "observer"}

// checkProgram refuses a program that cannot be seen through the lens, or has unknown settings.
func checkProgram(agent games.AgentInfo, kind lens.Kind) error {
	settings := agent.Program.Settings
	switch {
	case (kind == lens.Belief) != (agent.Lens == lens.Belief):
		return input.Errorf("the belief lens is for a Python file with a class BeliefStateAgent, and only that lens; %s suits the %s lens", agent.Name, agent.Lens)
	case settings != "" && (kind != lens.Belief || !strings.HasPrefix(settings, moverSetting)):
		return input.Errorf("%s: a Python agent takes no options, but for %sFILE after a BeliefStateAgent", agent.Name, moverSetting)
	}
	return nil
}

// dialect returns the protocol for a program that only moves Pacman. It shows nothing of the program's thinking.
func dialect(c rules.Config, seat games.Seat) external.Dialect {
	setup := wire.EncodeSetup(c.Initial, seat.Process.Seed)
	setup.AgentFile = strings.TrimPrefix(seat.Process.Settings, moverSetting)
	return external.Dialect{
		StandIn: standIn(), Entry: "frontier_pacman", Setup: setup,
		View:   func(turn *games.Turn) any { return wire.EncodeState(turn.View.(rules.State)) },
		Action: wire.ReadMove,
	}
}
