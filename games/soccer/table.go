package soccer

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
)

// trailLength is how many of the ball's earlier places are drawn.
const trailLength = 6

// table is a match in progress, as the referee sees it.
type table struct {
	rules *rules
	state State

	trail    [trailLength]vec // the latest first
	trailed  int              // how many of them there are
	placedAt int              // the cycle of the start, or of the latest kick-off
	scorer   Side             // of the goal before that kick-off
	notes    []note           // of the latest cycle
	log      *entry

	decisions [2][]Decision // of the latest cycle, to which the referee's rulings refer
	referee   referee
	dice      dice
}

// entry is a note in the log, which is a list from the latest back. Positions share it.
type entry struct {
	note
	cycle   int
	earlier *entry
}

func newTable(r *rules, s State) *table { return &table{rules: r, state: s, placedAt: s.Cycle} }

func (t *table) Over() bool { return t.state.Cycle > t.rules.config.cycles }

// View returns a View.
func (t *table) View(seat int) any { return t.view(Side(seat)) }

func (t *table) view(side Side) View {
	return t.state.view(side, t.rules.sight, t.placedAt == t.state.Cycle && t.state.Ball.at() == vec{})
}

func (t *table) Clone() games.State {
	clone := *t
	clone.referee, clone.decisions = referee{}, [2][]Decision{}
	return &clone
}

func (t *table) Standing(seat int) (float64, games.Outcome) {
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
func (t *table) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	var lists [2][]Decision
	var refused []refusedDecision
	for side := range lists {
		list, isList := actions[side].([]Decision)
		if !isList && actions[side] != nil { // the referee has reported the fault behind a nil
			text := fmt.Sprintf("%v's answer is refused: it is not a list of decisions", Side(side))
			refused = append(refused, refusedDecision{Side(side), games.Junk, text})
		}
		lists[side] = list
		refused = noteMalformed(refused, Side(side), list)
	}
	next := t.state
	t.dice = dice{random: world, varied: t.rules.varied}
	t.referee.chance, t.decisions = &t.dice, lists
	t.referee.play(&next, lists[Red], lists[Blue])

	var notes []note
	quiet := !t.rules.config.printErrors
	for _, r := range t.referee.noteRefusals(refused, lists, &t.state) {
		n := note{refusal, r.text}
		if !quiet {
			notes = append(notes, n)
		}
		remarks = append(remarks, games.Remark{Seat: int(r.side), Kind: r.kind, Text: n.sentence(), Quiet: quiet})
	}
	t.advance(&next, t.referee.noteEvents(notes, &next))
	return remarks
}

// advance goes on to the position after a cycle.
func (t *table) advance(next *State, notes []note) {
	copy(t.trail[1:], t.trail[:])
	t.trail[0], t.trailed = t.state.Ball.at(), min(t.trailed+1, trailLength)
	for side, goals := range next.Score {
		if goals > t.state.Score[side] {
			t.trailed, t.placedAt, t.scorer = 0, next.Cycle, Side(side)
		}
	}
	for _, n := range notes {
		t.log = &entry{n, t.state.Cycle, t.log}
	}
	t.state, t.notes = *next, notes
}

func (t *table) Frame() any {
	f := newFrame(&t.state)
	f.Notes = t.notes
	return f
}

func (t *table) Redo(data json.RawMessage) error {
	next, notes, err := readFrame(data)
	if err != nil {
		return err
	}
	if t.Over() || !leadsTo(&t.state, &next) {
		return errNoSequel
	}
	t.advance(&next, notes)
	return nil
}

func readFrame(data json.RawMessage) (State, []note, error) {
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		return State{}, nil, err
	}
	s, err := f.state()
	return s, f.Notes, err
}
