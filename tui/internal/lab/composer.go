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
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/ui"
)

const composerAbout = "Every agent plays every layout under every seed. Tick several values of an agent's option, and each gets a bar; " +
	"of a game's option, and each gets figures of its own. What you compose is saved with the results as spec.toml, which frontier batch can run again."

var (
	runKey    = ui.Bind("r", "run", "r")
	changeKey = ui.Bind("enter", "change", "enter")
)

// composer edits a spec, and checks it after every change.
type composer struct {
	lab
	info   games.Info
	spec   experiments.Spec
	dir    string                      // empty for the default
	drafts map[string]experiments.Spec // of the other games, for coming back to
	agents []string                    // those that the title and the description speak of

	checked *checkedMsg // the latest result of check; nil before the first
	edition int         // counts the changes, so that a stale result is recognised
	waiting bool        // a run was asked for before the check had finished

	unfolded map[string]bool // the rows whose options are all listed, and not only those that are set
	list     list
	ticking  *checklist // open over the form, or nil
	prompt   ui.Prompt
}

// checkedMsg is the result of checking one revision of a composer's spec.
type checkedMsg struct {
	of      *composer
	edition int
	runs    int
	problem error
	plain   bool // the spec's figures no longer suit it, so it gets the usual ones
}

// newComposer edits a spec whose game is in the catalog.
func newComposer(l lab, spec experiments.Spec, dir string) *composer {
	c := &composer{lab: l, spec: clone(spec), dir: dir, drafts: map[string]experiments.Spec{}, agents: spec.Agents, unfolded: map[string]bool{}}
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
	c.list.at = len(c.gameRows()) // on the agents, which are what one comes to change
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

// composed returns the spec as it would be run.
func (c *composer) composed() experiments.Spec {
	spec := clone(c.spec)
	if !slices.Equal(spec.Agents, c.agents) {
		spec.Title, spec.Description = "", ""
	}
	if c.checked != nil && c.checked.edition == c.edition && c.checked.plain {
		spec.Figures = nil
	}
	return spec
}

func (c *composer) folder() string { return cmp.Or(c.dir, defaultFolder(c.spec.Name)) }

func (c *composer) Init() tea.Cmd { return c.check() }

// check has the spec prepared in the background, as that reads every layout.
func (c *composer) check() tea.Cmd {
	c.edition++
	c.waiting = false
	verdict := checkedMsg{of: c, edition: c.edition}
	catalog := c.catalog
	spec := c.composed()
	return func() tea.Msg {
		switch {
		case len(spec.Agents) == 0:
			verdict.problem = errors.New("no agent is ticked; tick at least one under Agents")
		case len(spec.Layouts) == 0:
			verdict.problem = errors.New("no layout is ticked; tick at least one under Layouts")
		default:
			batch, err := experiments.Prepare(catalog, spec)
			if err != nil && len(spec.Figures) > 0 {
				spec.Figures, verdict.plain = nil, true
				batch, err = experiments.Prepare(catalog, spec)
			}
			verdict.problem = err
			if err == nil {
				verdict.runs = batch.Total()
			}
		}
		return verdict
	}
}

func (c *composer) run() tea.Cmd {
	c.waiting = c.checked == nil || c.checked.edition != c.edition
	if c.waiting || c.checked.problem != nil {
		return nil
	}
	b := newBench(c.lab, job{spec: c.composed(), dir: c.folder()})
	b.composer = c
	return ui.Open(b)
}

func (c *composer) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case checkedMsg:
		if msg.of == c && msg.edition == c.edition {
			c.checked = &msg
			if c.waiting {
				return c.run()
			}
		}
	case tea.KeyMsg:
		switch {
		case c.prompt.IsOpen():
			return c.prompt.Press(msg)
		case c.ticking != nil && key.Matches(msg, doneKey):
			c.ticking = nil
		case key.Matches(msg, runKey):
			c.ticking = nil
			return c.run()
		case c.ticking != nil:
			return c.ticking.press(msg)
		default:
			return c.list.press(msg, c.rows())
		}
	}
	return nil
}

func (c *composer) Keys() ui.Keys {
	switch {
	case c.prompt.IsOpen():
		return c.prompt.Keys()
	case c.ticking != nil:
		return ui.Keys{About: composerAbout, Escape: true, Main: []key.Binding{chooseKey, tickKey, typeKey, runKey}}
	case c.list.current(c.rows()).turn != nil:
		return ui.Keys{About: composerAbout, Main: []key.Binding{chooseKey, turnKey, runKey}}
	case c.list.at == len(c.rows())-1:
		return ui.Keys{About: composerAbout, Main: []key.Binding{chooseKey, ui.Bind("enter", "run", "enter", "r")}}
	}
	return ui.Keys{About: composerAbout, Main: []key.Binding{chooseKey, changeKey, runKey}}
}

func (c *composer) Draw(screen ui.Canvas) {
	const noteHeight, formWidth, widest = 6, 84, 132
	screen.Header([]string{"Lab", "compose", c.spec.Name}, c.size())
	title := "Experiment"
	rows := c.rows()
	shown := &c.list
	if c.ticking != nil {
		title = c.ticking.title
		rows = c.ticking.rows()
		shown = &c.ticking.list
	}
	body := page(screen, widest)
	if body.W >= formWidth+30 {
		c.drawSpec(body.Sub(formWidth, 0, body.W-formWidth, body.H))
		body = body.Sub(0, 0, formWidth, body.H)
	}
	height := min(len(rows)+2, max(body.H-noteHeight, body.H/2))
	shown.draw(body.Sub(0, 0, body.W, height), title, rows)

	note, y := body.Sub(2, height, body.W-4, body.H), 0
	if c.checked != nil && c.checked.problem != nil {
		y = note.Paragraph(0, ui.Failure, "Cannot run: "+c.checked.problem.Error()) + 1
	}
	note.Paragraph(y, ui.Quiet, shown.current(rows).help)
	c.prompt.Draw(screen)
}

// drawSpec shows the file that the form stands for, which teaches how to write one.
func (c *composer) drawSpec(box ui.Canvas) {
	spec := c.composed()
	spec.Description = ""
	text := strings.TrimSpace(spec.TOML())
	box.Sub(0, 0, box.W, len(box.Wrap(text, box.W-4))+2).Box("As a spec file").Inset(1, 0).Paragraph(0, ui.Quiet, text)
}

// size says how many runs the spec asks for, if that is known.
func (c *composer) size() string {
	if c.checked == nil || c.checked.problem != nil {
		return ""
	}
	return lens.Plural(c.checked.runs, "run")
}

// sum explains the number of runs.
func (c *composer) sum() string {
	if c.size() == "" {
		return ""
	}
	agents := len(c.spec.Agents)
	layouts := len(c.spec.Layouts)
	seeds := max(1, len(c.spec.Seeds))
	factors := []string{lens.Plural(agents, "agent"), lens.Plural(layouts, "layout")}
	settings := 1
	for _, values := range c.spec.Options {
		settings *= len(values)
	}
	if settings > 1 {
		factors = append(factors, lens.Plural(settings, "setting"))
	}
	if agents*layouts*settings*seeds != c.checked.runs || c.spec.GamesPerPair > 0 { // agents have axes too, or two names mean one thing
		return c.size()
	}
	return strings.Join(append(factors, lens.Plural(seeds, "seed")), " × ") + " = " + c.size()
}
