package pacman

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

var (
	_ games.Reviewer = (*plainRules)(nil)
	_ games.Reviewer = (*sonarRules)(nil)
	_ games.Reviewer = (*filterRules)(nil)
)

var (
	deathMoment   = games.MomentKind{Name: "death"}
	winMoment     = games.MomentKind{Name: "win", Gain: true}
	captureMoment = games.MomentKind{Name: "capture", One: "ghost eaten", Many: "ghosts eaten", Gain: true}
	capsuleMoment = games.MomentKind{Name: "capsule", One: "capsule", Many: "capsules", Gain: true, Minor: true}
)

// latestTurn returns a position, without the ghosts of the filter project, and the turn that led to it.
func latestTurn(s games.State) (rules.State, frame) {
	switch t := s.(type) {
	case *sonarRefereeState:
		return t.state, t.played
	case *filterRefereeState:
		return t.state.Known, t.played.frame
	}
	t := s.(*refereeState)
	return t.state, t.played
}

// TrackMoments is as for games.Reviewer.
func (*plainRules) TrackMoments(at func(step int) games.State) games.MomentTracker {
	before, _ := latestTurn(at(0))
	return func(step int, after games.State) []games.Moment {
		next, played := latestTurn(after)
		moments := capsuleMoments(step, before, next)
		s := before
		for agent, move := range append([]rules.Move{played.Pacman}, played.Ghosts...) {
			moved, _ := s.Next(agent, move)
			for _, ghost := range eatenGhosts(s, moved, agent) {
				moments = append(moments, captureOf(step, ghost, next))
			}
			if moved.Lost() {
				moments = append(moments, games.Moment{Step: step, Kind: deathMoment, Say: tellDeath(before, moved, played.Pacman, agent)})
			}
			s = moved
		}
		before = next
		return append(moments, winMoments(step, next)...)
	}
}

func ateCapsule(before, after rules.State) bool {
	return after.Items != before.Items && after.DotsLeft == before.DotsLeft
}

func capsuleMoments(step int, before, after rules.State) []games.Moment {
	if !ateCapsule(before, after) {
		return nil
	}
	return []games.Moment{{Step: step, Kind: capsuleMoment, Say: fmt.Sprintf("Pacman eats the capsule at %v.", after.Pacman())}}
}

func captureOf(step, ghost int, s rules.State) games.Moment {
	return games.Moment{Step: step, Kind: captureMoment, Say: fmt.Sprintf("Pacman eats ghost %d at %v, for %d points.", ghost+1, s.Pacman(), rules.GhostPoints)}
}

func winMoments(step int, s rules.State) []games.Moment {
	if !s.Won() {
		return nil
	}
	return []games.Moment{{Step: step, Kind: winMoment, Say: fmt.Sprintf("Pacman wins at %v.", s.Pacman())}}
}

// eatenGhosts returns the ghosts, counted from 0, that were eaten in one agent's move.
func eatenGhosts(before, after rules.State, agent int) (ghosts []int) {
	if agent > 0 && after.Score() > before.Score() {
		return []int{agent - 1}
	}
	for i, g := range before.GhostStates {
		wasScared := g.Scared > 0 || ateCapsule(before, after)
		if agent == 0 && wasScared && after.GhostStates[i].Scared == 0 {
			ghosts = append(ghosts, i)
		}
	}
	return ghosts
}

// tellDeath tells of the turn from a position in which an agent's move ended the game, and of the moves that would have lived through it.
func tellDeath(before, end rules.State, move rules.Move, agent int) string {
	say := fmt.Sprintf("Pacman plays %v, and ghost %d catches him at %v", move, agent, end.Pacman())
	catches := func(g rules.GhostState) bool { return g.Scared == 0 && g.Cell() == end.Pacman() }
	if agent == 0 {
		ghost := slices.IndexFunc(before.GhostStates, catches)
		say = fmt.Sprintf("Pacman goes %v into ghost %d at %v", move, ghost+1, end.Pacman())
	}
	say += ", with " + text.Plural(end.DotsLeft, "dot") + " left."
	contacts := xslices.Count(end.GhostStates, catches)
	if agent == 0 && contacts > 1 {
		say += fmt.Sprintf(" Each of the %d ghosts there costs %d points.", contacts, -rules.LossPoints)
	}
	safe := xslices.Filter(before.Legal(0), func(other rules.Move) bool { return isSafe(before, other) })
	if len(safe) == 0 {
		return say + " By then no move was safe."
	}
	return say + " " + strings.Join(xslices.Map(safe, rules.Move.String), " or ") + " was safe for that turn."
}

// isSafe reports whether no ghost can catch Pacman in the turn of a move. Ghosts do not hinder each other, so each is tried alone.
func isSafe(s rules.State, move rules.Move) bool {
	s, _ = s.Next(0, move)
	for ghost := 1; ghost <= len(s.GhostStates); ghost++ {
		for _, reply := range s.Legal(ghost) {
			next, _ := s.Next(ghost, reply)
			if next.Lost() {
				return false
			}
		}
	}
	return !s.Lost()
}

// TrackMoments is as for games.Reviewer.
func (*filterRules) TrackMoments(at func(step int) games.State) games.MomentTracker {
	before := at(0).(*filterRefereeState).state
	return func(step int, after games.State) []games.Moment {
		next := after.(*filterRefereeState).state
		moments := capsuleMoments(step, before.Known, next.Known)
		for i, g := range next.Ghosts {
			if g.Eaten && !before.Ghosts[i].Eaten {
				moments = append(moments, captureOf(step, i, next.Known))
			}
		}
		if next.Known.Lost() {
			ghost := slices.IndexFunc(next.Ghosts, func(g rules.EdibleGhost) bool { return g.At == next.Known.Pacman() })
			say := fmt.Sprintf("Pacman meets ghost %d at %v, when it is no longer edible.", ghost+1, next.Known.Pacman())
			moments = append(moments, games.Moment{Step: step, Kind: deathMoment, Say: say})
		}
		before = next
		return append(moments, winMoments(step, next.Known)...)
	}
}

// TellMove is as for games.Reviewer.
func (*plainRules) TellMove(_, after games.State, _ int) string {
	_, played := latestTurn(after)
	return played.Pacman.String()
}

// Advisers is as for games.Reviewer.
func (r *plainRules) Advisers(int) (agents []string, note string) {
	switch {
	case r.Initial.DotsLeft == 0:
		return nil, ""
	case len(r.Initial.GhostStates) == 0:
		return []string{"astar", "greedy", "bfs"}, ""
	}
	return []string{treeagent.HMinimax + ":depth=4", treeagent.Expectimax + ":depth=3", treeagent.HMinimax}, ""
}

// Advisers is as for games.Reviewer.
func (r *beliefRules) Advisers(int) (agents []string, note string) {
	if len(r.Initial.GhostStates) == 0 {
		return nil, ""
	}
	return []string{beliefagent.Bayes, beliefagent.Particle}, ""
}

// SeatName is as for games.Reviewer.
func (*plainRules) SeatName(int) string { return "Pacman" }

// Blame is as for games.Reviewer.
func (*plainRules) Blame(remark string) (seat int, isFault bool) {
	return 0, !strings.HasPrefix(remark, "The reading ")
}
