package lab

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/ui"
)

const editorAbout = "Every agent plays every layout under every seed. Tick several values of an agent's option, and each gets a bar; " +
	"of a game's option, and each gets figures of its own. What you compose is saved with the results as spec.toml, which frontier batch can run again."

var (
	runKey    = ui.Bind("r", "run", "r")
	changeKey = ui.Bind("enter", "change", "enter")
)

// editor edits a spec, and checks it after every change.
type editor struct {
	lab
	info   games.Info
	spec   experiments.Spec
	dir    string                      // empty for the default
	drafts map[string]experiments.Spec // of the other games, for coming back to
	agents []string                    // those that the title and the description speak of

	checked  *checkedMsg // the latest result of check; nil before the first
	revision int         // counts the changes, so that a stale result is recognised
	waiting  bool        // a run was asked for before the check had finished

	unfolded  map[string]bool // the rows whose options are all listed, and not only those that are set
	list      ui.List
	checklist *checklist // open over the form, or nil
	prompt    ui.Prompt
}

// checkedMsg is the result of checking one revision of an editor's spec.
type checkedMsg struct {
	of       *editor
	revision int
	runs     int
	problem  error
	plain    bool // the spec's figures no longer suit it, so it gets the usual ones
}

// newEditor edits a spec whose game is in the catalog.
func newEditor(l lab, spec experiments.Spec, dir string) *editor {
	c := &editor{lab: l, spec: clone(spec), dir: dir, drafts: map[string]experiments.Spec{}, agents: spec.Agents, unfolded: map[string]bool{}}
	if game, err := l.catalog.Find(spec.Game); err == nil {
		c.info = game.Info()
	}
	c.spec.Name = cmp.Or(spec.Name, c.info.Name)
	if dir == defaultFolder(c.spec.Name) {
		c.dir = ""
	}
	if len(spec.Layouts) == 0 {
		c.spec.Layouts = []string{c.info.DefaultLayout}
	}
	c.list.At = len(c.gameRows()) // on the agents, which are what one comes to change
	return c
}

// starter returns the smallest experiment on a game.
func starter(info games.Info) experiments.Spec {
	return ownCopy(experiments.Spec{Name: info.Name, Game: info.Name, Agents: []string{info.DefaultAgent}, Layouts: []string{info.DefaultLayout}})
}

// starterTournament returns a round robin of a game's usual agent and opponent.
func starterTournament(info games.Info) experiments.Spec {
	spec := starter(info)
	spec.Name, spec.GamesPerPair = spec.Name+"-tournament", 10
	spec.Agents = slices.Compact(append(spec.Agents, info.DefaultOpponent))
	return spec
}

// ownCopy renames a spec, so that changing it leaves the original's results alone.
func ownCopy(spec experiments.Spec) experiments.Spec {
	spec.Name = "my-" + spec.Name
	return spec
}

// clone returns a spec that later edits do not reach. Edits replace lists whole,
// so only the maps need copying.
func clone(spec experiments.Spec) experiments.Spec {
	options, agentOptions := map[string][]string{}, map[string][]string{}
	maps.Copy(options, spec.Options)
	maps.Copy(agentOptions, spec.AgentOptions)
	spec.Options, spec.AgentOptions = options, agentOptions
	return spec
}

// edited returns the spec as it would be run.
func (e *editor) edited() experiments.Spec {
	spec := clone(e.spec)
	if !slices.Equal(spec.Agents, e.agents) {
		spec.Title, spec.Description = "", ""
	}
	if e.checked != nil && e.checked.revision == e.revision && e.checked.plain {
		spec.Figures = nil
	}
	return spec
}

func (e *editor) folder() string { return cmp.Or(e.dir, defaultFolder(e.spec.Name)) }

func (e *editor) Init() tea.Cmd { return e.check() }

// check has the spec prepared in the background, as that reads every layout.
func (e *editor) check() tea.Cmd {
	e.revision++
	e.waiting = false
	result := checkedMsg{of: e, revision: e.revision}
	catalog := e.catalog
	spec := e.edited()
	return func() tea.Msg {
		switch {
		case len(spec.Agents) == 0:
			result.problem = errors.New("no agent is ticked; tick at least one under Agents")
		case len(spec.Layouts) == 0:
			result.problem = errors.New("no layout is ticked; tick at least one under Layouts")
		default:
			batch, err := experiments.Prepare(catalog, spec)
			if err != nil && len(spec.Figures) > 0 {
				spec.Figures, result.plain = nil, true
				batch, err = experiments.Prepare(catalog, spec)
			}
			result.problem = err
			if err == nil {
				result.runs = batch.Total()
			}
		}
		return result
	}
}

func (e *editor) run() tea.Cmd {
	e.waiting = e.checked == nil || e.checked.revision != e.revision
	if e.waiting || e.checked.problem != nil {
		return nil
	}
	b := newResultsScreen(e.lab, job{spec: e.edited(), dir: e.folder()})
	b.editor = e
	return ui.Open(b)
}

func (e *editor) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case checkedMsg:
		if msg.of == e && msg.revision == e.revision {
			e.checked = &msg
			if e.waiting {
				return e.run()
			}
		}
	case tea.KeyMsg:
		switch {
		case e.prompt.IsOpen():
			return e.prompt.Press(msg)
		case e.checklist != nil && key.Matches(msg, doneKey):
			e.checklist = nil
		case key.Matches(msg, runKey):
			e.checklist = nil
			return e.run()
		case e.checklist != nil:
			return e.checklist.press(msg)
		default:
			return e.list.Press(msg, e.rows())
		}
	}
	return nil
}

func (e *editor) Keys() ui.Keys {
	switch {
	case e.prompt.IsOpen():
		return e.prompt.Keys()
	case e.checklist != nil:
		return ui.Keys{About: editorAbout, Escape: true, Main: []key.Binding{ui.MenuKey, tickKey, typeKey, runKey}}
	case e.list.Current(e.rows()).Change != nil:
		return ui.Keys{About: editorAbout, Main: []key.Binding{ui.MenuKey, ui.ChangeKey, runKey}}
	case e.list.At == len(e.rows())-1:
		return ui.Keys{About: editorAbout, Main: []key.Binding{ui.MenuKey, ui.Bind("enter", "run", "enter", "r")}}
	}
	return ui.Keys{About: editorAbout, Main: []key.Binding{ui.MenuKey, changeKey, runKey}}
}

func (e *editor) Draw(screen ui.Canvas) {
	const noteHeight, formWidth, widest = 6, 84, 132
	screen.Header([]string{"Lab", "compose", e.spec.Name}, e.size())
	title := "Experiment"
	rows := e.rows()
	shown := &e.list
	if e.checklist != nil {
		title = e.checklist.title
		rows = e.checklist.rows()
		shown = &e.checklist.list
	}
	body := page(screen, widest)
	if body.W >= formWidth+30 {
		e.drawSpec(body.Sub(formWidth, 0, body.W-formWidth, body.H))
		body = body.Sub(0, 0, formWidth, body.H)
	}
	height := min(len(rows)+2, max(body.H-noteHeight, body.H/2))
	shown.DrawBox(body.Sub(0, 0, body.W, height), title, rows)

	note, y := body.Sub(2, height, body.W-4, body.H), 0
	if e.checked != nil && e.checked.problem != nil {
		y = note.Paragraph(0, ui.Failure, "Cannot run: "+e.checked.problem.Error()) + 1
	}
	note.Paragraph(y, ui.Quiet, shown.Current(rows).Help)
	e.prompt.Draw(screen)
}

// drawSpec shows the file that the form stands for, which teaches how to write one.
func (e *editor) drawSpec(box ui.Canvas) {
	spec := e.edited()
	spec.Description = ""
	text := strings.TrimSpace(spec.TOML())
	box.Sub(0, 0, box.W, len(box.Wrap(text, box.W-4))+2).Box("As a spec file").Inset(1, 0).Paragraph(0, ui.Quiet, text)
}

// size says how many runs the spec asks for, if that is known.
func (e *editor) size() string {
	if e.checked == nil || e.checked.problem != nil {
		return ""
	}
	return text.Plural(e.checked.runs, "run")
}

// explainSize explains the number of runs.
func (e *editor) explainSize() string {
	if e.size() == "" {
		return ""
	}
	agents := len(e.spec.Agents)
	layouts := len(e.spec.Layouts)
	seeds := max(1, len(e.spec.Seeds))
	factors := []string{text.Plural(agents, "agent"), text.Plural(layouts, "layout")}
	settings := 1
	for _, values := range e.spec.Options {
		settings *= len(values)
	}
	if settings > 1 {
		factors = append(factors, text.Plural(settings, "setting"))
	}
	if agents*layouts*settings*seeds != e.checked.runs || e.spec.GamesPerPair > 0 { // agents have axes too, or two names mean one thing
		return e.size()
	}
	return strings.Join(append(factors, text.Plural(seeds, "seed")), " × ") + " = " + e.size()
}
