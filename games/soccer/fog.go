package soccer

import "math"

// memory is how a team without a filter copes with fog. It takes the ball to go on as
// it was last seen or kicked, and where that cannot be, to be at the nearest place
// that is out of sight.
type memory struct{ ball Ball }

// complete returns the view's position, with a guess in place of a hidden ball.
func (m *memory) complete(v *View) *State {
	s := &v.State
	if v.Hidden {
		s.Ball = m.ball
		s.moveBall()
		if n := nearestTo(&s.Players[Blue], s.Ball.at()); n != nobody && s.Players[Blue][n].at().within(reach(n), s.Ball.at()) {
			s.Ball = Ball{Owned: true, Side: Blue, Number: n}
			s.moveBall()
		}
		if v.sees(s.Ball.at()) {
			at := nearestUnseen(v, s.Ball.at())
			s.Ball = Ball{X: at.x, Y: at.y}
		}
	}
	return s
}

// note remembers the ball as a team's own decisions leave it.
func (m *memory) note(s *State, list []Decision) { m.ball, _ = afterOwn(s, list) }

// afterOwn returns the ball as it is before it moves, if only red's decisions were run
// and its grabs all succeeded, and whether they touched it.
func afterOwn(s *State, list []Decision) (ball Ball, touched bool) {
	own, r := *s, referee{chance: lucky{}}
	for i := range list {
		if d := &list[i]; d.wellFormed() {
			if outcome := r.apply(&own, Red, d); d.Kind != Move && (outcome == done || outcome == contestWon) {
				touched = true
			}
		}
	}
	return own.Ball, touched
}

// lucky is the chance of a team that plays alone and wins every contest.
type lucky struct{ chance }

func (lucky) contest() bool { return true }

// The pitch is divided into squares, to sum up where the ball may be.
const (
	squareSide    = 50
	squaresAcross = 2 * halfLength / squareSide
	squaresDown   = 2 * halfWidth / squareSide
	squares       = squaresAcross * squaresDown
)

func squareOf(at vec) int {
	at = inside(at)
	return int((at.y+halfWidth)/squareSide)*squaresAcross + int((at.x+halfLength)/squareSide)
}

func centreOf(square int) vec {
	return vec{(float64(square%squaresAcross)+0.5)*squareSide - halfLength, (float64(square/squaresAcross)+0.5)*squareSide - halfWidth}
}

// nearestUnseen returns the centre of the nearest square that is in the fog, or the place itself if none is.
func nearestUnseen(v *View, at vec) vec {
	best, least := at, math.Inf(1)
	for square := range squares {
		if centre := centreOf(square); centre.squared(at) < least && !v.sees(centre) {
			best, least = centre, centre.squared(at)
		}
	}
	return best
}

// squareName names the square in which a place lies, as the belief lens does.
func squareName(at vec) string { return centreOf(squareOf(at)).String() }
