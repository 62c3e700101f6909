// Package plots lets a batch measure a CS188 student's algorithms. The folder's own pacman.py plays
// each game, and a match only passes on how that went. An agent is written FOLDER:ALGORITHM.
package plots

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

const (
	depthOption  = "depth"
	defaultDepth = "2"         // as in the course
	maxTurns     = 100_000_000 // more than any time limit allows
)

var courses = games.Courses{{Name: "CS188", Summary: "the folder of a CS188 project"}}

// Game is the search or the multiagent project.
type Game struct{ Project cs188.Project }

var _ games.FolderGame = Game{}

// Info is as for games.Game, like the next methods.
func (g Game) Info() games.Info {
	info := games.Info{
		Name: g.Project.Preset(), Title: "CS188 " + string(g.Project), Step: "turn", Scoring: g.scoring(),
		DefaultAgent: ".", DefaultLayout: "mediumMaze", MaxSteps: maxTurns, MaxNodes: 1, Courses: courses,
	}
	if g.Project == cs188.Multiagent {
		info.DefaultLayout = "minimaxClassic"
		info.Options = []games.Option{{Name: depthOption, Help: "turns that the agents look ahead", Type: games.Whole, Default: defaultDepth, Min: 1, Max: 20}}
	}
	return info
}

func (g Game) scoring() games.Scoring {
	return games.Scoring{Name: "final score", Unit: "points", NodesBreakTies: true, NeedsWin: g.Project == cs188.Search}
}

// Complete names the usual maze, and refuses limits that only Frontier's own referee could keep.
func (g Game) Complete(s games.Setup) (games.Setup, error) {
	s.Layout = cmp.Or(s.Layout, g.Info().DefaultLayout)
	switch {
	case len(s.Agents) > 1:
		return s, input.Errorf("%s is for one player, not %d", g.Project.Preset(), len(s.Agents))
	case s.MaxSteps != 0 && s.MaxSteps != maxTurns || s.MaxNodes > 1:
		return s, input.Errorf("the folder's own engine plays these games, and has no limit on steps or nodes; use --time-limit")
	}
	return s, nil
}

// Layout finds a maze in the agent's folder, or else at a path.
func (g Game) Layout(s games.Setup) (layouts.File, error) {
	path := s.Layout
	var folder string
	if len(s.Agents) > 0 {
		folder, _ = splitAgent(s.Agents[0])
	}
	own := cs188.MazeName(folder, s.Layout)
	switch {
	case folder != "" && own != "":
		path = filepath.Join(folder, "layouts", own+".lay")
	case filepath.Ext(path) != ".lay":
		return layouts.File{}, input.Unknown("layout", s.Layout, cs188.MazeNames(folder))
	}
	text, err := input.ReadFile(path, input.MaxSize)
	return layouts.File{Name: strings.TrimSuffix(filepath.Base(path), ".lay"), Source: path, Text: text}, err
}

// Load leaves the reading of the maze to the engine.
func (g Game) Load(layout layouts.File, _ games.Values, _ int) (games.Rules, error) {
	return rules{game: g, maze: layout}, nil
}

// Command is as for games.FolderGame.
func (g Game) Command(s games.Setup) (folder string, words []string) {
	folder, algorithm := splitAgent(s.Agents[0])
	maze, err := g.Layout(s)
	if err != nil { // it has gone since the batch, as the engine will say
		maze.Source = s.Layout
	}
	return folder, g.command(folder, algorithm, maze, cmp.Or(s.Options[depthOption], defaultDepth), s.Seed)
}

// command returns the script and the arguments of a run. Seed 1 stands for the engine's own fixed seed, and
// any other is given to Python's module random. A search has nothing to draw by chance but ghosts.
func (g Game) command(folder, algorithm string, maze layouts.File, depth string, seed int64) []string {
	words := []string{"pacman.py"}
	hasChance := g.Project != cs188.Search || strings.ContainsAny(maze.Text, "G1234")
	if g.Project == cs188.Search {
		words = append(words, cs188.SearchArguments(folder, algorithm, mazeArgument(folder, maze))...)
	} else {
		a, _ := g.algorithm(algorithm) // the batch has checked it
		words = append(words, cs188.GameArguments(a, mazeArgument(folder, maze), depth)...)
	}
	if hasChance && (seed == 1 || g.Project == cs188.Search) {
		words = append(words, "-f")
	}
	return words
}

// mazeArgument returns a maze's bare name if the folder has the same maze by that name, and otherwise its path.
func mazeArgument(folder string, maze layouts.File) string {
	own := cs188.MazeName(folder, maze.Name)
	text, err := input.ReadFile(filepath.Join(folder, "layouts", own+".lay"), input.MaxSize)
	if err == nil && text == maze.Text {
		return own
	}
	path, _ := filepath.Abs(maze.Source) // without a working directory no batch starts
	return path
}

// algorithm returns the project's algorithm of the given name.
func (g Game) algorithm(name string) (cs188.Algorithm, error) {
	all := g.Project.Algorithms()
	i := slices.IndexFunc(all, func(a cs188.Algorithm) bool { return strings.EqualFold(a.Name, name) })
	if i < 0 {
		return cs188.Algorithm{}, input.Unknown("algorithm", name, namesOf(all))
	}
	return all[i], nil
}

func namesOf(algorithms []cs188.Algorithm) (names []string) {
	for _, a := range algorithms {
		names = append(names, a.Name)
	}
	return names
}

// splitAgent returns the two parts of FOLDER:ALGORITHM. The second may be missing.
func splitAgent(spec string) (folder, algorithm string) {
	colon := strings.LastIndex(spec, ":")
	if colon < len(filepath.VolumeName(spec)) || input.Exists(spec) {
		return spec, ""
	}
	return spec[:colon], spec[colon+1:]
}
