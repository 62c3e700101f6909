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

	decisions [2][]Decision // of the latest cycle, to which the engine's rulings refer
	engine    rules.Engine
	chance    rules.RandomChance
}

// logEntry is a note in the log, which is a list from the latest back. Positions share it.
type logEntry struct {
	rules.Note
	cycle   int
	earlier *logEntry
}

var _ games.Revealer = (*refereeState)(nil)

func newRefereeState(r *matchRules, s State) *refereeState {
	return &refereeState{rules: r, state: s, placedAt: s.Cycle}
}

func (ref *refereeState) Over() bool { return ref.state.Cycle > ref.rules.config.Cycles }

// View returns a View.
func (ref *refereeState) View(seat int) any { return ref.view(Side(seat)) }

func (ref *refereeState) view(side Side) View {
	return ref.state.SeenBy(side, ref.rules.sight, ref.placedAt == ref.state.Cycle && ref.state.Ball.At() == rules.Vec{})
}

func (ref *refereeState) Clone() games.State {
	clone := *ref
	clone.engine = rules.Engine{}
	clone.decisions = [2][]Decision{}
	return &clone
}

func (ref *refereeState) Standing(seat int) (float64, games.Outcome) {
	goals, against := ref.state.Score[seat], ref.state.Score[seat^1]
	switch {
	case !ref.Over():
		return float64(goals), ""
	case goals > against:
		return float64(goals), games.Win
	case goals < against:
		return float64(goals), games.Loss
	}
	return float64(goals), games.Draw
}

// Play is one cycle. Each action is a []Decision; a team without one stands still.
func (ref *refereeState) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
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
	next := ref.state
	ref.chance = rules.RandomChance{Random: world, Varied: ref.rules.varied}
	ref.engine.Chance = &ref.chance
	ref.decisions = lists
	ref.engine.Play(&next, lists[Red], lists[Blue])

	var notes []rules.Note
	quiet := !ref.rules.config.PrintErrors
	for _, r := range ref.engine.NoteRefusals(refused, lists, &ref.state) {
		n := rules.Note{Kind: rules.RefusalNote, Text: r.Text}
		if !quiet {
			notes = append(notes, n)
		}
		remarks = append(remarks, games.Remark{Seat: int(r.Side), Kind: r.Kind, Text: n.Sentence(), Quiet: quiet})
	}
	ref.advance(&next, ref.engine.NoteEvents(notes, &next))
	return remarks
}

// advance goes on to the position after a cycle.
func (ref *refereeState) advance(next *State, notes []rules.Note) {
	copy(ref.trail[1:], ref.trail[:])
	ref.trail[0], ref.trailed = ref.state.Ball.At(), min(ref.trailed+1, trailLength)
	for side, goals := range next.Score {
		if goals > ref.state.Score[side] {
			ref.trailed = 0
			ref.placedAt = next.Cycle
			ref.scorer = Side(side)
		}
	}
	for _, n := range notes {
		ref.log = &logEntry{n, ref.state.Cycle, ref.log}
	}
	ref.state = *next
	ref.notes = notes
}

func (ref *refereeState) Frame() any {
	f := newStateJSON(&ref.state)
	f.Notes = ref.notes
	return f
}

func (ref *refereeState) Redo(data json.RawMessage) error {
	next, notes, err := readFrame(data)
	if err != nil {
		return err
	}
	if ref.Over() || !leadsTo(&ref.state, &next) {
		return errCannotFollow
	}
	ref.advance(&next, notes)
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
