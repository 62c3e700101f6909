package home

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/filepicker"
	"github.com/frontier/frontier/tui/internal/lab"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/quiz"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/tour"
	"github.com/frontier/frontier/tui/internal/ui"
)

var lensLabels = map[lens.Kind]string{
	lens.Search: "Step through a search", lens.Tree: "Step through a game tree", lens.Belief: "Step through a belief",
}

func gameEntries(info games.Info) (entries []*entry) {
	for _, l := range info.Lenses {
		entries = append(entries, &entry{
			label: lensLabels[l.Lens], about: l.Summary + ".", command: fmt.Sprintf("frontier step %s --lens %s", info.Name, l.Lens),
			setup:  &games.Setup{Lens: l.Lens, Seed: 1},
			screen: func(f *games.Fixture) ui.Screen { return stepper.New(f, 0) },
		})
	}
	if _, _, err := info.Agent(games.Human); err != nil {
		return entries // there is nothing to play, and so nothing to watch
	}
	entries = append(entries, &entry{
		label: "Play it yourself", about: info.Summary + ".", command: "frontier play " + info.Name,
		setup: &games.Setup{Agents: []string{games.Human}, Seed: 1}, screen: play.New,
	})
	for _, v := range info.Variants {
		entries = append(entries, variantEntry(info, v))
	}
	return append(entries, &entry{
		label: "Watch an agent play", about: "See a whole game at any speed, forward and back.",
		command: fmt.Sprintf("frontier play %s --agent %s", info.Name, info.AgentArg(info.DefaultAgent)),
		setup:   &games.Setup{Agents: []string{info.DefaultAgent}, Seed: 1}, screen: play.New,
	})
}

func variantEntry(info games.Info, v games.Variant) *entry {
	command := "frontier play " + info.Name
	if layouts.SameNamedFile(info.Name, v.Layout, ".") != "" {
		command += " --layout " + layouts.BuiltInPrefix + v.Layout
	} else if v.Layout != "" {
		command += " --layout " + v.Layout
	}
	for _, name := range slices.Sorted(maps.Keys(v.Options)) {
		command += strings.TrimSuffix(" --"+name+"="+v.Options[name], "=true")
	}
	return &entry{
		label: v.Title, about: v.Summary + ".", command: command,
		setup: &games.Setup{Agents: []string{games.Human}, Options: v.Options, Layout: v.Layout, Seed: 1}, screen: play.New,
	}
}

func (h *home) generalEntries() []*entry {
	return []*entry{{
		label: "Run an experiment", command: "frontier batch PRESET",
		about: "Compare agents in the lab: pick a ready-made experiment or compose your own, watch the bars grow, " +
			"and get a report with plots of score, time and expanded nodes.",
		open: func() tea.Cmd { return ui.Open(lab.New(h.catalog, h.catalog[h.game].Info().Name)) },
	}, {
		label: "Replay a recorded game", command: "frontier replay FILE",
		about: "Watch a game that was saved while it was played, or by `frontier run` with --record.",
		open:  func() tea.Cmd { return filepicker.Record(h.replay) },
	}}
}

func (h *home) replay(path string) tea.Cmd {
	return func() tea.Msg {
		record, err := games.OpenRecord(path, h.catalog)
		if err != nil {
			return problemMsg{err}
		}
		return ui.Open(play.Replay(record))()
	}
}

// tutorEntries are the entries that teach: a comparison, a quiz and the tour.
func (h *home) tutorEntries(game games.Game) []*entry {
	info := game.Info()
	example := games.Setup{Lens: info.Lenses[0].Lens, Seed: 1}
	return []*entry{{
		label: "Compare two agents", command: "frontier step " + info.Name + " --compare AGENT",
		about: "Two agents on one problem, side by side and in lockstep. d goes to their first real difference, past any ties, and v chooses another agent, or your own.",
		open: opens(func() (ui.Screen, error) {
			fixture, err := games.Prepare(game, example)
			if err != nil {
				return nil, err
			}
			left, right, err := stepper.PreparePair(fixture, stepper.SuggestAgent(fixture))
			if err != nil {
				return nil, err
			}
			return stepper.Open(left, stepper.Opening{Versus: right})
		}),
	}, {
		label: "Take a quiz", command: "frontier quiz " + info.Name,
		about: "Which node is expanded next? What value backs up? Is this branch cut? What is this posterior? " +
			"Every answer is explained with the numbers, and every seed gives another problem.",
		open: func() tea.Cmd { return ui.Open(quiz.Menu(game)) },
	}, {
		label: "Take the guided tour", command: "frontier tour",
		about: "New here? Short lessons, each a stepper opened at a telling moment: why depth-first search is not optimal, " +
			"what a heuristic saves, why alpha-beta may cut, what a wider sensor costs, and more.",
		open: opens(func() (ui.Screen, error) {
			lessons, err := tour.BuiltIn(h.catalog)
			return tour.New(lessons, -1), err
		}),
	}}
}

// opens returns what builds a screen in the background and opens it.
func opens(build func() (ui.Screen, error)) func() tea.Cmd {
	return func() tea.Cmd {
		return func() tea.Msg {
			screen, err := build()
			if err != nil {
				return problemMsg{err}
			}
			return ui.Open(screen)()
		}
	}
}

// askSolutionMsg says that a board has loaded, whose solution is to be watched.
type askSolutionMsg struct{ fixture *games.Fixture }

// puzzleEntries returns the jobs of `solve` and `verify`, if the game has puzzles.
func (h *home) puzzleEntries(game games.Game) []*entry {
	puzzler, ok := game.(games.Puzzler)
	if !ok {
		return nil
	}
	return []*entry{{
		label: "Solve a board", command: "frontier solve BOARD.json",
		about: "Find a shortest solution of a puzzle, and watch it on the board.",
		open: h.askBoard(puzzler, "Solve", func(s games.Setup) tea.Cmd {
			return h.prepare(&entry{screen: play.New}, game, s)
		}),
	}, {
		label: "Watch a student's solution", command: "frontier verify BOARD.json SOLUTION --watch",
		about: "Check what a solver printed, and watch it on the board up to its first error.",
		open: h.askBoard(puzzler, "Watch a solution", func(s games.Setup) tea.Cmd {
			return func() tea.Msg {
				fixture, err := games.Prepare(game, s)
				if err != nil {
					return problemMsg{err}
				}
				return askSolutionMsg{fixture}
			}
		}),
	}}
}

func (h *home) askBoard(game games.Puzzler, title string, then func(games.Setup) tea.Cmd) func() tea.Cmd {
	var names []string
	for _, layout := range game.Info().Layouts {
		if _, err := game.PuzzleSetup(layout.Name); err == nil {
			names = append(names, layout.Name)
		}
	}
	return func() tea.Cmd {
		h.prompt.Ask(title, fmt.Sprintf("The path of a board, or one of %s.", strings.Join(names, ", ")), "", func(board string) (tea.Cmd, error) {
			s, err := game.PuzzleSetup(strings.Trim(board, `"'`))
			if err != nil {
				return nil, err
			}
			return then(s), nil
		})
		return nil
	}
}

func (h *home) askSolution(fixture *games.Fixture) {
	h.prompt.Ask("Watch a solution", "The path of what the solver printed.", "", func(path string) (tea.Cmd, error) {
		path = ui.TypedPath(path)
		return func() tea.Msg {
			text, err := input.ReadFile(path, games.MaxSolutionSize)
			if err != nil {
				return problemMsg{err}
			}
			record, err := fixture.RecordSolution(context.Background(), filepath.Base(path), fixture.Rules.(games.Puzzle).Verify(text))
			if err != nil {
				return problemMsg{err}
			}
			return ui.Open(play.Replay(record))()
		}, nil
	})
}
