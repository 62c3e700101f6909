// Package check is the screen of `frontier check`: the findings on an agent or a
// heuristic, each with a key that opens the step at which it shows.
package check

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
	"github.com/frontier/frontier/games/watched"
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

type screen struct {
	game       games.Game
	request    check.Request
	heuristics []string
	folder     string // if set, it is checked in place of the request

	report  *check.Report // nil while the check runs, or if it was refused
	problem error
	runs    int
	cancel  context.CancelFunc
	running sync.RWMutex // each run holds it for reading

	at, scroll int // the finding shown, or one past the last for the plot
	prompt     ui.Prompt
}

type doneMsg struct {
	of     *screen
	run    int
	report *check.Report
	err    error
}

// New returns the screen that makes a check.
func New(game games.Game, request check.Request) ui.Screen {
	return &screen{game: game, request: request, heuristics: check.Heuristics(game.Info()), cancel: func() {}}
}

// Folder returns the screen that checks a folder with its course's own engine and tests.
func Folder(game games.Game, path string) ui.Screen {
	return &screen{game: game, folder: path, cancel: func() {}}
}

func (s *screen) Init() tea.Cmd {
	s.cancel()
	ctx, cancel := context.WithCancel(context.Background())
	s.report, s.problem = nil, nil
	s.cancel = cancel
	s.runs++
	request, run := s.request, s.runs
	return func() tea.Msg {
		s.running.RLock()
		defer s.running.RUnlock()
		if ctx.Err() != nil {
			return nil
		}
		if s.folder != "" {
			report, err := check.Folder(ctx, s.game, s.folder, 0)
			return doneMsg{s, run, report, err}
		}
		report, err := check.Run(ctx, s.game, request)
		return doneMsg{s, run, report, err}
	}
}

// Close waits until the agent's processes are gone.
func (s *screen) Close() {
	s.cancel()
	s.running.Lock()
	defer s.running.Unlock()
}

func (s *screen) audits() bool { return len(s.request.Setup.Agents) == 0 && s.folder == "" }

// finding returns the selected finding, or nil if there is none.
func (s *screen) finding() *games.Finding {
	if s.report == nil || s.at >= len(s.report.Findings) {
		return nil
	}
	return &s.report.Findings[s.at]
}

// rows returns how many things there are to select.
func (s *screen) rows() int {
	switch {
	case s.report == nil:
		return 0
	case s.report.Audit != nil && len(s.report.Audit.Points) > 0:
		return len(s.report.Findings) + 1
	}
	return len(s.report.Findings)
}

func (s *screen) Keys() ui.Keys {
	if s.prompt.IsOpen() {
		return s.prompt.Keys()
	}
	_, diagnoses := s.game.(games.Diagnoser)
	f := s.finding()
	return ui.Keys{
		Main: []key.Binding{
			ui.MenuKey, ui.When(f != nil && (f.Fixture != nil || f.Program != nil), seeKey), ui.When(s.audits() && len(s.heuristics) > 1, builtInKey),
			ui.When(s.audits() && diagnoses, heuristicKey), againKey,
			ui.When(len(s.request.Setup.Agents) > 0 && diagnoses, claimKey), ui.When(s.folder == "", layoutKey),
		},
		More:  []key.Binding{scrollKey},
		About: "What was seen is a fact. The guess below it may be wrong. After an edit, press r to check again.",
	}
}

func (s *screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case doneMsg:
		if msg.of != s || msg.run != s.runs {
			return nil
		}
		s.problem = msg.err
		if msg.err == nil {
			s.report = msg.report
			s.show(slices.IndexFunc(s.report.Findings, func(f games.Finding) bool { return f.Verdict == games.Faulty && f.Guess != "" }))
			if first := slices.IndexFunc(s.report.Findings, func(f games.Finding) bool { return f.Verdict == games.Faulty }); s.at < 0 && first >= 0 {
				s.show(first)
			} else if s.at < 0 {
				s.show(s.rows() - 1)
			}
		}
	case tea.KeyMsg:
		if s.prompt.IsOpen() {
			return s.prompt.Press(msg)
		}
		if keys := s.Keys(); key.Matches(msg, slices.Concat(keys.Main, keys.More)...) {
			return s.press(msg)
		}
	}
	return nil
}

func (s *screen) show(row int) { s.at, s.scroll = row, 0 }

func (s *screen) press(k tea.KeyMsg) tea.Cmd {
	const page = 8
	by := ui.Direction(k)
	q := &s.request
	switch {
	case key.Matches(k, ui.MenuKey) && s.rows() > 0:
		s.show((s.at + by + s.rows()) % s.rows())
	case key.Matches(k, scrollKey):
		s.scroll += by * page
	case key.Matches(k, seeKey):
		return s.see(s.finding())
	case key.Matches(k, againKey):
		return s.Init()
	case key.Matches(k, builtInKey):
		q.Heuristic = s.heuristics[(max(0, slices.Index(s.heuristics, q.Heuristic))+by+len(s.heuristics))%len(s.heuristics)]
		return s.Init()
	case key.Matches(k, heuristicKey):
		s.ask("Your heuristic", "A Python function of the state, as in astar.py:heuristic.", &q.Heuristic)
	case key.Matches(k, layoutKey):
		s.ask("Layout", "A layout's name, or the path of a file.", &q.Setup.Layout)
	case key.Matches(k, claimKey):
		s.ask("Check it as", fmt.Sprintf("What the agent claims to be: %s.", strings.Join(s.game.(games.Diagnoser).Claims(), ", ")), &q.As)
	}
	return nil
}

// see opens what a finding's command would.
func (s *screen) see(f *games.Finding) tea.Cmd {
	switch {
	case f.Program != nil:
		return s.seeProgram(f)
	case f.Step >= 0:
		return ui.Open(stepper.New(f.Fixture, f.Step))
	}
	return ui.Open(play.New(f.Fixture))
}

func (s *screen) seeProgram(f *games.Finding) tea.Cmd {
	run := s.runs
	return func() tea.Msg {
		fixture, err := (&watched.Program{Catalog: games.Catalog{s.game}}).Prepare(f.Program)
		var opened ui.Screen
		if err == nil {
			opened, err = stepper.Open(fixture, stepper.Opening{Break: f.Break})
		}
		if err != nil {
			return doneMsg{of: s, run: run, err: err}
		}
		return ui.Open(opened)()
	}
}

// ask lets one part of the request be typed, and then checks again.
func (s *screen) ask(title, hint string, part *string) {
	s.prompt.Ask(title, hint, "", func(text string) (tea.Cmd, error) {
		*part = ui.TypedPath(text)
		return s.Init(), nil
	})
}
