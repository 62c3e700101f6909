package home

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/layouts/input"
	checkscreen "github.com/frontier/frontier/tui/internal/check"
	"github.com/frontier/frontier/tui/internal/filepicker"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

// ownEntries is the entry for a student's own agent, if the game takes one.
func (h *home) ownEntries(game games.Game) []*entry {
	info := game.Info()
	if info.Courses == nil {
		return nil
	}
	return []*entry{{
		label: "Open your own agent", command: "frontier step " + info.Name + " --agent FILE",
		about: "Pick the Python that you are about to hand in, unchanged: " + info.Courses.Summary() +
			". You see its code and its variables beside each step, and r reloads it after an edit. If you have none yet, a starter can be written for you.",
		open: func() tea.Cmd { return pickAgent(info, func(path string) tea.Cmd { return openOwn(game, path) }) },
	}}
}

// pickAgent asks for a student's agent, or writes a starter, and opens that.
func pickAgent(info games.Info, open func(path string) tea.Cmd) tea.Cmd {
	return filepicker.Agent("Choose "+info.Courses.Summary()+".", open, func(folder string) tea.Cmd {
		return func() tea.Msg {
			path, err := external.WriteStarter(info, folder)
			if err != nil {
				return problemMsg{err}
			}
			return open(path)()
		}
	})
}

// programEntry is the entry for a program that has never heard of Frontier.
func programEntry(catalog games.Catalog) *entry {
	return &entry{
		label: "Watch any Python program", command: "frontier step -- python3 FILE.py ARGUMENTS",
		about: "An 8-puzzle, tic-tac-toe, or anything else, unchanged: pick its file or type its command. " +
			"See its frontier or its game tree if it has one, and otherwise its calls, beside its code and its variables.",
		open: func() tea.Cmd {
			return filepicker.Program(func(command []string) tea.Cmd { return openProgram(catalog, command) })
		},
	}
}

func openProgram(catalog games.Catalog, command []string) tea.Cmd {
	return func() tea.Msg {
		fixture, err := (&watched.Program{Catalog: catalog}).Prepare(command)
		if err != nil {
			return problemMsg{err}
		}
		return ui.Open(stepper.New(fixture, 0))()
	}
}

// openOwn opens an agent in the stepper.
func openOwn(game games.Game, agent string) tea.Cmd {
	return func() tea.Msg {
		fixture, err := games.Prepare(game, games.Setup{Agents: []string{agent}, Seed: 1})
		if err == nil && fixture.Lens() == "" {
			err = input.Errorf("%s has no thinking to show; choose a Python file", agent)
		}
		if err != nil {
			return problemMsg{err}
		}
		return ui.Open(stepper.New(fixture, 0))()
	}
}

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
