package stepper

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/ui"
)

func (c *comparison) seats() []*seat { return []*seat{&c.sides[0], &c.sides[1]} }

func (c *comparison) spot() spot {
	at := spot{turn: c.turn, positions: [2]int{c.sides[0].position(), c.sides[1].position()}}
	if reel := c.sides[0].line.reel(); reel == nil || c.pace().beat(reel, at.positions[0]) != c.beat {
		at.lead = 1
	}
	for i, s := range c.seats() {
		if reel := s.line.reel(); reel != nil && at.positions[i] == reel.Len() && c.pace().beat(reel, reel.Len()) < c.beat {
			at.positions[i]++ // it is waiting, so its last step lies behind the cursor
		}
	}
	return at
}

func (c *comparison) goTo(at spot) {
	c.toTurn(at.turn)
	if reel := c.sides[at.lead].line.reel(); reel != nil {
		c.beat, c.pinned = c.pace().beat(reel, at.positions[at.lead]), at.positions
	}
}

func (c *comparison) pace() pace {
	if !c.hasPrograms() {
		return bySteps
	}
	return paceOf([]live.Thinking{c.sides[0].thinking(), c.sides[1].thinking()})
}

func (c *comparison) ended() bool    { return c.sides[0].line.ended() && c.sides[1].line.ended() }
func (c *comparison) thinking() bool { return c.sides[0].line.thinking() || c.sides[1].line.thinking() }

// beats returns how many beats the longer side has in the cursor's turn so far.
func (c *comparison) beats() (most int) {
	for _, s := range c.seats() {
		if reel := s.line.reel(); reel != nil {
			most = max(most, c.pace().beat(reel, s.line.limit(reel)))
		}
	}
	return most
}

// place puts each side's own cursor where the comparison's is. The side with fewer beats waits at its end.
func (c *comparison) place() {
	if !c.thinking() {
		c.beat = min(c.beat, c.beats())
	}
	for i, s := range c.seats() {
		if s.line.at != c.turn {
			s.line.toTurn(c.turn)
		}
		if reel := s.line.reel(); reel != nil && c.pinned[i] > 0 {
			s.line.position = min(c.pinned[i], s.line.limit(reel))
		} else if reel != nil {
			s.line.position = min(c.pace().position(reel, c.beat), s.line.limit(reel))
		}
	}
}

// toTurn moves to the start of a turn, from 0, or toward it. It reports whether it is there or both games are over.
func (c *comparison) toTurn(turn int) bool {
	turn = max(0, turn)
	played := 0
	for _, s := range c.seats() {
		if turn >= len(s.line.turns) && s.line.match.Busy {
			return false
		}
		played = max(played, len(s.line.turns))
	}
	c.turn = min(turn, played)
	c.beat = 0
	c.pinned = [2]int{}
	for _, s := range c.seats() {
		s.line.toTurn(c.turn)
	}
	return c.turn == turn || c.ended()
}

// toEnd moves to the last beat of the turn so far, and reports whether that is its end.
func (c *comparison) toEnd() bool {
	c.beat, c.pinned = c.beats(), [2]int{}
	return !c.thinking()
}

// toStep returns the move to a beat that is numbered through the game, to be tried until it has arrived.
func (c *comparison) toStep(step int) func() bool {
	c.toTurn(0)
	return func() bool {
		for ; step > c.beats() && !c.ended(); c.toTurn(c.turn + 1) {
			if c.thinking() {
				return false
			}
			step -= c.beats()
		}
		c.beat = step
		return true
	}
}

// forward moves on by beats. It stops at the end of a turn, and only from there goes
// into the next. It returns false if that has to wait.
func (c *comparison) forward(count int) bool {
	c.pinned = [2]int{}
	switch {
	case c.beat < c.beats():
		c.beat = min(c.beat+count, c.beats())
	case c.thinking():
		return false
	default:
		c.toTurn(c.turn + 1)
	}
	return true
}

// play moves on by the clock. It pauses where both searches have their answers, at the breakpoint, and at the end of the games.
func (c *comparison) play(count int) {
	c.owed, c.finder.notice = nil, ""
	from := c.spot()
	c.forward(count)
	c.place()
	if c.finder.trips(from) || c.ended() || c.sides[0].fixture.Lens() == lens.Search && c.beat > 0 && c.beat == c.beats() && !c.thinking() {
		c.clock.Stop()
	}
}

// move moves the cursor by a key. Steps forward that come before the thinking does are kept.
func (c *comparison) move(k tea.KeyMsg) {
	earlier := c.owed
	onward := ui.Direction(k) > 0
	count := 1
	c.owed = nil
	c.finder.notice = ""
	c.pinned = [2]int{}
	if key.Matches(k, ui.JumpKey) {
		count = max(1, c.beats()/10)
	}
	switch {
	case key.Matches(k, endsKey) && onward:
		c.owed = c.toEnd
	case key.Matches(k, endsKey):
		c.beat = 0
	case key.Matches(k, turnKey) && !onward:
		c.toTurn(c.turn - 1)
	case !onward && c.beat == 0 && c.turn > 0:
		c.toTurn(c.turn - 1)
		c.toEnd()
	case !onward:
		c.beat = max(0, c.beat-count)
	case key.Matches(k, turnKey):
		c.owed = inTurn(earlier, func() bool { return !c.thinking() && c.toTurn(c.turn+1) })
	default:
		c.owed = inTurn(earlier, func() bool { return c.forward(count) })
	}
}
