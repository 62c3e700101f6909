package soccer

import (
	"math"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

const (
	// humanPace is the cycles a second at which a person begins.
	humanPace = 10
	// combineCycles is for how many cycles an arrow combines with one at right angles to it.
	combineCycles = 2
	// kickWaitCycles is for how many cycles a kick that was asked for waits for the ball.
	kickWaitCycles = 8
)

// controls steer one player. A terminal does not tell when a key is let go, so he
// keeps running until he is told otherwise. He grabs the ball whenever he can.
type controls struct {
	side     Side
	player   int
	facing   rules.Vec // in the team's coordinates
	running  bool
	fetching bool

	arrow       rules.Vec // the latest
	arrowCycles int       // left, for which it combines
	kick        agents.KickKind
	kickCycles  int
}

var (
	_ games.Guide    = (*controls)(nil)
	_ games.RealTime = (*controls)(nil)
)

func (r *matchRules) Controls(seat int) games.Controls {
	return &controls{side: Side(seat), player: rules.KickOffPlayer, facing: rules.Vec{X: 1, Y: 0}}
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

var arrows = map[string]rules.Vec{"up": {X: 0, Y: 1}, "down": {X: 0, Y: -1}, "left": {X: -1, Y: 0}, "right": {X: 1, Y: 0}}

var kicks = map[string]agents.KickKind{"x": agents.Shot, "p": agents.Pass, "k": agents.KickAhead}

func (c *controls) Press(s games.State, key string) (games.Action, bool) {
	switch key {
	case "up", "down", "left", "right":
		arrow := arrows[key].Times(float64(c.side.Sign()))
		c.facing = arrow
		if c.arrowCycles > 0 && arrow.Dot(c.arrow) == 0 {
			c.facing = arrow.Plus(c.arrow).Times(math.Sqrt2 / 2)
		}
		c.arrow = arrow
		c.arrowCycles = combineCycles
		c.running = true
		c.fetching = false
	case "f", "s":
		c.running, c.fetching = false, key == "f"
	case "x", "p", "k":
		c.kick = kicks[key]
		c.kickCycles = kickWaitCycles
	case "n":
		c.switchPlayer(s.(*refereeState).view(c.side))
	}
	return nil, false
}

// switchPlayer takes over the team-mate nearest to the ball or, in the fog, the next by number.
func (c *controls) switchPlayer(v View) {
	others := v.Players[Red]
	others[c.player].Ban = 1 // so that he is left out
	n := agents.NearestTo(&others, v.Ball.At())
	if v.Hidden {
		c.player = (c.player + 1) % rules.TeamSize
	} else if n != agents.Nobody {
		c.player = n
	}
	c.running = false
	c.fetching = true
	c.kickCycles = 0
}

func (c *controls) Due(s games.State) games.Action {
	v := s.(*refereeState).view(c.side)
	me := v.Players[Red][c.player]
	ball := v.Ball.At()
	order := agents.Command{Player: c.player}
	kicking := c.kickCycles > 0
	c.arrowCycles = max(0, c.arrowCycles-1)
	c.kickCycles = max(0, c.kickCycles-1)
	if me.Ban > 0 {
		return order
	}
	owns := v.Ball.OwnedBy(Red, c.player)
	next := agents.StepToward(me.At(), c.target(&v))
	c.fetching = c.fetching && !owns
	order.Decisions = []Decision{rules.MoveTo(c.player, next)}
	switch {
	case v.Hidden || v.Ball.Owned && v.Ball.Side == Red && !owns:
		return order
	case owns:
	case next.Within(rules.Reach(c.player), ball):
		order.Decisions = append(order.Decisions, rules.GrabBy(c.player))
	case me.At().Within(rules.Reach(c.player), ball):
		order.Decisions = slices.Insert(order.Decisions, 0, rules.GrabBy(c.player))
	default:
		return order
	}
	if kicking {
		order.Decisions = append(order.Decisions, agents.AimKick(&v.State, c.player, c.facing, c.kick))
		c.kickCycles = 0
	}
	return order
}

// target returns where the player is going.
func (c *controls) target(v *View) rules.Vec {
	me := v.Players[Red][c.player].At()
	switch {
	case c.running:
		return me.Plus(c.facing.Times(4 * rules.MaxSpeed))
	case c.fetching && !v.Hidden:
		return agents.Intercept(&v.State, c.player)
	}
	return me
}

// Click does nothing: a player is steered by the keys alone.
func (c *controls) Click(games.State, scene.Point) (games.Action, bool) { return nil, false }

// Guide points out the steered player and his way, and hides what the fog does.
func (c *controls) Guide(s games.State, out *scene.Scene, _ bool) string {
	ref := s.(*refereeState)
	v := ref.view(c.side)
	if ref.rules.sight > 0 {
		out.Field.Discs, out.Paths = nil, nil
		rules.AddSight(out, &ref.state, c.side, ref.rules.sight)
		out.Legend = slices.DeleteFunc(out.Legend, func(k scene.Key) bool { return k.Role == scene.Trail })
	}
	if v.Hidden {
		out.Pieces = nil
		out.Focus = scene.Point{}
		out.Facts[1].Value = "unseen"
		for i := range out.Field.Players {
			out.Field.Players[i].Owner = false
		}
	}
	rules.PitchPlayer(out, c.side, c.player).Controlled = true
	if me := v.Players[Red][c.player]; me.Ban == 0 && (c.running || c.fetching) {
		sign := float64(c.side.Sign())
		ahead := me.At().Plus(agents.WayTo(me.At(), c.target(&v)).Times(7 * rules.MaxSpeed))
		out.Paths = append(out.Paths, rules.Line(scene.Run, me.At().Times(sign), ahead.Times(sign)))
	}
	out.Legend = slices.Insert(out.Legend, 0, scene.Key{Role: scene.Controlled, Text: "you"})
	return ""
}
