package stepper

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/diff"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/ui"
)

func (c *comparison) seats() []*seat { return []*seat{&c.sides[0], &c.sides[1]} }

func (c *comparison) location() location {
	at := location{turn: c.turn, positions: [2]int{c.sides[0].position(), c.sides[1].position()}}
	if recording := c.sides[0].timeline.recording(); recording == nil || c.lockstep().sharedStep(recording, at.positions[0]) != c.sharedStep {
		at.lead = 1
	}
	for i, s := range c.seats() {
		if recording := s.timeline.recording(); recording != nil && at.positions[i] == recording.Len() && c.lockstep().sharedStep(recording, recording.Len()) < c.sharedStep {
			at.positions[i]++ // it is waiting, so its last step lies behind the cursor
		}
	}
	return at
}

func (c *comparison) goTo(at location) {
	c.toTurn(at.turn)
	if recording := c.sides[at.lead].timeline.recording(); recording != nil {
		c.sharedStep, c.pinned = c.lockstep().sharedStep(recording, at.positions[at.lead]), at.positions
	}
}

func (c *comparison) lockstep() lockstep {
	if !c.hasPrograms() {
		return bySteps
	}
	return lockstepOf([]live.Thinking{c.sides[0].thinking(), c.sides[1].thinking()})
}

func (c *comparison) ended() bool { return c.sides[0].timeline.ended() && c.sides[1].timeline.ended() }
func (c *comparison) thinking() bool {
	return c.sides[0].timeline.thinking() || c.sides[1].timeline.thinking()
}

// sharedSteps returns how many shared steps the longer side has in the cursor's turn so far.
func (c *comparison) sharedSteps() (most int) {
	for _, s := range c.seats() {
		if recording := s.timeline.recording(); recording != nil {
			most = max(most, c.lockstep().sharedStep(recording, s.timeline.limit(recording)))
		}
	}
	return most
}

// place puts each side's own cursor where the comparison's is. The side with fewer shared steps waits at its end.
func (c *comparison) place() {
	if !c.thinking() {
		c.sharedStep = min(c.sharedStep, c.sharedSteps())
	}
	for i, s := range c.seats() {
		if s.timeline.at != c.turn {
			s.timeline.toTurn(c.turn)
		}
		if recording := s.timeline.recording(); recording != nil && c.pinned[i] > 0 {
			s.timeline.position = min(c.pinned[i], s.timeline.limit(recording))
		} else if recording != nil {
			s.timeline.position = min(c.lockstep().position(recording, c.sharedStep), s.timeline.limit(recording))
		}
	}
}

// toTurn moves to the start of a turn, from 0, or toward it. It reports whether it is there or both games are over.
func (c *comparison) toTurn(turn int) bool {
	turn = max(0, turn)
	played := 0
	for _, s := range c.seats() {
		if turn >= len(s.timeline.turns) && s.timeline.match.Busy {
			return false
		}
		played = max(played, len(s.timeline.turns))
	}
	c.turn = min(turn, played)
	c.sharedStep = 0
	c.pinned = [2]int{}
	for _, s := range c.seats() {
		s.timeline.toTurn(c.turn)
	}
	return c.turn == turn || c.ended()
}

// toEnd moves to the last shared step of the turn so far, and reports whether that is its end.
func (c *comparison) toEnd() bool {
	c.sharedStep, c.pinned = c.sharedSteps(), [2]int{}
	return !c.thinking()
}

// toStep returns the move to a shared step that is numbered through the game, to be tried until it has arrived.
func (c *comparison) toStep(step int) func() bool {
	c.toTurn(0)
	return func() bool {
		for ; step > c.sharedSteps() && !c.ended(); c.toTurn(c.turn + 1) {
			if c.thinking() {
				return false
			}
			step -= c.sharedSteps()
		}
		c.sharedStep = step
		return true
	}
}

// forward moves on by shared steps. It stops at the end of a turn, and only from there goes
// into the next. It returns false if that has to wait.
func (c *comparison) forward(count int) bool {
	c.pinned = [2]int{}
	switch {
	case c.sharedStep < c.sharedSteps():
		c.sharedStep = min(c.sharedStep+count, c.sharedSteps())
	case c.thinking():
		return false
	default:
		c.toTurn(c.turn + 1)
	}
	return true
}

// play moves on by the clock. It pauses where both searches have their answers, at the breakpoint, and at the end of the games.
func (c *comparison) play(count int) {
	c.pending, c.finder.notice = nil, ""
	from := c.finder.here()
	c.forward(count)
	c.place()
	if c.finder.hitsBreakpoint(from) || c.ended() || c.sides[0].fixture.Lens() == lens.Search && c.sharedStep > 0 && c.sharedStep == c.sharedSteps() && !c.thinking() {
		c.clock.Stop()
	}
}

// move moves the cursor by a key. Steps forward that come before the thinking does are kept.
func (c *comparison) move(k tea.KeyMsg) {
	earlier := c.pending
	onward := ui.Direction(k) > 0
	count := 1
	c.pending = nil
	c.finder.notice = ""
	c.pinned = [2]int{}
	if key.Matches(k, ui.JumpKey) {
		count = max(1, c.sharedSteps()/10)
	}
	switch {
	case key.Matches(k, endsKey) && onward:
		c.pending = c.toEnd
	case key.Matches(k, endsKey):
		c.sharedStep = 0
	case key.Matches(k, turnKey) && !onward:
		c.toTurn(c.turn - 1)
	case !onward && c.sharedStep == 0 && c.turn > 0:
		c.toTurn(c.turn - 1)
		c.toEnd()
	case !onward:
		c.sharedStep = max(0, c.sharedStep-count)
	case key.Matches(k, turnKey):
		c.pending = inSequence(earlier, func() bool { return !c.thinking() && c.toTurn(c.turn+1) })
	default:
		c.pending = inSequence(earlier, func() bool { return c.forward(count) })
	}
}

// lockstep says what two recordings do in one shared step.
type lockstep bool

const (
	bySteps lockstep = false
	// byExpansions is for when one of them was observed in a program. Its steps are not those of a
	// built-in search: they have no leaves, and do have stale nodes leaving the frontier.
	byExpansions lockstep = true
)

func lockstepOf(thinking []live.Thinking) lockstep {
	observed := false
	for _, t := range thinking {
		switch recording := t.Recording.(type) {
		case nil:
		case *lens.SearchRecording:
			observed = observed || recording.View(lens.SearchQuery{Position: 1, Selected: -1}).Observed
		case *lens.TreeRecording:
			observed = observed || searchOf(recording).Observed
		default:
			return bySteps
		}
	}
	if observed {
		return byExpansions
	}
	return bySteps
}

// sharedStep returns the shared step at which a recording has come to a position.
func (p lockstep) sharedStep(recording lens.Recording, position int) int {
	if p == bySteps {
		return recording.StepAt(position)
	}
	count := diff.Expansions(recording, position)
	if position > p.position(recording, count) {
		count++
	}
	return count
}

// position is the reverse of sharedStep.
func (p lockstep) position(recording lens.Recording, sharedStep int) int {
	if p == bySteps || sharedStep == 0 {
		return recording.End(sharedStep)
	}
	return diff.AfterExpansion(recording, sharedStep)
}
