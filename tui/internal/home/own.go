package home

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/tui/internal/filepicker"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

// ownEntries is the entry for a student's own agent, if the game takes one.
func (h *home) ownEntries(game games.Game) []*entry {
	info := game.Info()
	if info.Courses == nil {
		return nil
	}
	starter := func(folder string) tea.Cmd {
		return func() tea.Msg {
			path, err := external.WriteStarter(info, folder)
			if err != nil {
				return problemMsg{err}
			}
			return openOwn(game, path)()
		}
	}
	return []*entry{{
		label: "Open your own agent", command: "frontier step " + info.Name + " --agent FILE",
		about: "Pick the Python that you are about to hand in, unchanged: " + info.Courses.Summary() +
			". What it prints appears beside each " + info.Step + ", and r reloads it after an edit. If you have none yet, a starter can be written for you.",
		open: func() tea.Cmd {
			return filepicker.Agent("Choose "+info.Courses.Summary()+".", func(path string) tea.Cmd { return openOwn(game, path) }, starter)
		},
	}}
}

// openOwn opens an agent in the stepper or, if the game cannot show its thinking, in play.
func openOwn(game games.Game, agent string) tea.Cmd {
	return func() tea.Msg {
		fixture, err := games.Prepare(game, games.Setup{Agents: []string{agent}, Seed: 1})
		switch {
		case err != nil:
			return problemMsg{err}
		case fixture.Lens() == "":
			return ui.Open(play.Paused(fixture))()
		}
		return ui.Open(stepper.New(fixture, 0))()
	}
}
