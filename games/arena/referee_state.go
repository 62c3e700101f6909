package arena

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// curveStep is how many ticks lie between two points of a score's curve.
const curveStep = 20

// refereeState is a game in progress, as the referee sees it.
type refereeState struct {
	state  *rules.State
	views  [rules.MaxSnakes]any // made once, as a tick is to allocate nothing
	moves  [rules.MaxSnakes]rules.Direction
	aims   [rules.MaxSnakes]byte // as a frame spells them
	placed []rules.Cell          // in the latest tick
	world  *rand.Rand            // during a tick
	played int
	scores [][rules.MaxSnakes]int // after every curveStep ticks

	crashes, crashedAt [rules.MaxSnakes]int // how many each snake has had, and the tick of its latest
}

var (
	_ games.Measurer = (*refereeState)(nil)
	_ games.Narrator = (*refereeState)(nil)
	_ games.Revealer = (*refereeState)(nil)
)

func (t *refereeState) Over() bool { return t.state.Over() }

func (t *refereeState) View(seat int) any {
	if t.views[seat] == nil {
		t.views[seat] = rules.View{State: t.state, Seat: seat}
	}
	return t.views[seat]
}

func (t *refereeState) Clone() games.State {
	clone := *t
	clone.state = t.state.Clone()
	clone.views = [rules.MaxSnakes]any{}
	clone.placed = slices.Clone(t.placed)
	clone.scores = slices.Clip(t.scores)
	return &clone
}

func (t *refereeState) Standing(seat int) (float64, games.Outcome) {
	score := t.state.Snakes[seat].Score
	if !t.Over() {
		return float64(score), ""
	}
	outcome := games.Win
	for i := range t.state.Snakes {
		if other := t.state.Snakes[i].Score; other > score {
			return float64(score), games.Loss
		} else if other == score && i != seat {
			outcome = games.Draw
		}
	}
	return float64(score), outcome
}

// Play is one tick. A snake whose action is no Direction keeps its direction.
func (t *refereeState) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	for i, action := range actions {
		t.moves[i], t.aims[i] = t.state.Snakes[i].Direction, unknownAim
		if a, isAimed := action.(rules.AimedMove); isAimed {
			t.moves[i], t.aims[i] = a.Move, aimLetters[a.Target]
		} else if d, steers := action.(rules.Direction); steers && d <= rules.Right {
			t.moves[i] = d
		} else if action != nil { // the referee has reported the fault behind a nil
			text := fmt.Sprintf("%#v is no direction, so %s goes on %v.", action, rules.SnakeName(i), t.moves[i])
			remarks = append(remarks, games.Remark{Seat: i, Kind: games.Junk, Text: text})
		}
	}
	t.placed = t.placed[:0]
	t.world = world
	t.tick(t)
	return remarks
}

// Place is as for rules.Chance. It picks a cell at random, and notes it for the frame.
func (t *refereeState) Place(s *rules.State, length int) rules.Spot {
	at := rules.RandomChance{Rand: t.world}.Place(s, length)
	t.placed = append(t.placed, at.Cell())
	return at
}

func (t *refereeState) tick(chance rules.Chance) {
	t.state.TickWith(t.moves[:], chance)
	t.played++
	for i := range t.state.Snakes {
		if crashes := t.state.Snakes[i].Crashes; crashes != t.crashes[i] {
			t.crashes[i], t.crashedAt[i] = crashes, t.played
		}
	}
	if t.played%curveStep == 0 {
		var scores [rules.MaxSnakes]int
		for i := range t.state.Snakes {
			scores[i] = t.state.Snakes[i].Score
		}
		t.scores = append(t.scores, scores)
	}
}

// Narrate is as for games.Narrator. It tells of a crash for long enough to be read while the game runs.
func (t *refereeState) Narrate() string {
	const shownFor = 2 * pace
	var letters []string
	for seat, at := range t.crashedAt {
		if at > 0 && t.played < at+shownFor && !t.Over() {
			letters = append(letters, string(scene.TeamLetter(seat)))
		}
	}
	switch len(letters) {
	case 0:
		return ""
	case 1:
		return "Snake " + letters[0] + " crashed, and kept a third of its score"
	}
	return "Snakes " + strings.Join(letters, ", ") + " crashed, and each kept a third of its score"
}

// Measures gives a seat's score as the game went on.
func (t *refereeState) Measures(seat int) ([]games.Curve, []games.HeatMap) {
	if len(t.scores) == 0 {
		return nil, nil
	}
	values := xslices.Map(t.scores, func(scores [rules.MaxSnakes]int) float64 { return float64(scores[seat]) })
	return []games.Curve{{Name: "score", Unit: scoring.Unit, Every: curveStep, Values: values}}, nil
}

// Truth is as for games.Revealer: what each of the first seat's rivals was after with its latest move.
func (t *refereeState) Truth() (truths []lens.Truth) {
	for _, aim := range t.aims[1:len(t.state.Snakes)] {
		label := "unknown"
		if kind := strings.IndexByte(aimLetters, aim); kind >= 0 {
			label = rules.Kind(kind).String()
		}
		truths = append(truths, lens.Truth{Label: label})
	}
	return truths
}

func (t *refereeState) Scene() scene.Scene {
	out := t.state.Scene(0)
	for seat := range out.Scores {
		if crashes := t.state.Snakes[seat].Crashes; crashes > 0 {
			out.Scores[seat].Note = fmt.Sprintf("crashed %d×", crashes)
		}
	}
	return out
}
