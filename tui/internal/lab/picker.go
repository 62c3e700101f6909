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
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/ui"
)

const pickerAbout = "An experiment plays several agents on several layouts and compares their score, time and expanded nodes. " +
	"Run a ready-made one, change one to suit you, or compose your own. " +
	"Every run is saved as it ends, so an experiment that was stopped goes on where it left off."

// picker lists the presets, the other ways to an experiment, and earlier results.
type picker struct {
	lab
	presets []experiments.Spec
	sizes   map[string]int // each preset's number of runs, once it is known
	saved   []saved

	tournament *experiments.Spec // to start from; nil if no game has two players

	list                   list
	prompt                 ui.Prompt
	specTyped, folderTyped string // offered again, to be corrected
}

// surveyMsg brings the parts of the menu that are read from files.
type surveyMsg struct {
	sizes map[string]int
	saved []saved
}

// entry is a row of the menu, with the details shown while it is selected.
type entry struct {
	row
	verb    string           // what enter does
	facts   [][2]string      // names and values
	compose func() *composer // nil if it has nothing to change
}

func newPicker(l lab) *picker {
	p := &picker{lab: l}
	presets := experiments.Presets()
	for _, game := range l.catalog {
		name := game.Info().Name
		p.presets = append(p.presets, slices.DeleteFunc(slices.Clone(presets), func(s experiments.Spec) bool { return s.Game != name })...)
	}
	if at := slices.IndexFunc(l.catalog, experiments.HasTournaments); at >= 0 {
		p.tournament = new(starterTournament(l.catalog[at].Info()))
	}
	if len(p.presets) > 0 {
		p.list.at = len(p.freshEntries()) // on the first preset
	}
	return p
}

func (p *picker) Init() tea.Cmd {
	catalog, presets := p.catalog, p.presets
	return func() tea.Msg {
		survey := surveyMsg{map[string]int{}, savedFolders()}
		for _, preset := range presets {
			if batch, err := experiments.Prepare(catalog, preset); err == nil { // running it says what is wrong
				survey.sizes[preset.Name] = batch.Total()
			}
		}
		return survey
	}
}

func (p *picker) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case surveyMsg:
		p.sizes, p.saved = msg.sizes, msg.saved
	case endedMsg: // there may be a new folder
		return p.Init()
	case tea.KeyMsg:
		if p.prompt.IsOpen() {
			return p.prompt.Press(msg)
		}
		current, rows := p.current()
		if key.Matches(msg, ui.SetupKey) && current.compose != nil {
			return ui.Open(current.compose())
		}
		return p.list.press(msg, rows)
	}
	return nil
}

func (p *picker) current() (entry, []row) {
	entries := p.entries()
	rows := make([]row, len(entries))
	for i, e := range entries {
		rows[i] = e.row
	}
	p.list.current(rows)
	return entries[p.list.at], rows
}

func (p *picker) entries() []entry {
	entries := p.freshEntries()
	for _, preset := range p.presets {
		entries = append(entries, p.presetEntry(preset))
	}
	entries = append(entries,
		entry{verb: "open", row: row{
			label: "Open a spec file", value: "run a .toml file", quiet: true, choose: p.askSpec,
			help: "A spec file lists an experiment's game, agents and layouts. Every results folder has one, spec.toml, to copy and edit.",
		}},
		entry{verb: "open", row: row{
			label: "Open a results folder", value: "see an earlier experiment", quiet: true, choose: p.askFolder,
			help: "Shows a folder that the lab or frontier batch has written, and runs nothing. Those in " + resultsFolder + "/ are listed at the end.",
		}})
	for _, s := range p.saved {
		entries = append(entries, p.savedEntry(s))
	}
	return entries
}

// freshEntries lead to the composer. They come first, where a small terminal shows them.
func (p *picker) freshEntries() (entries []entry) {
	if len(p.catalog) > 0 {
		compose := func() *composer { return newComposer(p.lab, starter(p.catalog[0].Info()), "") }
		entries = append(entries, entry{verb: "compose", row: row{
			label: "Compose your own", value: "agents, layouts and seeds", quiet: true,
			help:   "Tick the agents to compare and the layouts to play them on. Every agent plays every layout, under every seed and option you ask for.",
			choose: func() tea.Cmd { return ui.Open(compose()) },
		}})
	}
	if p.tournament != nil {
		entries = append(entries, entry{verb: "compose", row: row{
			label: "Hold a tournament", value: "rate agents, or a whole class", quiet: true,
			help:   "Every two agents play each other, with the seats swapped on the same seeds. The table of ratings fills in as they do.",
			choose: func() tea.Cmd { return ui.Open(newComposer(p.lab, *p.tournament, "")) },
		}})
	}
	return entries
}

func (p *picker) presetEntry(preset experiments.Spec) entry {
	size := ""
	if n, known := p.sizes[preset.Name]; known {
		size = " · " + lens.Plural(n, "run")
	}
	return entry{
		verb: "run", facts: append(facts(preset), [2]string{"Results in", defaultFolder(preset.Name)}),
		row: row{
			label: cmp.Or(preset.Title, preset.Name), value: preset.Name + size, quiet: true, help: preset.Description,
			choose: func() tea.Cmd { return ui.Open(newBench(p.lab, job{spec: preset, preset: preset.Name})) },
		},
		compose: func() *composer { return newComposer(p.lab, ownCopy(preset), "") },
	}
}

func (p *picker) savedEntry(s saved) entry {
	e := entry{verb: "open", facts: facts(s.spec), row: row{
		label: "  " + s.dir, value: s.changed.Format("2 Jan 2006, 15:04"), quiet: true,
		help:   cmp.Or(s.spec.Title, "The results of an earlier experiment."),
		choose: func() tea.Cmd { return ui.Open(viewBench(p.lab, s.dir)) },
	}}
	if _, err := p.catalog.Find(s.spec.Game); err == nil {
		e.compose = func() *composer { return newComposer(p.lab, s.spec, s.dir) }
	}
	return e
}

func facts(spec experiments.Spec) [][2]string {
	repeats := [2]string{"Seeds", lens.Count(max(1, len(spec.Seeds)))}
	if spec.GamesPerPair > 0 {
		repeats = [2]string{"Each pair", lens.Plural(spec.GamesPerPair, "game")}
	}
	return [][2]string{
		{"Game", spec.Game},
		{"Agents", strings.Join(spec.Agents, ", ")},
		{"Layouts", cmp.Or(strings.Join(spec.Layouts, ", "), "the game's default")},
		repeats,
	}
}

func (p *picker) askSpec() tea.Cmd {
	p.prompt.Ask("Spec file", "The path of a .toml file, which is then run.", p.specTyped, func(text string) (tea.Cmd, error) {
		p.specTyped = text
		if text == "" {
			return nil, errors.New("type the path of a spec file, such as weights.toml")
		}
		path := ui.TypedPath(text)
		spec, err := experiments.ReadSpec(path)
		if err != nil {
			return nil, err
		}
		return ui.Open(newBench(p.lab, job{spec: spec, file: path})), nil
	})
	return nil
}

func (p *picker) askFolder() tea.Cmd {
	p.prompt.Ask("Results folder", "The path of a folder with a results.jsonl in it.", p.folderTyped, func(text string) (tea.Cmd, error) {
		p.folderTyped = text
		if text == "" {
			return nil, fmt.Errorf("type the path of a folder, such as %s", defaultFolder("mine"))
		}
		dir := ui.TypedPath(text)
		if _, err := os.Stat(dir); os.IsNotExist(err) {
			return nil, fmt.Errorf("there is no folder %s", absolute(dir))
		}
		return ui.Open(viewBench(p.lab, dir)), nil
	})
	return nil
}

func (p *picker) Keys() ui.Keys {
	if p.prompt.IsOpen() {
		return p.prompt.Keys()
	}
	current, _ := p.current()
	return ui.Keys{About: pickerAbout, Main: []key.Binding{
		chooseKey, ui.Bind("enter", current.verb, "enter"), when(current.compose != nil, ui.SetupKey),
	}}
}

// when returns a key that is listed, and matches, only if it has something to do.
func when(enabled bool, b key.Binding) key.Binding {
	b.SetEnabled(enabled)
	return b
}

func (p *picker) Draw(c ui.Canvas) {
	const aboutHeight, factColumn = 12, 12
	c.Header([]string{"Lab", "pick an experiment"}, "")
	current, rows := p.current()
	body := page(c, 100)
	height := min(len(rows)+2, max(body.H-aboutHeight, body.H/2))
	p.list.draw(body.Sub(0, 0, body.W, height), "Experiments", rows)

	lines := len(c.Wrap(current.help, body.W-4))
	if len(current.facts) > 0 {
		lines += 1 + len(current.facts)
	}
	about := body.Sub(0, height, body.W, lines+2).Box(strings.TrimSpace(current.label)).Inset(1, 0)
	top := max(0, about.H-len(current.facts))
	about.Sub(0, 0, about.W, top).Paragraph(0, ui.Plain, current.help)
	for i, fact := range current.facts {
		about.Text(0, top+i, ui.Quiet, fact[0])
		about.Text(factColumn, top+i, ui.Plain, fact[1])
	}
	p.prompt.Draw(c)
}
