package snakegrid

import (
	"github.com/frontier/frontier/games"
)

// maxTurns is how many keys may wait for their steps: enough for a U-turn typed
// between two of them, and few enough that a burst of keys is soon over.
const maxTurns = 3

var keyTurns = map[string]Direction{
	"up": Up, "down": Down, "left": Left, "right": Right, "i": Up, "k": Down, "j": Left, "l": Right,
}

// Controls steer a snake in real time, one turn at each step.
type Controls struct {
	// Speed is the steps a second at which play begins.
	Speed int
	// Heading returns the way that the snake goes on if no key is pressed.
	Heading func(games.State) Direction

	turns []Direction
}

var _ games.RealTime = (*Controls)(nil)

// Keys is as for games.Controls.
func (*Controls) Keys() []games.KeyHelp {
	return []games.KeyHelp{
		{Keys: []string{"up", "left", "down", "right"}, Does: "steer"},
		{Keys: []string{"i", "j", "k", "l"}, Does: "steer"},
	}
}

// Press queues a turn. A key that is held down, or that points back, is not one.
func (c *Controls) Press(s games.State, key string) (games.Action, bool) {
	last := c.Heading(s)
	if len(c.turns) > 0 {
		last = c.turns[len(c.turns)-1]
	}
	if d, known := keyTurns[key]; known && d != last && d != last.Opposite() && len(c.turns) < maxTurns {
		c.turns = append(c.turns, d)
	}
	return nil, false
}

// Pace is as for games.RealTime.
func (c *Controls) Pace() int { return c.Speed }

// Due returns the oldest waiting turn. It drops one that has come to point back, as
// it can after a respawn or a reversal.
func (c *Controls) Due(s games.State) games.Action {
	heading := c.Heading(s)
	for len(c.turns) > 0 {
		d := c.turns[0]
		c.turns = c.turns[1:]
		if d != heading.Opposite() {
			return d
		}
	}
	return heading
}
