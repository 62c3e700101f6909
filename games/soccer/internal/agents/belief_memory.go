package agents

import (
	"math"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// guessBall is how a team without a filter copes with fog. It returns the view's position, with a guess in place of
// a hidden ball: that it goes on as it was last seen or kicked, or else is at the nearest place that is out of sight.
func guessBall(v *rules.View, last rules.Ball) *rules.State {
	s := &v.State
	if v.Hidden {
		s.Ball = last
		s.MoveBall()
		if n := NearestTo(&s.Players[rules.Blue], s.Ball.At()); n != Nobody && s.Players[rules.Blue][n].At().Within(rules.Reach(n), s.Ball.At()) {
			s.Ball = rules.Ball{Owned: true, Side: rules.Blue, Number: n}
			s.MoveBall()
		}
		if v.Sees(s.Ball.At()) {
			at := nearestUnseen(v, s.Ball.At())
			s.Ball = rules.Ball{X: at.X, Y: at.Y}
		}
	}
	return s
}

// ballAfter returns the ball as it is before it moves, if only red's decisions were run
// and its grabs all succeeded, and whether they touched it.
func ballAfter(s *rules.State, list []rules.Decision) (ball rules.Ball, touched bool) {
	own := *s
	r := rules.Engine{Chance: winsContests{}}
	for i := range list {
		if d := &list[i]; d.WellFormed() {
			if outcome := r.Apply(&own, rules.Red, d); d.Kind != rules.Move && (outcome == rules.Done || outcome == rules.ContestWon) {
				touched = true
			}
		}
	}
	return own.Ball, touched
}

// winsContests is a Chance by which every grab at an owned ball succeeds. Nothing else may be asked of it.
type winsContests struct{ rules.Chance }

func (winsContests) Contest() bool { return true }

// The pitch is divided into squares, to sum up where the ball may be.
const (
	squareSide    = 50
	squaresAcross = 2 * rules.HalfLength / squareSide
	squaresDown   = 2 * rules.HalfWidth / squareSide
	squares       = squaresAcross * squaresDown
)

func squareOf(at rules.Vec) int {
	at = rules.Inside(at)
	return int((at.Y+rules.HalfWidth)/squareSide)*squaresAcross + int((at.X+rules.HalfLength)/squareSide)
}

func centreOf(square int) rules.Vec {
	return rules.Vec{X: (float64(square%squaresAcross)+0.5)*squareSide - rules.HalfLength, Y: (float64(square/squaresAcross)+0.5)*squareSide - rules.HalfWidth}
}

// nearestUnseen returns the centre of the nearest square that is in the fog, or the place itself if none is.
func nearestUnseen(v *rules.View, at rules.Vec) rules.Vec {
	best, least := at, math.Inf(1)
	for square := range squares {
		if centre := centreOf(square); centre.Squared(at) < least && !v.Sees(centre) {
			best, least = centre, centre.Squared(at)
		}
	}
	return best
}

// SquareName names the square in which a place lies, as the belief lens does.
func SquareName(at rules.Vec) string { return centreOf(squareOf(at)).String() }
