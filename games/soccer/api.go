package soccer

import "github.com/frontier/frontier/games/soccer/internal/rules"

// What an agent is shown, and what it answers. The origin is the centre spot, +x points at
// blue's goal and +y is up. Angles are degrees, anticlockwise from +x.
type (
	// View is an agent's turn.View: an embedded State, mirrored for blue, so that every team is Red
	// and attacks toward +x. Sight is how far its players see the ball, or 0 without fog. If Hidden
	// is set, the ball is in the fog and Ball is empty. Its JSON is the arguments of the original's play.
	View = rules.View

	// State is a position between two cycles, and a plain value: copy it to keep it. Its fields are
	// Cycle (the next to be played, from 1), Score by side, Players by side and number, and Ball.
	//
	// Step(red, blue []Decision, world *rand.Rand) plays one cycle, with each list in its team's own
	// coordinates. Mirror() returns the position as blue sees it.
	State = rules.State

	// Player stands at X and Y, and can do nothing while Ban is above 0. Number 0 is the keeper.
	Player = rules.Player

	// Ball lies at X and Y. If Directed, it rolls in a Direction at a Speed. If Owned, Side and Number name its owner.
	Ball = rules.Ball

	// Side is a team's colour, and its seat.
	Side = rules.Side

	// Decision is an order of some Kind to the Player of that number. An agent's action is a []Decision.
	// The rules check each one apart, so a bad decision costs nothing but itself.
	Decision = rules.Decision

	// Kind is the type of a decision. In one cycle a player may make one of each.
	Kind = rules.Kind
)

// The sides.
const (
	Red  = rules.Red
	Blue = rules.Blue
)

// The kinds of decision.
const (
	Move = rules.Move // toward X and Y, at a Speed from 0 to 10
	Grab = rules.Grab // the ball, if it is in reach
	Kick = rules.Kick // in a Direction, with a Power from 0 to 60
)

// Start returns the standard first position.
func Start() State { return rules.Start() }
