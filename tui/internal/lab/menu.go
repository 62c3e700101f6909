package lab

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

const menuAbout = "An experiment plays several agents on several layouts and compares their score, time and expanded nodes. " +
	"Run a ready-made one, change one to suit you, or compose your own. " +
	"Every run is saved as it ends, so an experiment that was stopped goes on where it left off."

// menu lists the presets, the other ways to an experiment, and earlier results.
type menu struct {
	lab
	presets []experiments.Spec
	sizes   map[string]int // each preset's number of runs, once it is known
	saved   []saved

	tournament *experiments.Spec // to start from; nil if no game has two players

	list                   ui.List
	prompt                 ui.Prompt
	grading                gradeRequest
	specTyped, folderTyped string // offered again, to be corrected
}

// listedMsg brings the parts of the menu that are read from files.
type listedMsg struct {
	sizes map[string]int
	saved []saved
}

// entry is a row of the menu, with the details shown while it is selected.
type entry struct {
	ui.Row
	verb   string         // what enter does
	facts  [][2]string    // names and values
	editor func() *editor // nil if it has nothing to change
}

func newMenu(l lab) *menu {
	p := &menu{lab: l}
	presets := experiments.Presets()
	for _, game := range l.catalog {
		names := []string{game.Info().Name}
		for _, hosted := range games.FolderGamesOf(game) {
			names = append(names, hosted.Info().Name)
		}
		p.presets = append(p.presets, xslices.Filter(presets, func(s experiments.Spec) bool { return slices.Contains(names, s.Game) })...)
	}
	if at := slices.IndexFunc(l.catalog, experiments.HasTournaments); at >= 0 {
		p.tournament = new(starterTournament(l.catalog[at].Info()))
	}
	if len(p.presets) > 0 {
		p.list.At = len(p.freshEntries()) // on the first preset
	}
	return p
}

func (m *menu) Init() tea.Cmd {
	catalog, presets := m.catalog, m.presets
	return func() tea.Msg {
		listed := listedMsg{map[string]int{}, savedFolders()}
		for _, preset := range presets {
			if batch, err := experiments.Prepare(catalog, preset); err == nil { // running it says what is wrong
				listed.sizes[preset.Name] = batch.Total()
			}
		}
		return listed
	}
}

func (m *menu) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case listedMsg:
		m.sizes, m.saved = msg.sizes, msg.saved
	case nextQuestionMsg:
		if msg.of == m {
			return msg.ask()
		}
	case endedMsg: // there may be a new folder
		return m.Init()
	case tea.KeyMsg:
		if m.prompt.IsOpen() {
			return m.prompt.Press(msg)
		}
		current, rows := m.current()
		if key.Matches(msg, ui.SetupKey) && current.editor != nil {
			return ui.Open(current.editor())
		}
		return m.list.Press(msg, rows)
	}
	return nil
}

func (m *menu) current() (entry, []ui.Row) {
	entries := m.entries()
	rows := xslices.Map(entries, func(e entry) ui.Row { return e.Row })
	m.list.Current(rows)
	return entries[m.list.At], rows
}

func (m *menu) entries() []entry {
	entries := append(m.freshEntries(), xslices.Map(m.presets, m.presetEntry)...)
	entries = append(entries,
		entry{verb: "open", Row: ui.Row{
			Label: "Open a spec file", Value: "run a .toml file", Quiet: true, Choose: m.askSpec,
			Help: "A spec file lists an experiment's game, agents and layouts. Every results folder has one, spec.toml, to copy and edit.",
		}},
		entry{verb: "open", Row: ui.Row{
			Label: "Open a results folder", Value: "see an earlier experiment", Quiet: true, Choose: m.askFolder,
			Help: "Shows a folder that the lab or frontier batch has written, and runs nothing. Those in " + resultsFolder + "/ are listed at the end.",
		}})
	return append(entries, xslices.Map(m.saved, m.savedEntry)...)
}

// freshEntries start something new. They come first, where a small terminal shows them.
func (m *menu) freshEntries() (entries []entry) {
	if len(m.catalog) > 0 {
		entries = append(entries, entry{verb: "compose", Row: ui.Row{
			Label: "Compose your own", Value: "agents, layouts and seeds", Quiet: true,
			Help:   "Tick the agents to compare and the layouts to play them on. Every agent plays every layout, under every seed and option you ask for.",
			Choose: func() tea.Cmd { return ui.Open(newEditor(m.lab, starter(m.catalog[0].Info()), "")) },
		}})
	}
	if m.tournament != nil {
		entries = append(entries, entry{verb: "compose", Row: ui.Row{
			Label: "Hold a tournament", Value: "rate agents, or a whole class", Quiet: true,
			Help:   "Every two agents play each other, with the seats swapped on the same seeds. The table of ratings fills in as they do.",
			Choose: func() tea.Cmd { return ui.Open(newEditor(m.lab, *m.tournament, "")) },
		}})
	}
	return append(entries, m.gradeEntry())
}

func (m *menu) presetEntry(preset experiments.Spec) entry {
	size := ""
	if n, known := m.sizes[preset.Name]; known {
		size = " · " + text.Plural(n, "run")
	}
	e := entry{
		verb: "run", facts: append(facts(preset), [2]string{"Results in", defaultFolder(preset.Name)}),
		Row: ui.Row{
			Label: cmp.Or(preset.Title, preset.Name), Value: preset.Name + size, Quiet: true, Help: preset.Description,
			Choose: func() tea.Cmd { return ui.Open(newResultsScreen(m.lab, job{spec: preset, preset: preset.Name})) },
		},
	}
	_, err := m.catalog.Find(preset.Game)
	if err == nil { // the editor knows no game that a student's own engine plays
		e.editor = func() *editor { return newEditor(m.lab, ownCopy(preset), "") }
	}
	return e
}

func (m *menu) savedEntry(s saved) entry {
	e := entry{verb: "open", facts: facts(s.spec), Row: ui.Row{
		Label: "  " + s.dir, Value: s.changed.Format("2 Jan 2006, 15:04"), Quiet: true,
		Help:   cmp.Or(s.spec.Title, "The results of an earlier experiment."),
		Choose: func() tea.Cmd { return ui.Open(savedResultsScreen(m.lab, s.dir)) },
	}}
	if _, err := m.catalog.Find(s.spec.Game); err == nil {
		e.editor = func() *editor { return newEditor(m.lab, s.spec, s.dir) }
	}
	return e
}

func facts(spec experiments.Spec) [][2]string {
	repeats := [2]string{"Seeds", text.Count(max(1, len(spec.Seeds)))}
	if spec.GamesPerPair > 0 {
		repeats = [2]string{"Each pair", text.Plural(spec.GamesPerPair, "game")}
	}
	return [][2]string{
		{"Game", spec.Game},
		{"Agents", strings.Join(spec.Agents, ", ")},
		{"Layouts", cmp.Or(strings.Join(spec.Layouts, ", "), "the game's default")},
		repeats,
	}
}

func (m *menu) askSpec() tea.Cmd {
	m.prompt.Ask("Spec file", "The path of a .toml file, which is then run.", m.specTyped, func(text string) (tea.Cmd, error) {
		m.specTyped = text
		if text == "" {
			return nil, errors.New("type the path of a spec file, such as weights.toml")
		}
		path := ui.TypedPath(text)
		spec, err := experiments.ReadSpec(path)
		if err != nil {
			return nil, err
		}
		return ui.Open(newResultsScreen(m.lab, job{spec: spec, file: path})), nil
	})
	return nil
}

func (m *menu) askFolder() tea.Cmd {
	m.prompt.Ask("Results folder", "The path of a folder with a results.jsonl in it.", m.folderTyped, func(text string) (tea.Cmd, error) {
		m.folderTyped = text
		if text == "" {
			return nil, fmt.Errorf("type the path of a folder, such as %s", defaultFolder("mine"))
		}
		dir := ui.TypedPath(text)
		if _, err := os.Stat(dir); os.IsNotExist(err) {
			return nil, fmt.Errorf("there is no folder %s", absolute(dir))
		}
		return ui.Open(savedResultsScreen(m.lab, dir)), nil
	})
	return nil
}

func (m *menu) Keys() ui.Keys {
	if m.prompt.IsOpen() {
		return m.prompt.Keys()
	}
	current, _ := m.current()
	return ui.Keys{About: menuAbout, Main: []key.Binding{
		ui.MenuKey, ui.Bind("enter", current.verb, "enter"), ui.When(current.editor != nil, ui.SetupKey),
	}}
}

func (m *menu) Draw(c ui.Canvas) {
	const aboutHeight, factColumn = 12, 12
	c.Header([]string{"Lab", "pick an experiment"}, "")
	current, rows := m.current()
	body := page(c, 100)
	height := min(len(rows)+2, max(body.H-aboutHeight, body.H/2))
	m.list.DrawBox(body.Sub(0, 0, body.W, height), "Experiments", rows)

	lines := len(c.Wrap(current.Help, body.W-4))
	if len(current.facts) > 0 {
		lines += 1 + len(current.facts)
	}
	about := body.Sub(0, height, body.W, lines+2).Box(strings.TrimSpace(current.Label)).Inset(1, 0)
	top := max(0, about.H-len(current.facts))
	about.Sub(0, 0, about.W, top).Paragraph(0, ui.Plain, current.Help)
	for i, fact := range current.facts {
		about.Text(0, top+i, ui.Quiet, fact[0])
		about.Text(factColumn, top+i, ui.Plain, fact[1])
	}
	m.prompt.Draw(c)
}
