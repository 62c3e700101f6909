// Package check is the screen of `frontier check`: the findings on an agent or a
// heuristic, each with a key that opens the step at which it shows.
package checkup

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	seeKey       = ui.Bind("enter", "see it", "enter")
	againKey     = ui.Bind("r", "check again", "r")
	claimKey     = ui.Bind("a", "algorithm", "a")
	builtInKey   = ui.Bind("←/→", "heuristic", "right", "left")
	heuristicKey = ui.Bind("e", "your own", "e")
	layoutKey    = ui.Bind("l", "layout", "l")
	scrollKey    = ui.Bind("pgup/pgdn", "scroll", "pgdown", "pgup")
)

type checkup struct {
	game       games.Game
	request    check.Request
	heuristics []string

	report  *check.Report // nil while the check runs, or if it was refused
	problem error
	runs    int
	cancel  context.CancelFunc
	running sync.RWMutex // each run holds it for reading

	at, scroll int // the finding shown, or one past the last for the plot
	prompt     ui.Prompt
}

type doneMsg struct {
	of     *checkup
	run    int
	report *check.Report
	err    error
}

// New returns the screen that makes a check.
func New(game games.Game, request check.Request) ui.Screen {
	return &checkup{game: game, request: request, heuristics: check.Heuristics(game.Info()), cancel: func() {}}
}

func (c *checkup) Init() tea.Cmd {
	c.cancel()
	ctx, cancel := context.WithCancel(context.Background())
	c.report, c.problem = nil, nil
	c.cancel = cancel
	c.runs++
	request, run := c.request, c.runs
	return func() tea.Msg {
		c.running.RLock()
		defer c.running.RUnlock()
		if ctx.Err() != nil {
			return nil
		}
		report, err := check.Run(ctx, c.game, request)
		return doneMsg{c, run, report, err}
	}
}

// Close waits until the agent's processes are gone.
func (c *checkup) Close() {
	c.cancel()
	c.running.Lock()
	defer c.running.Unlock()
}

func (c *checkup) audits() bool { return len(c.request.Setup.Agents) == 0 }

// finding returns the selected finding, or nil if there is none.
func (c *checkup) finding() *games.Finding {
	if c.report == nil || c.at >= len(c.report.Findings) {
		return nil
	}
	return &c.report.Findings[c.at]
}

// rows returns how many things there are to select.
func (c *checkup) rows() int {
	switch {
	case c.report == nil:
		return 0
	case c.report.Audit != nil && len(c.report.Audit.Points) > 0:
		return len(c.report.Findings) + 1
	}
	return len(c.report.Findings)
}

func (c *checkup) Keys() ui.Keys {
	if c.prompt.IsOpen() {
		return c.prompt.Keys()
	}
	when := func(b key.Binding, on bool) key.Binding {
		b.SetEnabled(on)
		return b
	}
	_, diagnoses := c.game.(games.Diagnoser)
	f := c.finding()
	return ui.Keys{
		Main: []key.Binding{
			ui.MenuKey, when(seeKey, f != nil && f.Fixture != nil), when(builtInKey, c.audits() && len(c.heuristics) > 1),
			when(heuristicKey, c.audits() && diagnoses), againKey, when(claimKey, !c.audits() && diagnoses), layoutKey,
		},
		More:  []key.Binding{scrollKey},
		About: "What was seen is a fact. The guess below it may be wrong. After an edit, press r to check again.",
	}
}

func (c *checkup) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case doneMsg:
		if msg.of != c || msg.run != c.runs {
			return nil
		}
		c.problem = msg.err
		if msg.err == nil {
			c.report = msg.report
			c.show(slices.IndexFunc(c.report.Findings, func(f games.Finding) bool { return f.Verdict == games.Faulty && f.Guess != "" }))
			if first := slices.IndexFunc(c.report.Findings, func(f games.Finding) bool { return f.Verdict == games.Faulty }); c.at < 0 && first >= 0 {
				c.show(first)
			} else if c.at < 0 {
				c.show(c.rows() - 1)
			}
		}
	case tea.KeyMsg:
		if c.prompt.IsOpen() {
			return c.prompt.Press(msg)
		}
		if keys := c.Keys(); key.Matches(msg, slices.Concat(keys.Main, keys.More)...) {
			return c.press(msg)
		}
	}
	return nil
}

func (c *checkup) show(row int) { c.at, c.scroll = row, 0 }

func (c *checkup) press(k tea.KeyMsg) tea.Cmd {
	const page = 8
	by := 1
	if slices.Contains([]string{"up", "k", "left", "pgup"}, k.String()) {
		by = -1
	}
	q := &c.request
	switch {
	case key.Matches(k, ui.MenuKey) && c.rows() > 0:
		c.show((c.at + by + c.rows()) % c.rows())
	case key.Matches(k, scrollKey):
		c.scroll += by * page
	case key.Matches(k, seeKey):
		if f := c.finding(); f.Step >= 0 {
			return ui.Open(stepper.New(f.Fixture, f.Step))
		}
		return ui.Open(play.New(c.finding().Fixture))
	case key.Matches(k, againKey):
		return c.Init()
	case key.Matches(k, builtInKey):
		q.Heuristic = c.heuristics[(max(0, slices.Index(c.heuristics, q.Heuristic))+by+len(c.heuristics))%len(c.heuristics)]
		return c.Init()
	case key.Matches(k, heuristicKey):
		c.ask("Your heuristic", "A Python function of the state, as in astar.py:heuristic.", &q.Heuristic)
	case key.Matches(k, layoutKey):
		c.ask("Layout", "A layout's name, or the path of a file.", &q.Setup.Layout)
	case key.Matches(k, claimKey):
		c.ask("Check it as", fmt.Sprintf("What the agent claims to be: %s.", strings.Join(c.game.(games.Diagnoser).Claims(), ", ")), &q.As)
	}
	return nil
}

// ask lets one part of the request be typed, and then checks again.
func (c *checkup) ask(title, hint string, part *string) {
	c.prompt.Ask(title, hint, "", func(text string) (tea.Cmd, error) {
		*part = ui.TypedPath(text)
		return c.Init(), nil
	})
}
