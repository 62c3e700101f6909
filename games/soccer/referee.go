package soccer

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer/internal/agents"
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

// job is what the check expects of a team. It asks for no goal and no kick, as a team may choose only to defend.
func (r *matchRules) job() games.Job {
	return games.Job{Steps: r.config.Cycles, Tasks: []games.Task{{
		Does: "moves a player or plays the ball", Cause: "never-acts",
		Advice: "Its decisions do not reach the pitch. Return the list from play, with a move whose speed is above 0 and whose destination is not where the player stands.",
		Done:   hasActed,
	}}}
}

// hasActed reports whether a side's own decisions have changed anything in the latest cycle.
func hasActed(before, after games.State, seat int) bool {
	was, now := &before.(*refereeState).state, after.(*refereeState)
	for _, r := range now.engine.Rulings {
		if r.Side != Side(seat) || r.Verdict == rules.OutOfReach || r.Verdict >= rules.IsBanned {
			continue
		}
		d := &now.decisions[seat][r.Index]
		if d.Kind != Move {
			return true
		}
		player := was.Players[seat][d.Player]
		player.Run(rules.Vec{X: d.X, Y: d.Y}.Times(float64(r.Side.Sign())), d.Speed)
		if player.At() != was.Players[seat][d.Player].At() {
			return true
		}
	}
	return false
}

const (
	logLines     = 60 // the most that a scene is given
	bannerCycles = 15 // for which a goal is announced
)

var logRoles = map[string]scene.Role{rules.RefusalNote: scene.Refusal, rules.BanNote: scene.Penalty, rules.GoalNote: scene.GoalScored}

// Scene shows a spectator everything. In fog it marks what red can see.
func (ref *refereeState) Scene() scene.Scene {
	s := &ref.state
	out := ref.rules.config.Draw(s)
	if ref.trailed > 0 {
		out.Paths = append(out.Paths, rules.Line(scene.Trail, append([]rules.Vec{s.Ball.At()}, ref.trail[:ref.trailed]...)...))
	}
	rules.AddSight(&out, s, Red, ref.rules.sight)
	field := &out.Field
	field.Logged = true
	for e := ref.log; e != nil && len(field.Log) < logLines; e = e.earlier {
		field.Log = append(field.Log, scene.LogLine{Step: e.cycle, Role: logRoles[e.Kind], Text: e.Text})
	}
	switch {
	case ref.Over():
		field.Banner = "FULL TIME"
	case ref.placedAt > 1 && s.Cycle < ref.placedAt+bannerCycles:
		field.Banner = "GOAL for " + field.Teams[ref.scorer].Name
	}
	out.Facts = []scene.Fact{{Name: "score", Value: fmt.Sprintf("%d–%d", s.Score[Red], s.Score[Blue])}, {Name: "ball", Value: fmt.Sprintf("%-6s", holder(&s.Ball))}}
	out.Legend = []scene.Key{{Role: scene.Ball, Text: "ball"}, {Role: scene.Owner, Text: "owned"}, {Role: scene.Trail, Text: "trail"}}
	if ref.rules.sight > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Sight, Text: "fog"})
	}
	return out
}

// holder names the ball's owner.
func holder(b *Ball) string {
	if b.Owned {
		return fmt.Sprintf("%v %d", b.Side, b.Number)
	}
	return "free"
}

// Truth tells the stepper where the ball really is.
func (ref *refereeState) Truth() []lens.Truth {
	at := ref.state.Ball.At()
	return []lens.Truth{{Label: agents.SquareName(at), Piece: &scene.Piece{At: at.Point(), Role: scene.Ball}}}
}
