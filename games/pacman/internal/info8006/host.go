// Package info8006 hosts programs written for INFO8006 at the University of Liège. It has the
// stand-in for the course's engine, its flags and defaults, and the audit of a Python heuristic.
package info8006

import (
	"embed"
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
