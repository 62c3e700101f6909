package home

import (
	"errors"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	checkscreen "github.com/frontier/frontier/tui/internal/check"
	"github.com/frontier/frontier/tui/internal/lab"
	"github.com/frontier/frontier/tui/internal/ui"
)

// foundWork is a student's work in the working directory.
type foundWork struct {
	*games.Work
	game int // in the catalog
}

// findWork is a command, so that the first screen does not wait for the disk.
func (h *home) findWork() tea.Msg {
	for i, game := range h.catalog {
		if finder, finds := game.(games.WorkFinder); finds {
			if work := finder.FindWork("."); work != nil {
				return &foundWork{Work: work, game: i}
			}
		}
	}
	return nil
}

// offer puts the work at the top of the menu. Whoever has already moved on keeps their place.
func (h *home) offer(work *foundWork) tea.Cmd {
	h.work = work
	if h.game == 0 && h.menu.At == 0 {
		return h.show(work.game)
	}
	h.menu.At += len(h.workEntries())
	return h.show(h.game)
}

// summary says what was found, in a line.
func (w *foundWork) summary() (string, ui.Style) {
	found := "This folder is " + w.Found
	switch {
	case w.Flaw != "":
		return found + ", but " + w.Flaw + ".", ui.Warning
	case len(w.Written) == 0:
		return found + ", with nothing written yet.", ui.Plain
	case len(w.Unwritten) > 0:
		return found + ". To write: " + strings.Join(w.Unwritten, ", ") + ".", ui.Plain
	}
	return found + ". Your own work comes first.", ui.Plain
}

// workEntries offers the work in the working directory, if it is for the game on show.
func (h *home) workEntries() (entries []*entry) {
	w := h.work
	if w == nil || w.game != h.game {
		return nil
	}
	game := h.catalog[h.game]
	if w.Flaw != "" {
		reason := text.Capital(w.Reason) + "."
		entries = append(entries, &entry{label: "What is wrong here", about: reason, open: func() tea.Cmd { return ui.Send(problemMsg{errors.New(reason)}) }})
	}
	for _, s := range w.Written {
		entries = append(entries, h.stepEntry(game, s))
	}
	for _, s := range w.Written {
		if s.Agent != "" {
			entries = append(entries, checkAgentEntry(game, s))
		}
	}
	if w.Checkable {
		entries = append(entries, checkFolderEntry(game))
	}
	return append(entries, xslices.Map(w.Plots, h.plotsEntry)...)
}

func (h *home) stepEntry(game games.Game, s games.Solution) *entry {
	e := &entry{
		label: "Step your " + s.Name,
		about: "Run your " + s.Name + " unchanged, and see what it is thinking beside its code and its variables. After an edit, r reloads it.",
	}
	if s.Agent != "" {
		e.command = input.ShellLine([]string{"frontier", "step", game.Info().Name, "--agent", s.Agent})
		e.open = func() tea.Cmd { return openOwn(game, s.Agent) }
		return e
	}
	e.about += " This folder's own engine runs it."
	e.command = "frontier step -- " + input.ShellLine(s.Command)
	e.open = func() tea.Cmd { return openProgram(h.catalog, s.Command) }
	return e
}

func checkAgentEntry(game games.Game, s games.Solution) *entry {
	return &entry{
		label: "Check your " + s.Name, command: input.ShellLine([]string{"frontier", "check", game.Info().Name, s.Agent}),
		about: "See whether " + s.Name + " loads, plays legally and does what its name says. If it has a bug, get the likely cause, and step through that moment.",
		open:  func() tea.Cmd { return openCheck(game, s.Agent) },
	}
}

func checkFolderEntry(game games.Game) *entry {
	return &entry{
		label: "Check your project", command: "frontier check",
		about: "Run the course's tests on what you have written. For each question that fails, get the likely cause and the command that shows it.",
		open:  func() tea.Cmd { return ui.Open(checkscreen.Folder(game, ".")) },
	}
}

func (h *home) plotsEntry(p games.Plots) *entry {
	words := []string{"frontier", "batch", p.Preset}
	dir := filepath.Join("results", p.Preset)
	for _, agent := range p.Agents {
		words = append(words, "--agent", agent)
	}
	if p.Agents != nil { // apart from the results of the preset's own agents
		dir = filepath.Join("results", "my-"+p.Preset)
		words = append(words, "--out", dir)
	}
	open := opens(func() (ui.Screen, error) {
		spec, err := experiments.Find(p.Preset)
		if err != nil {
			return nil, err
		}
		if p.Agents != nil {
			spec.Agents = p.Agents
			spec.Title, spec.Description = "", "" // they describe the preset's own agents
		}
		return lab.Run(h.catalog, spec, dir), nil
	})
	return &entry{
		label: "Plot your " + p.Of, command: input.ShellLine(words), open: open,
		about: "Run your " + p.Of + " on the assignment's mazes, and get the plots for your report. They are kept in " + dir + ".",
	}
}
