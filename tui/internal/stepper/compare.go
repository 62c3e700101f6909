package stepper

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/breakpoint"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	differenceKey = ui.Bind("d", "first difference", "d")
	versusKey     = ui.Bind("v", "compare", "v")
)

// comparison shows two agents side by side, in lockstep: in the same turn, and at the same
// shared step of it. A shared step is one step of each or, beside a program, one expansion of each.
type comparison struct {
	screenState
	sides [2]seat
	names [2]string

	turn, sharedStep int
	pinned           [2]int      // positions that a scan has put in place of the shared step's, or 0
	pending          func() bool // a move that waits for thinking in progress, as in timeline
}

func newComparison(fixtures [2]*games.Fixture, o Opening, stop *breakpoint.Breakpoint) *comparison {
	c := &comparison{sides: [2]seat{{fixture: fixtures[0], wanted: o.Watch}, {fixture: fixtures[1], wanted: o.Watch}}}
	c.screenState = newScreenState(c, o, stop)
	if fixtures[0].Lens() == lens.Tree && !drawsTheTree(fixtures[0]) {
		c.tab = treeFirst
	}
	return c
}

func (c *comparison) Init() tea.Cmd {
	c.restoreGC = collectOften()
	cmd, o := c.start(c.fixtures()), c.opening
	c.names = [2]string{cmp.Or(o.Names[0], c.names[0]), cmp.Or(o.Names[1], c.names[1])}
	toStep := c.toStep(o.Step)
	c.pending = func() bool {
		if !toStep() || o.End && !c.toEnd() {
			return false
		}
		c.place()
		if c.finder.breakpoint != nil {
			c.finder.run(false)
		} else if o.Break != "" {
			c.findDifference()
		}
		return true
	}
	return cmd
}

func (c *comparison) fixtures() [2]*games.Fixture {
	return [2]*games.Fixture{c.sides[0].fixture, c.sides[1].fixture}
}

func (c *comparison) start(fixtures [2]*games.Fixture) tea.Cmd {
	c.finder.interrupt()
	c.clock.Stop()
	c.names = namesOf(fixtures)
	c.turn = 0
	c.sharedStep = 0
	c.pinned = [2]int{}
	c.pending, c.finder.notice = nil, ""
	cmd := tea.Batch(c.sides[0].begin(fixtures[0]), c.sides[1].begin(fixtures[1]))
	for _, s := range c.seats() {
		if b, ok := s.panel.(*beliefs); ok { // a program's own belief stands beside the exact one
			b.reference = live.IsProgram(s.fixture)
		}
	}
	return cmd
}

func (c *comparison) busy() bool {
	return c.sides[0].timeline.match.Busy || c.sides[1].timeline.match.Busy
}

func (c *comparison) hasPrograms() bool {
	return c.sides[0].fixture.HasPrograms() || c.sides[1].fixture.HasPrograms()
}

// prints returns what was printed in the cursor's turn, by the first side that has printed anything.
func (c *comparison) prints() live.Prints {
	if p := c.sides[0].prints(); p.Key().Enabled() {
		return p
	}
	return c.sides[1].prints()
}

// about returns the help's paragraphs on the panels, with the conventions of each side if they differ.
func (c *comparison) about() string {
	left, right := c.sides[0].conventions(), c.sides[1].conventions()
	if left == right || left == "" || right == "" {
		return c.sides[0].about()
	}
	return c.sides[0].panel.about() + "\nOn the left: " + left + ".\nOn the right: " + right + "."
}

func (c *comparison) Keys() ui.Keys {
	if c.prompt.IsOpen() {
		return c.prompt.Keys()
	}
	cancel := ui.When(c.busy() && c.finder.scan == nil, cancelKey)
	reload := ui.When(c.hasPrograms(), reloadKey)
	turn, versus := turnKey, versusKey
	turn.SetHelp("[/]", c.sides[0].fixture.Info.Step)
	versus.SetHelp("v", "another agent")
	set, run := c.finder.keys()
	return ui.Keys{
		Main: []key.Binding{cancel, ui.StepKey, differenceKey, run, tabKey, reload, c.clock.PlayKey(), set, versus, ui.SetupKey, c.prints().Key(), turn},
		More: append([]key.Binding{exportKey, ui.GoToKey, ui.SpeedKey, ui.JumpKey, endsKey}, c.sides[0].panel.keys()...), Escape: c.finder.scan != nil,
		About: "Both agents take each step together. d goes to the first choice of one that the other could not have made, " +
			"and passes over choices that merely break a tie another way.\n" + c.about(),
	}
}

func (c *comparison) Update(msg tea.Msg) tea.Cmd {
	before := c.location()
	return tea.Batch(c.handle(msg), c.after(msg, before))
}

// after does what follows from any message or click, given where the cursors were.
func (c *comparison) after(msg tea.Msg, before location) tea.Cmd {
	if c.pending != nil && c.pending() {
		c.pending = nil
	}
	cmds := []tea.Cmd{c.finder.advance(msg)}
	if c.finder.scan == nil {
		c.place()
	}
	for _, s := range c.seats() {
		cmds = append(cmds, s.timeline.catchUp())
		if c.location() != before {
			s.moved()
		}
	}
	return tea.Batch(append(cmds, c.refresher.after(msg, c.busy()))...)
}

func (c *comparison) handle(msg tea.Msg) tea.Cmd {
	if k, isKey := msg.(tea.KeyMsg); isKey && c.prompt.IsOpen() {
		return c.prompt.Press(k)
	} else if isKey && c.finder.interrupt() {
		return nil
	}
	steps, tick := c.clock.Update(msg)
	if steps > 0 {
		c.play(steps)
	}
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return tea.Batch(tick, c.press(msg))
	case setup.Ready:
		if msg.For == c {
			agent := cmp.Or(c.opening.Rival, c.sides[1].fixture.Setup.Agents[0])
			if msg.Fixture.Lens() != c.sides[0].fixture.Lens() {
				agent = SuggestAgent(msg.Fixture)
			}
			return preparePairFor(c, msg.Fixture, agent)
		}
	case exportMsg:
		msg.deliver(c)
	case pairMsg:
		if msg.of == c && msg.err == nil {
			c.opening.Rival = msg.rival
			return c.start(msg.fixtures)
		} else if msg.of == c {
			c.finder.notice = msg.err.Error()
		}
	default:
		for _, s := range c.seats() {
			if s.timeline.match.Update(msg) {
				s.timeline.complete()
				c.showFailure()
			}
		}
	}
	return tick
}

func (c *comparison) press(k tea.KeyMsg) tea.Cmd {
	if left, right := c.sides[0].panel.press(k), c.sides[1].panel.press(k); left || right {
		return nil
	}
	if !key.Matches(k, ui.PlayKey, ui.SpeedKey, tabKey) {
		c.clock.Stop()
	}
	switch {
	case key.Matches(k, ui.StepKey, ui.JumpKey, turnKey, endsKey):
		c.move(k)
	case key.Matches(k, differenceKey):
		c.pending = nil
		c.findDifference()
	case c.finder.press(k, &c.prompt):
		c.pending = nil
	case key.Matches(k, tabKey):
		c.tab = c.shownTab().next(ui.Direction(k), c.tabbed)
	case key.Matches(k, cancelKey) && c.busy():
		for _, s := range slices.DeleteFunc(c.seats(), func(s *seat) bool { return !s.timeline.match.Busy }) {
			s.timeline.match.Cancel()
		}
	case key.Matches(k, ui.GoToKey):
		askWhere(&c.prompt, c.sides[0].fixture.Info.Step, func(n int, isTurn bool) {
			c.finder.notice, c.pending = "", c.toStep(n)
			if isTurn {
				c.pending = func() bool { return c.toTurn(n - 1) }
			}
		})
	case key.Matches(k, ui.SetupKey):
		return setup.Open(c, c.sides[0].fixture, true)
	case key.Matches(k, exportKey):
		askToExport(c, &c.prompt, &c.exports, nil)
	case key.Matches(k, versusKey):
		askSecondAgent(c, &c.prompt, c.sides[0].fixture)
	case key.Matches(k, reloadKey) && c.hasPrograms():
		if c.opening.Rival != "" && plainName(c.sides[1].fixture) != "" { // the program's depth may have changed
			return preparePairFor(c, c.sides[0].fixture, c.opening.Rival)
		}
		return c.start(c.fixtures())
	case key.Matches(k, c.prints().Key()):
		return c.prints().Open()
	}
	return nil
}

func (c *comparison) status() string {
	state := "paused"
	switch {
	case c.ended():
		return "games over"
	case c.clock.Running():
		state = c.clock.String()
	case c.busy():
		state = "thinking…"
	}
	return fmt.Sprintf("%s %d  %s", c.sides[0].fixture.Info.Step, max(c.sides[0].timeline.at, c.sides[1].timeline.at)+1, state)
}
