package soccer

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// trailLength is how many of the ball's earlier places are drawn.
const trailLength = 6

// refereeState is a match in progress, as the referee sees it.
type refereeState struct {
	rules *matchRules
	state State

	trail    [trailLength]rules.Vec // the latest first
	trailed  int                    // how many of them there are
	placedAt int                    // the cycle of the start, or of the latest kick-off
	scorer   Side                   // of the goal before that kick-off
	notes    []rules.Note           // of the latest cycle
	log      *logEntry

	decisions [2][]Decision // of the latest cycle, to which the referee's rulings refer
	engine    rules.Engine
	dice      rules.Dice
}

// logEntry is a note in the log, which is a list from the latest back. Positions share it.
type logEntry struct {
	rules.Note
	cycle   int
	earlier *logEntry
}

func newRefereeState(r *matchRules, s State) *refereeState {
	return &refereeState{rules: r, state: s, placedAt: s.Cycle}
}

func (t *refereeState) Over() bool { return t.state.Cycle > t.rules.config.Cycles }

// View returns a View.
func (t *refereeState) View(seat int) any { return t.view(Side(seat)) }

func (t *refereeState) view(side Side) View {
	return t.state.SeenBy(side, t.rules.sight, t.placedAt == t.state.Cycle && t.state.Ball.At() == rules.Vec{})
}

func (t *refereeState) Clone() games.State {
	clone := *t
	clone.engine, clone.decisions = rules.Engine{}, [2][]Decision{}
	return &clone
}

func (t *refereeState) Standing(seat int) (float64, games.Outcome) {
	goals, against := t.state.Score[seat], t.state.Score[seat^1]
	switch {
	case !t.Over():
		return float64(goals), ""
	case goals > against:
		return float64(goals), games.Win
	case goals < against:
		return float64(goals), games.Loss
	}
	return float64(goals), games.Draw
}

// Play is one cycle. Each action is a []Decision; a team without one stands still.
func (t *refereeState) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	var lists [2][]Decision
	var refused []rules.RefusedDecision
	for side := range lists {
		list, isList := actions[side].([]Decision)
		if !isList && actions[side] != nil { // the referee has reported the fault behind a nil
			text := fmt.Sprintf("%v's answer is refused: it is not a list of decisions", Side(side))
			refused = append(refused, rules.RefusedDecision{Side: Side(side), Kind: games.Junk, Text: text})
		}
		lists[side] = list
		refused = rules.NoteMalformed(refused, Side(side), list)
	}
	next := t.state
	t.dice = rules.Dice{Random: world, Varied: t.rules.varied}
	t.engine.Chance, t.decisions = &t.dice, lists
	t.engine.Play(&next, lists[Red], lists[Blue])

	var notes []rules.Note
	quiet := !t.rules.config.PrintErrors
	for _, r := range t.engine.NoteRefusals(refused, lists, &t.state) {
		n := rules.Note{Kind: rules.RefusalNote, Text: r.Text}
		if !quiet {
			notes = append(notes, n)
		}
		remarks = append(remarks, games.Remark{Seat: int(r.Side), Kind: r.Kind, Text: n.Sentence(), Quiet: quiet})
	}
	t.advance(&next, t.engine.NoteEvents(notes, &next))
	return remarks
}

// advance goes on to the position after a cycle.
func (t *refereeState) advance(next *State, notes []rules.Note) {
	copy(t.trail[1:], t.trail[:])
	t.trail[0], t.trailed = t.state.Ball.At(), min(t.trailed+1, trailLength)
	for side, goals := range next.Score {
		if goals > t.state.Score[side] {
			t.trailed, t.placedAt, t.scorer = 0, next.Cycle, Side(side)
		}
	}
	for _, n := range notes {
		t.log = &logEntry{n, t.state.Cycle, t.log}
	}
	t.state, t.notes = *next, notes
}

func (t *refereeState) Frame() any {
	f := newStateJSON(&t.state)
	f.Notes = t.notes
	return f
}

func (t *refereeState) Redo(data json.RawMessage) error {
	next, notes, err := readFrame(data)
	if err != nil {
		return err
	}
	if t.Over() || !leadsTo(&t.state, &next) {
		return errCannotFollow
	}
	t.advance(&next, notes)
	return nil
}

func readFrame(data json.RawMessage) (State, []rules.Note, error) {
	var f stateJSON
	if err := json.Unmarshal(data, &f); err != nil {
		return State{}, nil, err
	}
	s, err := f.state()
	return s, f.Notes, err
}
