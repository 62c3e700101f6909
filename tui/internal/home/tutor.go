package home

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/quiz"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/tour"
	"github.com/frontier/frontier/tui/internal/ui"
)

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
