package lab

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

var watchKey = ui.Bind("enter", "watch", "enter")

// watchFailedMsg is a run that could not be set up again.
type watchFailedMsg struct {
	from ui.Screen
	err  error
}

// watch opens a run: in the stepper if its agent has thinking to show, and otherwise as a game.
func (l lab) watch(from ui.Screen, run *experiments.Run) tea.Cmd {
	return func() tea.Msg {
		setup, remove, err := run.PrivateSetup()
		if err != nil {
			return watchFailedMsg{from, err}
		}
		l.copies.add(remove)
		game, err := l.catalog.FindForBatch(run.Game)
		engine, isEngine := game.(games.FolderGame)
		if isEngine {
			return l.watchEngine(from, engine, setup)
		}
		var fixture *games.Fixture
		if err == nil {
			fixture, err = games.Prepare(game, setup)
		}
		switch {
		case err != nil:
			return watchFailedMsg{from, err}
		case setup.Lens != "" || live.IsProgram(fixture) && len(run.Players) == 1:
			return ui.Open(stepper.New(fixture, 0))()
		}
		labels := xslices.Map(run.Players, func(p games.Player) string { return p.Agent })
		return ui.Open(play.Labelled(fixture, labels))()
	}
}

// watchEngine opens a run that the engine in a student's folder played.
func (l lab) watchEngine(from ui.Screen, engine games.FolderGame, setup games.Setup) tea.Msg {
	folder, words := engine.Command(setup)
	fixture, err := (&watched.Program{Catalog: l.catalog, Folder: folder, Seed: setup.Seed}).Prepare(words)
	if err != nil {
		return watchFailedMsg{from, err}
	}
	return ui.Open(stepper.New(fixture, 0))()
}

// watchSelected opens the selected bar's or row's run, or lists them if it has several.
func (s *resultsScreen) watchSelected() tea.Cmd {
	_, bar, _ := s.figures.selected()
	title, runs := bar.Label, bar.Games()
	if standing, ok := s.table.selected(); ok && s.ranking {
		title, runs = standing.Agent, standing.Runs()
	}
	switch len(runs) {
	case 0:
		s.files.notify(ui.Warning, "There is no run of "+title+" to watch yet.", "")
		return nil
	case 1:
		return s.watch(s, runs[0])
	}
	return ui.Open(newRunList(s.lab, title, runs))
}

// runList offers the runs behind a bar or a row.
type runList struct {
	title   string
	runs    []*experiments.Run
	rows    []ui.Row
	list    ui.List
	problem error
}

func newRunList(l lab, title string, runs []*experiments.Run) *runList {
	r := &runList{title: title, runs: runs, list: ui.List{At: reports.MostNotable(runs)}}
	differing := differingOptions(runs)
	for _, run := range runs {
		label := reports.Describe(run)
		for _, name := range differing {
			label += ", " + name + "=" + cmp.Or(run.Options[name], l.defaultOf(run.Game, name))
		}
		r.rows = append(r.rows, ui.Row{Label: label, Value: summary(run), Choose: func() tea.Cmd { return l.watch(r, run) }})
	}
	return r
}

// differingOptions names the game's options that some runs do not share.
func differingOptions(runs []*experiments.Run) []string {
	differing := map[string]bool{}
	for _, run := range runs {
		for _, options := range []map[string]string{runs[0].Options, run.Options} {
			for name := range options {
				if run.Options[name] != runs[0].Options[name] {
					differing[name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(differing))
}

// defaultOf returns the value of a game's option in a run that does not list it.
func (l lab) defaultOf(game, option string) string {
	if found, err := l.catalog.Find(game); err == nil {
		for _, o := range found.Info().Options {
			if o.Name == option {
				return cmp.Or(o.Implied, o.Default)
			}
		}
	}
	return "default"
}

// summary says how a run ended, with the agent's score first.
func summary(run *experiments.Run) string {
	p := run.Player()
	scores := []string{strconv.FormatFloat(p.Score, 'g', 8, 64)}
	for seat, other := range run.Players {
		if seat != run.Seat {
			scores = append(scores, strconv.FormatFloat(other.Score, 'g', 8, 64))
		}
	}
	label := string(run.Verdict())
	if run.Unfinished() {
		label = string(run.BadOutcome())
	}
	if _, scored := run.Score(); scored && run.Repeats > 0 {
		label += ", " + strings.Join(scores, " to ")
	}
	if p.Faults > 0 {
		label += ", " + text.Plural(p.Faults, "fault")
	}
	return label
}

func (*runList) Init() tea.Cmd { return nil }

func (*runList) Keys() ui.Keys {
	return ui.Keys{
		About: "A run is played again from its seed, so it goes as it did unless an agent was late or has changed since.",
		Main:  []key.Binding{ui.MenuKey, watchKey},
	}
}

func (r *runList) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case watchFailedMsg:
		if msg.from == r {
			r.problem = msg.err
		}
	case tea.KeyMsg:
		r.problem = nil
		return r.list.Press(msg, r.rows)
	}
	return nil
}

func (r *runList) Draw(c ui.Canvas) {
	const noteHeight = 4
	c.Header([]string{"Lab", r.title}, text.Plural(len(r.runs), "run"))
	body := page(c, 110)
	height := min(len(r.rows)+2, max(body.H-noteHeight, body.H/2))
	r.list.DrawBox(body.Sub(0, 0, body.W, height), "Which run?", r.rows)
	note := body.Sub(1, height, body.W-2, body.H)
	if r.problem != nil {
		note.Paragraph(0, ui.Failure, "Cannot open it: "+explain(r.problem))
	} else if command := r.runs[r.list.At].CommandLine(); command != "" {
		note.Paragraph(0, ui.Quiet, "Same as: "+command)
	}
}
