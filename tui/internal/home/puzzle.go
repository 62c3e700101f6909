package home

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/ui"
)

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
