// Package info8006 hosts programs written for INFO8006 at the University of Liège. It has the
// stand-in for the course's engine, its flags and defaults, and the audit of a Python heuristic.
package info8006

import (
	"cmp"
	"embed"
	"fmt"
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

// PythonFiles has the modules that take the place of the course's, and the starter.
//
//go:embed python/*.py python/*/*.py starter/*.py
var PythonFiles embed.FS

// MoverSetting comes after a BeliefStateAgent's path and a colon. It names the file of a PacmanAgent to move for it.
const MoverSetting = "agentfile="

var (
	beliefClass = regexp.MustCompile(`(?m)^\W*class\s+BeliefStateAgent\b`)
	ghostMoves  = regexp.MustCompile(`(?m)^[^#\n]*\.generateGhostSuccessors\b`)
	treeName    = regexp.MustCompile(`(?i)mini?.?max|expectimax|alpha.?beta`)
	searchName  = regexp.MustCompile(`(?i)bfs|dfs|ucs|a.?star`)
)

// LayoutFolder is where the course's folder keeps its mazes.
var LayoutFolder = filepath.Join(courseModule, "layouts")

// Course is the course's interface for students' programs.
var Course = &games.Course{
	Name: "INFO8006", Flags: flags, FlagAliases: flagAliases,
	Summary: "a file with a class PacmanAgent or BeliefStateAgent",
	Starter: PythonFiles, Entry: "agent.py",
	Defines: regexp.MustCompile(`(?m)^(class\s+(Pacman|BeliefState)Agent\b|(Pacman|BeliefState)Agent\s*=)`),
	Lens:    programLens,
	Files: []string{
		"dfs.py", "bfs.py", "ucs.py", "astar.py", "minimax.py", "alphabeta.py", "hminimax.py", "hminimax0.py", "hminimax1.py", "hminimax2.py", "bayesfilter.py",
	},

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

// programLayouts is where a program plays if no layout is named.
var programLayouts = map[lens.Kind]string{lens.Search: "small", lens.Tree: "small_adv", lens.Belief: "observer"}

// CheckProgram refuses a program that cannot be seen through the lens, or has unknown settings.
func CheckProgram(agent games.AgentInfo, kind lens.Kind) error {
	settings := agent.Program.Settings
	switch {
	case (kind == lens.Belief) != (agent.Lens == lens.Belief):
		return input.Errorf("the belief lens is for a Python file with a class BeliefStateAgent, and only that lens; %s suits the %s lens", agent.Name, agent.Lens)
	case settings != "" && (kind != lens.Belief || !strings.HasPrefix(settings, MoverSetting)):
		return input.Errorf("%s: a Python agent takes no options, but for %sFILE after a BeliefStateAgent", agent.Name, MoverSetting)
	}
	return nil
}

// Dialect returns the protocol for a program that only moves Pacman. It shows nothing of the program's thinking.
func Dialect(c rules.Config, seat games.Seat) external.Dialect {
	setup := wire.EncodeSetup(c.Initial, seat.Process.Seed)
	setup.AgentFile = strings.TrimPrefix(seat.Process.Settings, MoverSetting)
	return external.Dialect{
		StandIn: PythonFiles, Entry: "frontier_pacman", Setup: setup,
		View:   func(turn *games.Turn) any { return wire.EncodeState(turn.View.(rules.State)) },
		Action: wire.ReadMove,
	}
}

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

// Exception is what kind of Python exception ended a call. It is the zero value for any other fault.
type Exception struct {
	Recursion bool // the stack overflowed
	BadIndex  bool // an IndexError
	Unordered bool // two values that have no order were compared
	// EmptyOrNone is for one that comes of taking from an empty container, or from one that is None.
	EmptyOrNone bool
}

var emptyOrNone = regexp.MustCompile(`^raised (IndexError|KeyError|StopIteration|Empty|.*NoneType)`)

// ReadException tells the exception from the report of a fault, with its traceback.
// It goes by Python's own names and messages.
func ReadException(report string) Exception {
	return Exception{
		Recursion:   strings.Contains(report, "RecursionError"),
		BadIndex:    strings.Contains(report, "IndexError"),
		Unordered:   strings.Contains(report, "not supported between instances of"),
		EmptyOrNone: emptyOrNone.MatchString(report),
	}
}
