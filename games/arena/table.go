package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// View is what an agent sees: everything.
type View struct {
	*State
	Seat int
}

// aimed is the action of a built-in agent that can say which bonus it is after. The
// belief lens shows that as the truth, and no agent sees it.
type aimed struct {
	move   Direction
	target Kind // kinds for none
}

// curveStep is how many ticks lie between two points of a score's curve.
const curveStep = 20

// table is a game in progress, as the referee sees it.
type table struct {
	state  *State
	views  [mostSnakes]any // made once, as a tick is to allocate nothing
	moves  [mostSnakes]Direction
	aims   [mostSnakes]byte // as a frame spells them
	placed []Cell           // in the latest tick
	world  *rand.Rand       // during a tick
	played int
	scores [][mostSnakes]int // after every curveStep ticks

	crashes, crashedAt [mostSnakes]int // how many each snake has had, and the tick of its latest
}

// frame is one tick of a record, with a letter for each seat.
type frame struct {
	Moves  string `json:"moves"`
	Aims   string `json:"aims,omitempty"`
	Placed []Cell `json:"placed,omitempty"` // the tails of new snakes, and then bonuses
}

// String tells the frame in clauses, for the check.
func (f frame) String() string {
	var clauses []string
	for seat, letter := range f.Moves {
		clauses = append(clauses, fmt.Sprintf("snake %c goes %v", scene.TeamLetter(seat), Direction(strings.IndexRune(moveLetters, letter))))
	}
	return strings.Join(clauses, "; ")
}

const (
	moveLetters = "UDLR"
	aimLetters  = bonusSymbols + "-"
	unknownAim  = '?'
)

func newTable(s *State) *table { return &table{state: s} }

func (t *table) Over() bool { return t.state.Over() }

func (t *table) View(seat int) any {
	if t.views[seat] == nil {
		t.views[seat] = View{t.state, seat}
	}
	return t.views[seat]
}

func (t *table) Clone() games.State {
	clone := *t
	clone.state, clone.views, clone.placed, clone.scores = t.state.Clone(), [mostSnakes]any{}, slices.Clone(t.placed), slices.Clip(t.scores)
	return &clone
}

func (t *table) Standing(seat int) (float64, games.Outcome) {
	score := t.state.snakes[seat].score
	if !t.Over() {
		return float64(score), ""
	}
	outcome := games.Win
	for i := range t.state.snakes {
		if other := t.state.snakes[i].score; other > score {
			return float64(score), games.Loss
		} else if other == score && i != seat {
			outcome = games.Draw
		}
	}
	return float64(score), outcome
}

// Play is one tick. A snake whose action is no Direction keeps its direction.
func (t *table) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	for i, action := range actions {
		t.moves[i], t.aims[i] = t.state.snakes[i].direction, unknownAim
		if a, isAimed := action.(aimed); isAimed {
			t.moves[i], t.aims[i] = a.move, aimLetters[a.target]
		} else if d, steers := action.(Direction); steers && d <= Right {
			t.moves[i] = d
		} else if action != nil { // the referee has reported the fault behind a nil
			text := fmt.Sprintf("%#v is no direction, so %s goes on %v.", action, snakeName(i), t.moves[i])
			remarks = append(remarks, games.Remark{Seat: i, Kind: games.Junk, Text: text})
		}
	}
	t.placed, t.world = t.placed[:0], world
	t.tick(t)
	return remarks
}

// place is chance for Play: it throws the dice, and notes the result for the frame.
func (t *table) place(s *State, length int) spot {
	at := dice{t.world}.place(s, length)
	t.placed = append(t.placed, at.cell())
	return at
}

func (t *table) tick(luck chance) {
	t.state.tick(t.moves[:], luck)
	t.played++
	for i := range t.state.snakes {
		if crashes := t.state.snakes[i].crashes; crashes != t.crashes[i] {
			t.crashes[i], t.crashedAt[i] = crashes, t.played
		}
	}
	if t.played%curveStep == 0 {
		var scores [mostSnakes]int
		for i := range t.state.snakes {
			scores[i] = t.state.snakes[i].score
		}
		t.scores = append(t.scores, scores)
	}
}

// Narrate is as for games.Narrator. It tells of a crash for long enough to be read while the game runs.
func (t *table) Narrate() string {
	const lingers = 2 * pace
	var letters []string
	for seat, at := range t.crashedAt {
		if at > 0 && t.played < at+lingers && !t.Over() {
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

func (t *table) Frame() any {
	if t.played == 0 {
		return t.state.World()
	}
	moves := make([]byte, len(t.state.snakes))
	for i := range moves {
		moves[i] = moveLetters[t.moves[i]]
	}
	return frame{string(moves), strings.TrimRight(string(t.aims[:len(moves)]), string(unknownAim)), t.placed}
}

func (t *table) Redo(data json.RawMessage) error {
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	if t.Over() {
		return errors.New("the game was over already")
	}
	if len(f.Moves) != len(t.state.snakes) || strings.Trim(f.Moves, moveLetters) != "" {
		return fmt.Errorf("there must be one of the letters %s for each snake", moveLetters)
	}
	for i := range len(f.Moves) {
		if t.moves[i], t.aims[i] = Direction(strings.IndexByte(moveLetters, f.Moves[i])), unknownAim; i < len(f.Aims) {
			t.aims[i] = f.Aims[i]
		}
	}
	luck := &script{cells: f.Placed}
	t.placed = f.Placed
	if t.tick(luck); luck.broken || len(luck.cells) > 0 {
		return errors.New("these places do not fit the crashes and the bonuses taken")
	}
	return nil
}

// script is chance as it was recorded.
type script struct {
	cells  []Cell
	broken bool // it ran out, or gave a cell that was not free
}

func (sc *script) place(s *State, length int) spot {
	at := nowhere
	if len(sc.cells) > 0 {
		at, sc.cells = spotOf(sc.cells[0]), sc.cells[1:]
	}
	sc.broken = sc.broken || at == nowhere || !s.fits(at, length)
	return max(at, 0)
}

// Measures gives a seat's score as the game went on.
func (t *table) Measures(seat int) ([]games.Curve, []games.HeatMap) {
	if len(t.scores) == 0 {
		return nil, nil
	}
	curve := games.Curve{Name: "score", Unit: scoring.Unit, Every: curveStep}
	for _, scores := range t.scores {
		curve.Values = append(curve.Values, float64(scores[seat]))
	}
	return []games.Curve{curve}, nil
}

// Truth is as for games.Revealer: what each of the first seat's rivals was after with its latest move.
func (t *table) Truth() (truths []lens.Truth) {
	for _, aim := range t.aims[1:len(t.state.snakes)] {
		label := "unknown"
		if kind := strings.IndexByte(aimLetters, aim); kind >= 0 {
			label = Kind(kind).String()
		}
		truths = append(truths, lens.Truth{Label: label})
	}
	return truths
}
