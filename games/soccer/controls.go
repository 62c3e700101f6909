package soccer

import (
	"math"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
)

const (
	// humanPace is the cycles a second at which a person begins.
	humanPace = 10
	// chord is for how many cycles an arrow combines with one at right angles to it.
	chord = 2
	// windUp is for how many cycles a kick that was asked for waits for the ball.
	windUp = 8
)

// controls steer one player. A terminal does not tell when a key is let go, so he
// keeps running until he is told otherwise. He grabs the ball whenever he can.
type controls struct {
	side     Side
	player   int
	facing   vec // in the team's coordinates
	running  bool
	fetching bool

	arrow       vec // the latest
	arrowCycles int // left, for which it combines
	kick        kickKind
	kickCycles  int
}

func (r *rules) Controls(seat int) games.Controls {
	return &controls{side: Side(seat), player: starter, facing: vec{1, 0}}
}

func (c *controls) Pace() int { return humanPace }

func (c *controls) Keys() []games.KeyHelp {
	return []games.KeyHelp{
		{Keys: []string{"up", "left", "down", "right"}, Does: "run"},
		{Keys: []string{"f"}, Does: "fetch"},
		{Keys: []string{"x"}, Does: "shoot"},
		{Keys: []string{"p"}, Does: "pass"},
		{Keys: []string{"n"}, Does: "switch"},
		{Keys: []string{"k"}, Does: "kick ahead"},
		{Keys: []string{"s"}, Does: "stop"},
	}
}

var arrows = map[string]vec{"up": {0, 1}, "down": {0, -1}, "left": {-1, 0}, "right": {1, 0}}

var kicks = map[string]kickKind{"x": kickShot, "p": kickPass, "k": kickAhead}

func (c *controls) Press(s games.State, key string) (games.Action, bool) {
	switch key {
	case "up", "down", "left", "right":
		arrow := arrows[key].times(float64(c.side.sign()))
		if c.facing = arrow; c.arrowCycles > 0 && arrow.dot(c.arrow) == 0 {
			c.facing = arrow.plus(c.arrow).times(math.Sqrt2 / 2)
		}
		c.arrow, c.arrowCycles, c.running, c.fetching = arrow, chord, true, false
	case "f", "s":
		c.running, c.fetching = false, key == "f"
	case "x", "p", "k":
		c.kick, c.kickCycles = kicks[key], windUp
	case "n":
		c.switchPlayer(s.(*table).view(c.side))
	}
	return nil, false
}

// switchPlayer takes over the team-mate nearest to the ball or, in the fog, the next by number.
func (c *controls) switchPlayer(v View) {
	others := v.Players[Red]
	others[c.player].Ban = 1
	if n := nearestTo(&others, v.Ball.at()); v.Hidden {
		c.player = (c.player + 1) % teamSize
	} else if n != nobody {
		c.player = n
	}
	c.running, c.fetching, c.kickCycles = false, true, 0
}

func (c *controls) Due(s games.State) games.Action {
	v := s.(*table).view(c.side)
	me, ball, order := v.Players[Red][c.player], v.Ball.at(), command{player: c.player}
	kicking := c.kickCycles > 0
	c.arrowCycles, c.kickCycles = max(0, c.arrowCycles-1), max(0, c.kickCycles-1)
	if me.Ban > 0 {
		return order
	}
	owns, next := v.Ball.ownedBy(Red, c.player), stepToward(me.at(), c.target(&v))
	c.fetching = c.fetching && !owns
	order.decisions = []Decision{moveTo(c.player, next)}
	switch {
	case v.Hidden || v.Ball.Owned && v.Ball.Side == Red && !owns:
		return order
	case owns:
	case next.within(reach(c.player), ball):
		order.decisions = append(order.decisions, grabBy(c.player))
	case me.at().within(reach(c.player), ball):
		order.decisions = slices.Insert(order.decisions, 0, grabBy(c.player))
	default:
		return order
	}
	if kicking {
		order.decisions, c.kickCycles = append(order.decisions, aimKick(&v.State, c.player, c.facing, c.kick)), 0
	}
	return order
}

// target returns where the player is going.
func (c *controls) target(v *View) vec {
	me := v.Players[Red][c.player].at()
	switch {
	case c.running:
		return me.plus(c.facing.times(4 * maxSpeed))
	case c.fetching && !v.Hidden:
		return intercept(&v.State, c.player)
	}
	return me
}

// Click does nothing: a player is steered by the keys alone.
func (c *controls) Click(games.State, scene.Point) (games.Action, bool) { return nil, false }

// Guide points out the steered player and his way, and hides what the fog does.
func (c *controls) Guide(s games.State, out *scene.Scene, _ bool) string {
	t := s.(*table)
	v := t.view(c.side)
	if t.rules.sight > 0 {
		out.Field.Discs, out.Paths = nil, nil
		addSight(out, &t.state, c.side, t.rules.sight)
		out.Legend = slices.DeleteFunc(out.Legend, func(k scene.Key) bool { return k.Role == scene.Trail })
	}
	if v.Hidden {
		out.Pieces, out.Focus, out.Facts[1].Value = nil, scene.Point{}, "unseen"
		for i := range out.Field.Athletes {
			out.Field.Athletes[i].Owner = false
		}
	}
	athlete(out, c.side, c.player).Steered = true
	if me := v.Players[Red][c.player]; me.Ban == 0 && (c.running || c.fetching) {
		sign := float64(c.side.sign())
		ahead := me.at().plus(wayTo(me.at(), c.target(&v)).times(7 * maxSpeed))
		out.Paths = append(out.Paths, line(scene.Run, me.at().times(sign), ahead.times(sign)))
	}
	out.Legend = slices.Insert(out.Legend, 0, scene.Key{Role: scene.Steered, Text: "you"})
	return ""
}
