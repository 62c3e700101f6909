// Package stepper is the screen that steps through an agent's thinking: the board
// on the left, a lens on the right, and below them what just happened and why.
package stepper

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	fineKey   = ui.Bind(",/.", "fine step", ".", ",")
	turnKey   = ui.Bind("[/]", "turn", "]", "[")
	endsKey   = ui.Bind("home/end", "first or last step of the turn", "end", "home")
	agentKey  = ui.Bind("a", "algorithm", "a", "A")
	tabKey    = ui.Bind("tab", "panels", "tab", "shift+tab")
	reloadKey = ui.Bind("r", "reload", "r")
	cancelKey = ui.Bind("x", "cancel", "x")
)

type stepper struct {
	seat
	opening Opening
	finder  finder
	clock   ui.Clock
	prompt  ui.Prompt

	tab       tab
	tabbed    bool // the last frame had no room for both panels
	refresher refresher
	restoreGC func()
}

func (s *stepper) Init() tea.Cmd {
	s.restoreGC = collectOften()
	return s.open(s.opening)
}

// open starts the match afresh, reading any program's file again, and goes to a step.
func (s *stepper) open(o Opening) tea.Cmd {
	cmd := s.start(s.fixture)
	s.timeline.pending = inSequence(func() bool { return o.Step == 0 || s.timeline.toStep(o.Step) }, func() bool {
		if o.End && !s.timeline.toEnd() {
			return false
		}
		if o.Break != "" {
			s.finder.run(false)
		}
		return true
	})
	return cmd
}

func (s *stepper) Close() {
	s.finder.interrupt()
	s.timeline.match.Close()
	s.restoreGC()
}

func (s *stepper) start(fixture *games.Fixture) tea.Cmd {
	s.finder.interrupt()
	s.finder.notice = ""
	if fixture.Lens() != s.fixture.Lens() {
		s.finder.breakpoint = nil
	}
	s.clock.Stop()
	return s.begin(fixture)
}

func (s *stepper) seats() []*seat { return []*seat{&s.seat} }
func (s *stepper) location() location {
	return location{turn: s.timeline.at, positions: [2]int{s.position()}}
}

func (s *stepper) goTo(at location) {
	s.timeline.toTurn(at.turn)
	s.timeline.position, s.fine = at.positions[0], false
}

func (s *stepper) Keys() ui.Keys {
	if s.prompt.IsOpen() {
		return s.prompt.Keys()
	}
	cancel := cancelKey
	turn := turnKey
	own := append(s.panel.keys(), key.Binding{})
	cancel.SetEnabled(s.timeline.match.Busy && s.finder.scan == nil)
	turn.SetHelp("[/]", s.fixture.Info.Step)
	main := []key.Binding{cancel, ui.StepKey, s.clock.PlayKey(), own[0], ui.SetupKey, fineKey, turn, ui.GoToKey, agentKey, tabKey, ui.SpeedKey}
	if s.fixture.Lens() == lens.Belief { // it has no fine steps, which leaves room for another key of its own
		main[5] = own[1]
		own = slices.Delete(own, 1, 2)
	}
	if s.tabbed { // half of the screen is behind this key, so it must not be cut off
		main = slices.Insert(slices.Delete(main, 9, 10), 3, tabKey)
	}
	if s.fixture.HasPrograms() {
		main = slices.Insert(main, 3, reloadKey, s.prints().Key())
	}
	set, run := s.finder.keys()
	main = slices.Insert(slices.Insert(main, slices.IndexFunc(main, isSetupKey)+1, set, versusKey), 2, run)
	return ui.Keys{Main: main, More: append([]key.Binding{ui.JumpKey, endsKey}, own[1:]...), About: s.about(), Escape: s.finder.scan != nil}
}

func isSetupKey(b key.Binding) bool {
	return b.Help() == ui.SetupKey.Help()
}

func (s *stepper) Update(msg tea.Msg) tea.Cmd {
	at, position := s.timeline.at, s.timeline.position
	return tea.Batch(s.handle(msg), s.after(msg, at, position))
}

// after does what follows from any message or click, given where the cursor was.
func (s *stepper) after(msg tea.Msg, at, position int) tea.Cmd {
	cmd := tea.Batch(s.timeline.catchUp(), s.finder.advance(msg), s.timeline.catchUp()) // a scan may follow a pending move, and ask for a turn
	if at != s.timeline.at || position != s.timeline.position {
		s.moved()
	}
	return tea.Batch(cmd, s.refresher.after(msg, s.timeline.match.Busy))
}

func (s *stepper) handle(msg tea.Msg) tea.Cmd {
	if k, isKey := msg.(tea.KeyMsg); isKey && s.prompt.IsOpen() {
		return s.prompt.Press(k)
	} else if isKey && s.finder.interrupt() {
		return nil
	}
	steps, tick := s.clock.Update(msg)
	if steps > 0 {
		s.play(steps)
	}
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return tea.Batch(tick, s.press(msg))
	case setup.Ready:
		if msg.For == s {
			s.problem = msg.Err
			if msg.Err == nil {
				return s.start(msg.Fixture)
			}
		}
	case pairMsg:
		if msg.of == s {
			s.problem = msg.err
			if msg.err == nil {
				return ui.Open(newComparison(msg.fixtures, Opening{}, nil))
			}
		}
	default:
		if s.timeline.match.Update(msg) {
			s.timeline.complete()
		}
	}
	return tick
}

// play moves on by the clock. It pauses where a search has found its answer, at the
// breakpoint, and at the end of the game.
func (s *stepper) play(steps int) {
	s.timeline.pending, s.finder.notice = nil, ""
	from := s.location()
	s.timeline.forward(steps, s.fine)
	recording := s.timeline.recording()
	if s.finder.hitsBreakpoint(from) || s.timeline.ended() || s.fixture.Lens() == lens.Search && recording != nil && s.timeline.position == recording.Len() && !s.timeline.thinking() {
		s.clock.Stop()
	}
}

func (s *stepper) press(k tea.KeyMsg) tea.Cmd {
	s.problem = nil
	switch {
	case s.panel.press(k):
	case key.Matches(k, ui.StepKey, fineKey, ui.JumpKey, turnKey, endsKey):
		s.move(k)
	case key.Matches(k, tabKey):
		s.tab = s.tab.next(ui.Direction(k), s.tabbed)
	case key.Matches(k, cancelKey) && s.timeline.match.Busy:
		s.timeline.match.Cancel()
	case key.Matches(k, ui.GoToKey):
		s.clock.Stop()
		askWhere(&s.prompt, s.fixture.Info.Step, func(n int, isTurn bool) {
			s.fine = false
			s.finder.notice = ""
			s.timeline.pending = func() bool { return s.timeline.toStep(n) }
			if isTurn {
				s.timeline.pending = func() bool { return s.timeline.toTurn(n - 1) }
			}
		})
	case s.finder.press(k, &s.prompt):
		s.clock.Stop()
		s.timeline.pending = nil
	case key.Matches(k, versusKey):
		s.clock.Stop()
		askSecondAgent(s, &s.prompt, s.fixture)
	case key.Matches(k, ui.SetupKey):
		s.clock.Stop()
		return setup.Open(s, s.fixture, true)
	case key.Matches(k, reloadKey) && s.fixture.HasPrograms():
		step, _ := s.timeline.steps()
		return s.open(Opening{Step: step})
	case key.Matches(k, s.prints().Key()):
		return s.prints().Open()
	case key.Matches(k, agentKey):
		return s.nextAgent(ui.Direction(k))
	}
	return nil
}

// move moves the cursor by a key. Steps forward that come before the thinking
// does are kept, so that no key is lost.
func (s *stepper) move(k tea.KeyMsg) {
	s.clock.Stop()
	line := &s.timeline
	onward := ui.Direction(k) > 0
	fine := key.Matches(k, fineKey)
	count := 1
	earlier := line.pending
	s.fine = fine
	s.finder.notice = ""
	line.pending = nil
	if recording := line.recording(); recording != nil && key.Matches(k, ui.JumpKey) {
		count = max(1, recording.StepAt(recording.Len())/10)
	}
	at := line.at
	switch {
	case key.Matches(k, endsKey) && onward:
		line.pending = line.toEnd
	case key.Matches(k, endsKey):
		line.position = 0
	case key.Matches(k, turnKey) && !onward:
		line.toTurn(at - 1)
	case !onward:
		line.back(count, fine)
	default:
		step := func() bool { return line.forward(count, fine) }
		if key.Matches(k, turnKey) {
			step = line.leave
		}
		line.pending = inSequence(earlier, step)
	}
}

// inSequence returns the pending move that makes an earlier one, if there is any, and then a later.
func inSequence(earlier, later func() bool) func() bool {
	return func() bool {
		if earlier != nil && !earlier() {
			return false
		}
		earlier = nil
		return later()
	}
}

// askWhere asks for the number of a step, or of a turn, which a game calls by a name of its own.
func askWhere(prompt *ui.Prompt, name string, goTo func(n int, isTurn bool)) {
	hint := fmt.Sprintf("A step, such as 120, or a %s, such as t5.", name)
	prompt.Ask("Go to", hint, "", func(text string) (tea.Cmd, error) {
		digits := strings.TrimLeft(strings.ToLower(text), "t "+name)
		n, err := strconv.Atoi(strings.ReplaceAll(digits, ",", ""))
		if err != nil || n < 0 {
			return nil, fmt.Errorf("that is no number; type a step, such as 120, or a %s, such as t5", name)
		}
		goTo(n, digits != text)
		return nil, nil
	})
}

// nextAgent starts again with the next algorithm of the same lens.
func (s *stepper) nextAgent(by int) tea.Cmd {
	info, next := s.fixture.Info, s.fixture.Setup
	current, _, _ := info.Agent(next.Agents[0]) // the fixture has checked it
	peers := slices.DeleteFunc(slices.Clone(info.Agents), func(a games.AgentInfo) bool { return a.Lens != s.lens })
	if len(peers) == 0 { // no built-in agent is shown by its calls
		peers = slices.DeleteFunc(slices.Clone(info.Agents), func(a games.AgentInfo) bool { return a.Lens == "" })
	}
	i := slices.IndexFunc(peers, func(a games.AgentInfo) bool { return a.Name == current.Name })
	next.Agents = slices.Clone(next.Agents)
	if i < 0 && by < 0 { // a program is none of them
		i = 0
	}
	next.Agents[0] = setup.SwapAgent(info, next.Agents[0], peers[(i+by+len(peers))%len(peers)].Name)
	return setup.Prepare(s, s.fixture.Game, next)
}
