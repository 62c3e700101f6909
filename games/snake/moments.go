package snake

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/snake/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

var _ games.Reviewer = (*refereeRules)(nil)

var (
	crashMoment      = games.MomentKind{Name: "crash"}
	lastChanceMoment = games.MomentKind{Name: "last-chance", Choice: true}
	winMoment        = games.MomentKind{Name: "win", Gain: true}
)

// The most nodes that the search for the last chance expands for one move, and in all.
const (
	moveBudget  = 4_000
	totalBudget = 200_000
)

// TrackMoments is as for games.Reviewer.
func (*refereeRules) TrackMoments(at func(step int) games.State) games.MomentTracker {
	position := func(frame int) *rules.State { return at(frame).(*refereeState).state }
	return func(step int, after games.State) []games.Moment {
		t := after.(*refereeState)
		switch {
		case t.state.Won():
			return []games.Moment{{Step: step, Kind: winMoment, Say: "The snake fills the board."}}
		case t.state.Dead:
			chance := lastChance(position, step, totalBudget)
			crash := games.Moment{Step: step, Kind: crashMoment, Say: t.tellCrash()}
			if chance == nil {
				crash.Say += " The search found no earlier move that survives."
			}
			return append(chance, crash)
		}
		return nil
	}
}

func (t *refereeState) tellCrash() string {
	s := t.state
	say := fmt.Sprintf("The snake goes %v from %v into its own body at %v.", s.Heading(), s.Cells[s.HeadSpot()], s.Head())
	if s.SpotOf(s.Head()) == rules.Nowhere {
		say = fmt.Sprintf("The snake goes %v from %v into the wall.", s.Heading(), s.Cells[s.HeadSpot()])
	}
	if t.answer == s.Heading().Opposite() {
		say += fmt.Sprintf(" It was told %v, but cannot turn back.", t.answer)
	}
	return say
}

// lastChance goes back from the frame of a crash to the latest at which a move that was not played is proved to survive.
// It returns that moment, if it finds one.
func lastChance(position func(frame int) *rules.State, crash, budget int) []games.Moment {
	unsettled := 0 // frames
	played := position(crash).Heading()
	for frame := crash - 1; frame >= 0 && budget > 0; frame-- {
		s := position(frame)
		var ways []string
		var fates []rules.Fate
		for _, d := range snakegrid.Directions {
			if d == played || d == s.Heading().Opposite() {
				continue
			}
			left := moveBudget
			fate := s.FateOf(d, &left)
			budget -= 1 + moveBudget - left
			fates = append(fates, fate)
			if fate == rules.Survives {
				ways = append(ways, d.String())
			}
		}
		if len(ways) > 0 {
			say := fmt.Sprintf("at frame %s, from %v, %s would have survived, and the snake went %v.",
				text.Count(frame), s.Head(), strings.Join(ways, " or "), played)
			return []games.Moment{{Step: frame, Kind: lastChanceMoment, Say: qualifyChance(say, crash-1-frame, unsettled)}}
		}
		if slices.Contains(fates, rules.Unsettled) {
			unsettled++
		}
		played = s.Heading()
	}
	return nil
}

// qualifyChance calls a chance the last only if all the later frames are proved to have none.
func qualifyChance(say string, later, unsettled int) string {
	switch {
	case unsettled > 0:
		return fmt.Sprintf("Last proven chance: %s The search left %s of the %s after it unsettled.", say, text.Count(unsettled), text.Plural(later, "frame"))
	case later > 0:
		return "Last chance: " + say + " After that it was shut in."
	}
	return "Last chance: " + say
}

// TellMove is as for games.Reviewer.
func (*refereeRules) TellMove(_, after games.State, _ int) string {
	return after.(*refereeState).state.Heading().String()
}

// Advisers is as for games.Reviewer.
func (r *refereeRules) Advisers(int) (agents []string, note string) {
	if r.sensor != nil {
		return []string{beliefagent.Bayes, beliefagent.Particle}, ""
	}
	return []string{treeagent.AlphaBeta, "astar", treeagent.Expectimax, "bfs"}, ""
}

// SeatName is as for games.Reviewer.
func (*refereeRules) SeatName(int) string { return "the snake" }

// Blame is as for games.Reviewer.
func (*refereeRules) Blame(string) (seat int, isFault bool) { return 0, true }
