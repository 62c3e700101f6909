package home

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	checkscreen "github.com/frontier/frontier/tui/internal/check"
	"github.com/frontier/frontier/tui/internal/ui"
)

// checkEntries returns the jobs of `check`.
func checkEntries(game games.Game) (entries []*entry) {
	info := game.Info()
	if info.Courses != nil {
		about := "See whether your agent loads, plays legally, keeps to the time limit, and repeats under one seed."
		if _, diagnoses := game.(games.Diagnoser); diagnoses {
			about += " If it has a bug, get the likely cause and the smallest layout that shows it, and step through that moment."
		}
		entries = append(entries, &entry{label: "Check your own agent", about: about, command: "frontier check " + info.Name + " FILE", open: func() tea.Cmd {
			return pickAgent(info, func(path string) tea.Cmd { return openCheck(game, path) })
		}})
	}
	return append(entries, &entry{
		label: "Audit a heuristic", command: "frontier check " + info.Name,
		about: "Is it admissible, and consistent? Hold h against the true cost of each state, and see a plot of the two, and a state or an edge where it breaks.",
		open:  func() tea.Cmd { return openCheck(game) },
	})
}

func openCheck(game games.Game, agents ...string) tea.Cmd {
	return ui.Open(checkscreen.New(game, check.Request{Setup: games.Setup{Agents: agents, Seed: 1}}))
}
