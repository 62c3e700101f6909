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
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/code"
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
	screenState

	editor *editor // nil unless the layout is being edited
	edits  edits

	code      code.Pane
	wantsCode bool // the next frame is to show the code, whatever the tab
	opened    bool // a key has been pressed, or the mistake at which it opened has been shown

	// These are as in the last frame.
	roomy     bool // there was room for the code beside the board and the panel
	codeShown bool
	panelRows int
	lastBoard scene.Scene
}

func (s *stepper) Init() tea.Cmd {
	s.restoreGC = collectOften()
	cmd, o := s.start(s.fixture), s.opening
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

func (s *stepper) start(fixture *games.Fixture) tea.Cmd {
	s.finder.interrupt()
	s.finder.notice = ""
	if fixture.Lens() != s.fixture.Lens() {
		s.finder.breakpoint = nil
	}
	s.clock.Stop()
	s.lastBoard = scene.Scene{}
	return s.begin(fixture)
}

func (s *stepper) seats() []*seat { return []*seat{&s.seat} }
func (s *stepper) location() location {
	return location{turn: s.timeline.at, positions: [2]int{s.position()}}
}

func (s *stepper) goTo(at location) {
	s.timeline.pending = nil
	s.timeline.toTurn(at.turn)
	s.timeline.position, s.fine = at.positions[0], false
}

func (s *stepper) Update(msg tea.Msg) tea.Cmd {
	before := s.timeline.bookmark()
	return tea.Batch(s.handle(msg), s.after(msg, before))
}

// after does what follows from any message or click, given where the cursor was.
func (s *stepper) after(msg tea.Msg, before bookmark) tea.Cmd {
	cmd := tea.Batch(s.timeline.catchUp(), s.finder.advance(msg), s.timeline.catchUp()) // a scan may follow a pending move, and ask for a turn
	step, _ := s.timeline.steps()
	s.finder.renumber(step)
	now := s.timeline.bookmark()
	if now.turn != before.turn || now.position != before.position {
		s.moved()
	}
	if now.turn != before.turn || now.moment != before.moment || now.position != before.position && !s.hasSource() {
		s.code.Follow()
	}
	return tea.Batch(cmd, s.refresher.after(msg, s.timeline.match.Busy))
}

func (s *stepper) handle(msg tea.Msg) tea.Cmd {
	if k, isKey := msg.(tea.KeyMsg); isKey && s.prompt.IsOpen() {
		return s.prompt.Press(k)
	} else if isKey && s.editor != nil {
		return s.pressInEditor(k)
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
	case editedMsg:
		return tea.Batch(tick, s.runEdited(msg))
	case savedMsg:
		s.noteSaved(msg)
	case exportMsg:
		msg.deliver(s)
	case pairMsg:
		if msg.of == s {
			s.problem = msg.err
			if msg.err == nil {
				return ui.Open(newComparison(msg.fixtures, Opening{Rival: msg.rival, edits: s.edits}, nil))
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
	from := s.finder.here()
	s.timeline.forward(steps, s.fine)
	recording := s.timeline.recording()
	atEnd := recording != nil && s.timeline.position == recording.Len() && s.timeline.settled()
	if s.finder.hitsBreakpoint(from) || s.timeline.ended() || atEnd && (recording.Lens() == lens.Search || s.timeline.single) {
		s.clock.Stop()
	}
}

func (s *stepper) press(k tea.KeyMsg) tea.Cmd {
	s.problem = nil
	s.opened = true
	switch {
	case s.timeline.single && key.Matches(k, turnKey, versusKey, ui.SetupKey, agentKey):
	case s.pressForProgram(k):
	case s.panel.press(k):
	case key.Matches(k, ui.StepKey, fineKey, ui.JumpKey, turnKey, endsKey):
		s.move(k)
	case key.Matches(k, tabKey):
		s.tab = s.nextTab(ui.Direction(k))
	case key.Matches(k, cancelKey) && s.timeline.match.Busy:
		s.timeline.match.Cancel()
	case key.Matches(k, ui.GoToKey):
		s.clock.Stop()
		askWhere(&s.prompt, s.turnName(), func(n int, isTurn bool) {
			s.fine = false
			s.finder.notice = ""
			s.timeline.pending = func() bool { return s.timeline.toStep(n) }
			if isTurn {
				earlier, _ := s.fixture.BranchStep()
				s.timeline.pending = func() bool { return s.timeline.toTurn(n - 1 - earlier) }
			}
		})
	case s.finder.press(k, &s.prompt):
		s.clock.Stop()
		s.timeline.pending = nil
	case key.Matches(k, exportKey):
		s.clock.Stop()
		askToExport(s, &s.prompt, &s.exports, s.partsOnScreen())
	case key.Matches(k, versusKey):
		s.clock.Stop()
		askSecondAgent(s, &s.prompt, s.fixture)
	case key.Matches(k, ui.SetupKey):
		s.clock.Stop()
		return setup.Open(s, s.fixture, true)
	case key.Matches(k, editKey) && s.mayEdit():
		s.openEditor()
	case key.Matches(k, reloadKey) && s.runsProgram():
		return s.reload()
	case key.Matches(k, s.output(1).Key()):
		return s.output(mostPrinted).Open()
	case key.Matches(k, agentKey):
		return s.nextAgent(ui.Direction(k))
	}
	return nil
}

// move moves the cursor by a key. Steps forward that come before the thinking
// does are kept, so that no key is lost.
func (s *stepper) move(k tea.KeyMsg) {
	line := &s.timeline
	onward := ui.Direction(k) > 0
	fine := key.Matches(k, fineKey)
	count := 1
	earlier := line.pending
	s.pause()
	s.fine = fine
	if key.Matches(k, endsKey) {
		line.release()
	}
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

// askWhere asks for the number of a step, or of a turn, which a game calls by a name of its own. Without a name there are no turns.
func askWhere(prompt *ui.Prompt, name string, goTo func(n int, isTurn bool)) {
	wanted := "step, such as 120"
	if name != "" {
		wanted += ", or a " + name + ", such as t5"
	}
	prompt.Ask("Go to", "A "+wanted+".", "", func(text string) (tea.Cmd, error) {
		digits := strings.TrimLeft(strings.ToLower(text), "t "+name)
		n, err := strconv.Atoi(strings.ReplaceAll(digits, ",", ""))
		if err != nil || n < 0 || name == "" && digits != text {
			return nil, fmt.Errorf("that is no number; type a %s", wanted)
		}
		goTo(n, digits != text)
		return nil, nil
	})
}

// nextAgent starts again with the next algorithm of the same lens.
func (s *stepper) nextAgent(by int) tea.Cmd {
	info, next := s.fixture.Info, s.fixture.Setup
	current, _, _ := info.Agent(next.Agents[0]) // the fixture has checked it
	peers := slices.DeleteFunc(slices.Clone(info.Agents), func(a games.AgentInfo) bool { return a.Lens != s.fixture.Lens() })
	if len(peers) == 0 { // no built-in agent is shown by its calls
		l := standIn(s.fixture)
		peers = []games.AgentInfo{{Name: l.Agent, Lens: l.Lens}}
	}
	i := slices.IndexFunc(peers, func(a games.AgentInfo) bool { return a.Name == current.Name })
	next.Agents = slices.Clone(next.Agents)
	if i < 0 && by < 0 { // a program is none of them
		i = 0
	}
	peer := peers[(i+by+len(peers))%len(peers)]
	next.Agents[0] = setup.SwapAgent(info, next.Agents[0], peer.Name)
	next.Lens = peer.Lens
	return setup.Prepare(s, s.fixture.Game, next)
}
