package soccer

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// stateJSON is one cycle of a record: the position that it led to, and its lines in the log.
type stateJSON struct {
	Cycle int                    `json:"cycle"` // the next to be played
	Score [2]int                 `json:"score"`
	Red   [rules.TeamSize][3]int `json:"red"` // x, y and the ban counter
	Blue  [rules.TeamSize][3]int `json:"blue"`
	Ball  frameBall              `json:"ball"`
	Notes []rules.Note           `json:"notes,omitempty"`
}

type frameBall struct {
	X         float64  `json:"x"`
	Y         float64  `json:"y"`
	Speed     float64  `json:"speed,omitempty"`
	Direction *float64 `json:"direction,omitempty"`
	Holder    *[2]int  `json:"holder,omitempty"` // the owner's side and number
}

func newStateJSON(s *State) stateJSON {
	b := s.Ball
	f := stateJSON{Cycle: s.Cycle, Score: s.Score, Ball: frameBall{X: b.X, Y: b.Y, Speed: b.Speed}}
	for n := range rules.TeamSize {
		red, blue := s.Players[Red][n], s.Players[Blue][n]
		f.Red[n], f.Blue[n] = [3]int{red.X, red.Y, red.Ban}, [3]int{blue.X, blue.Y, blue.Ban}
	}
	if b.Directed {
		f.Ball.Direction = &b.Direction
	}
	if b.Owned {
		f.Ball.Holder = &[2]int{int(b.Side), b.Number}
	}
	return f
}

// String describes the position in clauses, for the check.
func (f stateJSON) String() string {
	ball := "the ball is at " + rules.Vec{X: f.Ball.X, Y: f.Ball.Y}.String()
	if h := f.Ball.Holder; h != nil {
		ball = fmt.Sprintf("%v %d has the ball", Side(h[0]), h[1])
	}
	clauses := []string{ball}
	for side, team := range [2][rules.TeamSize][3]int{f.Red, f.Blue} {
		for n, p := range team {
			clauses = append(clauses, fmt.Sprintf("%v %d is at (%d,%d)", Side(side), n, p[0], p[1]))
		}
	}
	return strings.Join(clauses, "; ")
}

var (
	errImpossible   = errors.New("no match has such a position")
	errCannotFollow = errors.New("this position cannot follow the cycle before")
)

// state returns the frame's position, if a match can have it.
func (f *stateJSON) state() (State, error) {
	s := State{Cycle: f.Cycle, Score: f.Score, Ball: Ball{X: f.Ball.X, Y: f.Ball.Y, Speed: f.Ball.Speed}}
	inBounds := func(at rules.Vec) bool {
		return math.Abs(at.X) <= rules.HalfLength && math.Abs(at.Y) <= rules.HalfWidth+rules.KeeperRadius
	}
	possible := inBounds(s.Ball.At()) && rules.Between(0, s.Ball.Speed, rules.MaxPower) && min(s.Score[Red], s.Score[Blue]) >= 0
	for side, team := range [2][rules.TeamSize][3]int{f.Red, f.Blue} {
		for n, numbers := range team {
			p := Player{X: numbers[0], Y: numbers[1], Ban: numbers[2]}
			s.Players[side][n] = p
			possible = possible && inBounds(p.At()) && p.Ban >= 0 && p.Ban <= rules.CrowdBan
		}
	}
	if d := f.Ball.Direction; d != nil {
		s.Ball.Direction, s.Ball.Directed = *d, true
	}
	if h := f.Ball.Holder; h != nil {
		s.Ball.Owned, s.Ball.Side, s.Ball.Number = true, Side(h[0]), h[1]
		possible = possible && (h[0] == 0 || h[0] == 1) && h[1] >= 0 && h[1] < rules.TeamSize
	}
	if !possible {
		return s, errImpossible
	}
	return s, nil
}

// leadsTo reports whether one cycle could take s to next, going by the
// clock, the score and how far everything has moved.
func leadsTo(s, next *State) bool {
	red, blue := next.Score[Red]-s.Score[Red], next.Score[Blue]-s.Score[Blue]
	if next.Cycle != s.Cycle+1 || min(red, blue) < 0 || red+blue > 1 {
		return false
	}
	if red+blue == 1 {
		return next.Ball.At() == rules.Vec{}
	}
	const slack = 2 // for cutting to whole numbers
	for side := range s.Players {
		for n, p := range s.Players[side] {
			if q := next.Players[side][n]; q.Ban < rules.AreaBan && !p.At().Within(rules.MaxSpeed+slack, q.At()) {
				return false
			}
		}
	}
	// A ball that is kicked from off the pitch is put inside the wall at once.
	return s.Ball.At().Within(rules.MaxPower+rules.KeeperRadius+rules.BallRadius+slack, next.Ball.At())
}
