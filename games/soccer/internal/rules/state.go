// Package rules is the rules of soccer: positions, decisions, the cycle, config files, and how a position is shown.
package rules

import "math"

// The measures of the game. The origin is the centre spot, +x points at blue's goal
// and +y is up. Angles are degrees, anticlockwise from +x.
const (
	TeamSize      = 6
	Keeper        = 0
	KickOffPlayer = 5 // the player who kicks off

	HalfLength   = 500
	HalfWidth    = 325
	GoalLine     = 468 // the ball scores at |x| ≥ GoalLine with |y| ≤ GoalPost
	GoalPost     = 98
	AreaLine     = 300
	AreaSide     = 163
	centreCircle = 92

	BallRadius   = 8
	PlayerRadius = 10
	KeeperRadius = 18
	EndWall      = HalfLength - BallRadius
	SideWall     = HalfWidth - BallRadius

	MaxSpeed = 10
	MaxPower = 60
	Friction = 5

	AreaLimit    = 3
	AreaBan      = 20
	CrowdLimit   = 1
	CrowdBan     = 25
	CrowdRadius  = 54
	ExemptRadius = 200 // the crowd rule spares those who are this near their own goal
	banDecay     = 2
)

// Side is a team's colour, and its seat.
type Side uint8

// The sides. Red attacks toward +x.
const (
	Red Side = iota
	Blue
)

func (s Side) String() string { return [...]string{"red", "blue"}[s&1] }

// Other returns the opponents' side.
func (s Side) Other() Side { return s ^ 1 }

// Sign turns a side's own coordinates into the pitch's, and back.
func (s Side) Sign() int { return 1 - 2*int(s) }

// Player is where a player stands. While Ban is above 0 he can do nothing; it
// falls by 2 each cycle.
type Player struct{ X, Y, Ban int }

// At returns where the player stands.
func (p Player) At() Vec { return Vec{float64(p.X), float64(p.Y)} }

// CyclesOut returns for how many more cycles the player is banned.
func (p Player) CyclesOut() int { return (p.Ban + banDecay - 1) / banDecay }

func radius(number int) int {
	if number == Keeper {
		return KeeperRadius
	}
	return PlayerRadius
}

// Reach returns the distance below which a player can grab the ball.
func Reach(number int) float64 { return float64(radius(number) + BallRadius) }

// Ball is the ball.
type Ball struct {
	X, Y, Speed float64
	Direction   float64 // in degrees, if Directed
	Directed    bool
	Owned       bool
	Side        Side // of the owner, if Owned
	Number      int
}

// At returns where the ball lies.
func (b *Ball) At() Vec { return Vec{b.X, b.Y} }

// OwnedBy reports whether a player has the ball.
func (b *Ball) OwnedBy(side Side, number int) bool {
	return b.Owned && b.Side == side && b.Number == number
}

// State is a position between two cycles. It is a plain value: copy it to keep it.
type State struct {
	Cycle   int // the next to be played, counted from 1
	Score   [2]int
	Players [2][TeamSize]Player // by side and number; number 0 is the keeper
	Ball    Ball
}

// LineUp is where red starts. Blue starts half a turn from there.
type LineUp [TeamSize]Player

// StandardLineUp is the original's.
var StandardLineUp = LineUp{{X: -428}, {X: -334, Y: 216}, {X: -250, Y: -217}, {X: -167, Y: 216}, {X: -83, Y: -217}, {Y: 216}}

// Start returns the standard first position.
func Start() State {
	s := State{Cycle: 1}
	s.LineUp(&StandardLineUp)
	return s
}

// LineUp puts both teams in a line-up.
func (s *State) LineUp(l *LineUp) {
	for n, p := range l {
		s.Players[Red][n], s.Players[Blue][n] = p, Player{X: -p.X, Y: -p.Y}
	}
}

// KickOff lines up both teams, and gives a side the ball on the centre spot.
func (s *State) KickOff(l *LineUp, side Side) {
	s.LineUp(l)
	s.Players[side][KickOffPlayer] = Player{}
	s.Ball = Ball{Owned: true, Side: side, Number: KickOffPlayer}
}

// Mirror returns the position turned by half a turn, with the colours swapped. That
// is how blue sees it: each team believes that it is red.
func (s *State) Mirror() State {
	m := State{Cycle: s.Cycle, Score: [2]int{s.Score[Blue], s.Score[Red]}, Ball: s.Ball}
	for side := range s.Players {
		for n, p := range &s.Players[side] {
			m.Players[side^1][n] = Player{-p.X, -p.Y, p.Ban}
		}
	}
	b := &m.Ball
	b.X, b.Y = 0-b.X, 0-b.Y // which, unlike -x, never gives -0
	if b.Directed {
		b.Direction = Wrap(b.Direction + 180)
	}
	if b.Owned {
		b.Side = b.Side.Other()
	}
	return m
}

// Wrap returns an angle modulo 360, never negative.
func Wrap(degrees float64) float64 {
	if degrees >= 0 && degrees < 360 {
		return degrees
	}
	degrees = math.Mod(degrees, 360)
	if degrees < 0 {
		degrees += 360
	}
	return degrees + 0
}

// Inside returns the nearest place that a player may be sent to.
func Inside(at Vec) Vec {
	return Vec{Clamp(at.X, HalfLength-1), Clamp(at.Y, HalfWidth-1)}
}

// Clamp holds n between -limit and limit.
func Clamp(n, limit float64) float64 {
	if n > limit {
		return limit
	}
	if n < -limit {
		return -limit
	}
	return n
}
